#include "models/gltf_primitive.hpp"

#include <draco/compression/decode.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace trowel::app {
namespace {

using Attributes = std::span<const cgltf_attribute>;

void require_whole(bool is_whole) {
    if (!is_whole) {
        throw ModelError("is damaged: a mesh's data does not fit together");
    }
}

const cgltf_accessor* accessor_named(Attributes attributes, std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &cgltf_attribute::name);
    return found != attributes.end() ? found->data : nullptr;
}

/// Empty without an accessor. One that has no data holds zeros.
std::vector<float> numbers_in(const cgltf_accessor* accessor, std::size_t width) {
    if (accessor == nullptr) {
        return {};
    }
    require_whole(cgltf_num_components(accessor->type) == width);
    std::vector<float> numbers(accessor->count * width);
    require_whole(cgltf_accessor_unpack_floats(accessor, numbers.data(), numbers.size()) == numbers.size());
    return numbers;
}

Vec3 vector_at(const std::vector<float>& numbers, std::size_t index) {
    require_whole(3 * index + 2 < numbers.size());
    return glm::make_vec3(&numbers[3 * index]);
}

/// A primitive's vertices and indices, whether or not Draco has compressed them.
class VertexSource {
public:
    VertexSource(const cgltf_data& data, const cgltf_primitive& primitive) : data_(data), primitive_(primitive) {
        if (primitive.has_draco_mesh_compression == 0) {
            return;
        }
        const std::string_view bytes = bytes_of(*primitive.draco_mesh_compression.buffer_view);
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        require_whole(decoded.ok());
        draco_ = std::move(decoded).value();
    }

    [[nodiscard]] std::vector<float> attribute(std::string_view name, std::size_t width) const {
        const cgltf_draco_mesh_compression& packed = primitive_.draco_mesh_compression;
        // cgltf gives Draco's id of an attribute as if it were the index of an accessor.
        const cgltf_accessor* id =
            draco_ ? accessor_named({packed.attributes, packed.attributes_count}, name) : nullptr;
        if (id == nullptr) {
            return numbers_in(accessor_named({primitive_.attributes, primitive_.attributes_count}, name), width);
        }
        const draco::PointAttribute* source =
            draco_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id - data_.accessors));
        require_whole(source != nullptr);
        std::vector<float> numbers(draco_->num_points() * width);
        for (draco::PointIndex point(0); point < draco_->num_points(); ++point) {
            require_whole(source->ConvertValue(source->mapped_index(point), static_cast<std::int8_t>(width),
                                               &numbers[point.value() * width]));
        }
        return numbers;
    }

    /// Three for each triangle.
    [[nodiscard]] std::vector<std::size_t> corners(std::size_t vertex_count) const {
        std::vector<std::size_t> corners;
        if (draco_) {
            for (draco::FaceIndex face(0); face < draco_->num_faces(); ++face) {
                for (const draco::PointIndex point : draco_->face(face)) {
                    corners.push_back(point.value());
                }
            }
            return corners;
        }
        std::vector<std::size_t> order = indices(vertex_count);
        if (primitive_.type == cgltf_primitive_type_triangles) {
            return order;
        }
        for (std::size_t last = 2; last < order.size(); ++last) {
            const bool is_fan = primitive_.type == cgltf_primitive_type_triangle_fan;
            corners.insert(corners.end(), {order[is_fan ? 0 : last - 2 + last % 2],
                                           order[is_fan ? last - 1 : last - 1 - last % 2], order[last]});
        }
        return corners;
    }

private:
    [[nodiscard]] std::vector<std::size_t> indices(std::size_t vertex_count) const {
        const cgltf_accessor* given = primitive_.indices;
        require_whole(given == nullptr || given->type == cgltf_type_scalar);
        std::vector<std::size_t> order(given != nullptr ? given->count : vertex_count);
        for (std::size_t place = 0; place < order.size(); ++place) {
            order[place] = given != nullptr ? cgltf_accessor_read_index(given, place) : place;
        }
        return order;
    }

    const cgltf_data& data_;
    const cgltf_primitive& primitive_;
    std::unique_ptr<draco::Mesh> draco_;
};

void apply_morphs(const cgltf_node& node, const cgltf_primitive& primitive, std::vector<Vec3>& points) {
    const std::span weights = node.weights_count > 0 ? std::span(node.weights, node.weights_count)
                                                     : std::span(node.mesh->weights, node.mesh->weights_count);
    for (std::size_t index = 0; index < std::min(weights.size(), primitive.targets_count); ++index) {
        const cgltf_morph_target& target = primitive.targets[index];
        const auto shifts = numbers_in(accessor_named({target.attributes, target.attributes_count}, "POSITION"), 3);
        for (std::size_t vertex = 0; vertex < points.size() && !shifts.empty(); ++vertex) {
            points[vertex] += vector_at(shifts, vertex) * double{weights[index]};
        }
    }
}

