#include "rules/build_geometry.hpp"
#include "tools/part_look.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/structure.hpp>
#include <trowel/tools/drawing.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace trowel {
namespace {

constexpr double max_truss_bays = 256;

/// `edges` are the model's three edges as they lie in the world.
Instance instance_of(const Part& part, const Mat3& edges, const Vec3& center) {
    glm::mat4 transform{glm::mat3(edges)};
    transform[3] = glm::vec4(center, 1);
    const glm::vec3 color = glm::vec3(part.color.red, part.color.green, part.color.blue) / 255.0F;
    Instance instance{.transform = {},
                      .color = {color.r, color.g, color.b, static_cast<float>(1 - part.transparency)},
                      .reflectance = static_cast<float>(part.reflectance),
                      .material = static_cast<float>(part.material)};
    std::copy_n(glm::value_ptr(transform), instance.transform.size(), instance.transform.begin());
    return instance;
}

/// Darkens an instance, and tilts it about its own origin. Each of a piece's instances has a `number` of its own, so
/// that they part company.
void show_damage(Instance& instance, int number, int stage) {
    const auto shade = static_cast<float>(1 - stage * (0.12 + 0.035 * (number % 3)));
    std::ranges::for_each(std::span(instance.color).first(3), [&](float& channel) { channel *= shade; });
    const Vec3 axis = glm::normalize(Vec3{number * 7 % 5 - 2.5, number * 3 % 4 - 1.5, number * 5 % 7 - 3.5});
    const glm::mat3 tilt(Rotation::about(axis, 1.2 * stage).matrix());
    for (const std::size_t column : {0U, 4U, 8U}) {
        const glm::vec3 edge = tilt * glm::make_vec3(&instance.transform[column]);
        std::copy_n(glm::value_ptr(edge), 3, &instance.transform[column]);
    }
}

/// The model is one bay, running along y.
void append_bays(const Part& part, Mat3 edges, const Vec3& center, std::vector<Instance>& instances) {
    // Cycling the axes keeps them right-handed.
    while (glm::length(edges[1]) < std::max(glm::length(edges[0]), glm::length(edges[2])) - touch_tolerance) {
        edges = Mat3(edges[1], edges[2], edges[0]);
    }
    const double width = std::max(glm::length(edges[0]), glm::length(edges[2]));
    const double bays = std::clamp(std::round(glm::length(edges[1]) / width), 1.0, max_truss_bays);
    edges[1] /= bays;
    for (int bay = 0; bay < static_cast<int>(bays); ++bay) {
        instances.push_back(instance_of(part, edges, center + edges[1] * (bay - (bays - 1) / 2)));
    }
}

}  // namespace

void Drawing::add(const Part& part) {
    const Mat3 axes = part.solid.rotation.matrix();
    const Vec3 size = filled_size(part.solid);
    const Mat3 edges(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z);
    std::vector<Instance>& alike = instances[look_of(part)];
    if (part.solid.shape == Shape::truss) {
        append_bays(part, edges, part.solid.position - origin, alike);
    } else {
        alike.push_back(instance_of(part, edges, part.solid.position - origin));
    }
}

void Drawing::add_swinging(const Piece& piece, const Grid& grid, double swing) {
    if (piece.storage) {
        return;
    }
    const PieceKind* kind = grid.kind_named(piece.name);
    if (kind == nullptr || !kind->model) {
        for (const Part& part : grid.parts_of(piece, swing)) {
            add(part);
        }
        return;
    }
    const Variant* variant = kind->variant_named(piece.variant);
    const Part tinted{.color = variant != nullptr ? variant->tint : Color::from_rgb(0xFFFFFF)};
    const auto add_model = [&](bool is_swinging_node, bool swings) {
        const Solid frame =
            pose_of(piece, grid.lattice).place(swings && kind->hinge ? kind->hinge->swung({}, swing) : Solid());
        instances[{.model = piece.name, .is_swinging_node = is_swinging_node}].push_back(
            instance_of(tinted, frame.rotation.matrix(), frame.position - origin));
    };
    const bool has_leaf = !kind->model->swinging_node.empty();
    add_model(false, !has_leaf);
    if (has_leaf) {
        add_model(true, true);
    }
}

void Drawing::add_damaged(const Piece& piece, const Grid& grid, double swing, int stage) {
    if (stage == 0) {
        add_swinging(piece, grid, swing);
        return;
    }
    Drawing whole{origin};
    whole.add_swinging(piece, grid, swing);
    int count = 0;
    for (auto& [look, alike] : whole.instances) {
        for (Instance& instance : alike) {
            show_damage(instance, ++count, stage);
            instances[look].push_back(instance);
        }
    }
}

int damage_stage(const World& world, ObjectId id) {
    const std::optional<BoundedValue> health = health_of(world, id);
    return health ? std::min(static_cast<int>((1 - health->share()) * (max_damage_stage + 1) + 0.2), max_damage_stage)
                  : 0;
}

void Drawing::add(const Object& object, const Grid& grid) {
    if (const auto* piece = std::get_if<Piece>(&object)) {
        add(*piece, grid);
    } else {
        add(std::get<Part>(object));
    }
}

Drawing drawing_of(const Build& build, const Grid& grid) {
    Drawing drawing{build.empty() ? Vec3{0} : bounds_of(build, grid).center()};
    for (const Object& object : build) {
        drawing.add(object, grid);
    }
    return drawing;
}

}  // namespace trowel