/// It leaves the points in the frame of the scene. False if the primitive has no joints.
bool apply_skin(const cgltf_skin& skin, const VertexSource& source, std::vector<Vec3>& points) {
    const std::vector<float> joints = source.attribute("JOINTS_0", 4);
    const std::vector<float> weights = source.attribute("WEIGHTS_0", 4);
    if (joints.size() != 4 * points.size() || weights.size() != joints.size()) {
        return false;
    }
    const std::vector<float> unbinding = numbers_in(skin.inverse_bind_matrices, 16);
    std::vector<glm::dmat4> poses(skin.joints_count);
    for (std::size_t joint = 0; joint < poses.size(); ++joint) {
        const bool is_bound = 16 * joint < unbinding.size();
        poses[joint] = transform_of(*skin.joints[joint]) *
                       glm::dmat4(is_bound ? glm::make_mat4(&unbinding[16 * joint]) : glm::mat4(1));
    }
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        glm::dvec4 sum{0};
        for (std::size_t slot = 4 * vertex; slot < 4 * vertex + 4; ++slot) {
            require_whole(joints[slot] >= 0 && joints[slot] < static_cast<float>(poses.size()));
            sum +=
                poses[static_cast<std::size_t>(joints[slot])] * glm::dvec4(points[vertex], 1) * double{weights[slot]};
        }
        points[vertex] = sum.w != 0 ? Vec3(sum) / sum.w : points[vertex];
    }
    return true;
}

std::vector<glm::dmat4> instances_of(const cgltf_node& node) {
    const Attributes given(node.mesh_gpu_instancing.attributes, node.mesh_gpu_instancing.attributes_count);
    const std::vector<float> shifts = numbers_in(accessor_named(given, "TRANSLATION"), 3);
    const std::vector<float> turns = numbers_in(accessor_named(given, "ROTATION"), 4);
    const std::vector<float> scales = numbers_in(accessor_named(given, "SCALE"), 3);
    const std::size_t count = std::max({shifts.size() / 3, turns.size() / 4, scales.size() / 3, std::size_t{1}});
    require_whole(turns.empty() || turns.size() == 4 * count);
    std::vector<glm::dmat4> instances(count, transform_of(node));
    for (std::size_t index = 0; index < count; ++index) {
        glm::dmat4& instance = instances[index];
        instance = shifts.empty() ? instance : glm::translate(instance, vector_at(shifts, index));
        if (!turns.empty()) {
            const glm::vec4 turn = glm::make_vec4(&turns[4 * index]);
            instance *= glm::mat4_cast(Quaternion(turn.w, turn.x, turn.y, turn.z));
        }
        instance = scales.empty() ? instance : glm::scale(instance, vector_at(scales, index));
    }
    return instances;
}

}  // namespace

glm::dmat4 transform_of(const cgltf_node& node) {
    glm::mat4 transform(1);
    cgltf_node_transform_world(&node, glm::value_ptr(transform));
    return transform;
}

std::vector<Triangle> triangles_of(const cgltf_data& data, const cgltf_node& node, const cgltf_primitive& primitive) {
    if (primitive.type < cgltf_primitive_type_triangles) {
        return {};
    }
    const VertexSource source(data, primitive);
    const std::vector<float> positions = source.attribute("POSITION", 3);
    std::vector<Vec3> points(positions.size() / 3);
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        points[vertex] = vector_at(positions, vertex);
    }
    apply_morphs(node, primitive, points);
    const bool is_skinned = node.skin != nullptr && apply_skin(*node.skin, source, points);
    const std::vector<glm::dmat4> instances = is_skinned ? std::vector{glm::dmat4(1)} : instances_of(node);
    const std::vector<std::size_t> corners =
        points.empty() ? std::vector<std::size_t>() : source.corners(points.size());
    require_whole(std::ranges::all_of(corners, [&](std::size_t corner) { return corner < points.size(); }));
    if (corners.size() / 3 * instances.size() > most_triangles) {
        throw ModelError("has more than 10,000,000 triangles");
    }
    std::vector<Triangle> triangles;
    for (const glm::dmat4& instance : instances) {
        const auto placed = [&](std::size_t corner) { return Vec3(instance * glm::dvec4(points[corners[corner]], 1)); };
        // A mirrored node's triangles would face inward.
        const std::size_t swap = glm::determinant(instance) < 0 ? 1 : 0;
        for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
            triangles.push_back({placed(first), placed(first + 1 + swap), placed(first + 2 - swap)});
        }
    }
    return triangles;
}

}  // namespace trowel::app
