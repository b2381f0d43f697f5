#include "models/model_file.hpp"

#include "files.hpp"
#include "models/gltf_primitive.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

constexpr int deepest_node = 1000;

/// Those that the page's loader applies, and those that say nothing of how a model looks.
constexpr auto known_extensions = std::to_array<std::string_view>({
    "EXT_materials_bump",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
});

void add_node(const cgltf_data& data, const cgltf_node& node, int depth, ModelFile& model) {
    if (depth > deepest_node) {
        throw ModelError("has nodes that nest more than 1,000 deep");
    }
    const std::size_t place = model.nodes.size();
    std::string name = node.name != nullptr ? node.name : "";
    name.resize(cgltf_decode_string(name.data()));
    model.nodes.push_back({std::move(name), Vec3(transform_of(node)[3]), model.triangles.size(), 0});
    for (std::size_t index = 0; node.mesh != nullptr && index < node.mesh->primitives_count; ++index) {
        std::ranges::copy(triangles_of(data, node, node.mesh->primitives[index]), std::back_inserter(model.triangles));
        if (model.triangles.size() > most_triangles) {
            throw ModelError("has more than 10,000,000 triangles");
        }
    }
    for (const cgltf_node* child : std::span(node.children, node.children_count)) {
        add_node(data, *child, depth + 1, model);
    }
    model.nodes[place].triangle_count = model.triangles.size() - model.nodes[place].first_triangle;
}

void add_scene(const cgltf_data& data, ModelFile& model) {
    const cgltf_scene* scene = data.scene != nullptr ? data.scene : data.scenes;
    for (std::size_t index = 0; data.scenes_count > 0 && index < scene->nodes_count; ++index) {
        add_node(data, *scene->nodes[index], 0, model);
    }
    const auto is_sound = [](const Triangle& triangle) { return std::ranges::all_of(triangle, is_finite); };
    if (!std::ranges::all_of(model.triangles, is_sound)) {
        throw ModelError("is damaged: it has a position that is not a number");
    }
    if (model.triangles.empty() || bounds_of(model.triangles).size() == Vec3{0}) {
        throw ModelError("has no triangles to draw");
    }
}

/// Nothing if it looks whole. Only its ends are read.
const char* fault_of_image(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return bytes.rfind("IEND") == std::string_view::npos ? "is cut off" : nullptr;
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return bytes.rfind("\xFF\xD9") == std::string_view::npos ? "is cut off" : nullptr;
    }
    const bool is_avif = bytes.substr(0, 12).find("ftyp") != std::string_view::npos;
    return bytes.starts_with("RIFF") || bytes.starts_with("\xABKTX 20") || is_avif
               ? nullptr
               : "is not PNG, JPEG, WebP, AVIF or KTX2";
}

void check_image(const cgltf_image& image, const std::filesystem::path& folder, ModelFile& model) {
    if (const std::optional<std::string> name = path_in(image.uri)) {
        model.companions.push_back(*name);
        const Result<std::string> bytes = read_file(folder / *name);
        if (const char* fault = bytes ? fault_of_image(*bytes) : "is missing") {
            model.faults.push_back("needs the texture \"" + *name + "\", which " + fault);
        }
    } else if (const char* fault =
                   image.buffer_view != nullptr ? fault_of_image(bytes_of(*image.buffer_view)) : nullptr) {
        model.faults.push_back(std::string("has a texture that ") + fault);
    }
}

void check_extensions(const cgltf_data& data, ModelFile& model) {
    const std::span required(data.extensions_required, data.extensions_required_count);
    model.extensions.assign(data.extensions_used, data.extensions_used + data.extensions_used_count);
    std::ranges::copy_if(required, std::back_inserter(model.extensions),
                         [&](const char* name) { return std::ranges::count(model.extensions, name) == 0; });
    for (const std::string& name : model.extensions) {
        if (std::ranges::count(known_extensions, name) > 0) {
            continue;
        }
        if (std::ranges::count(required, name) > 0) {
            model.faults.push_back("needs the extension " + name + ", which the page cannot draw; export it without");
        } else {
            model.warnings.push_back("uses the extension " + name + ", which the page ignores");
        }
    }
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    return extension_of(path) == ".glb" || extension_of(path) == ".gltf";
}

ModelFile read_model_file(const std::filesystem::path& path) {
    const GltfFile file(path);
    const cgltf_data& data = file.data();
    ModelFile model{.material_count = data.materials_count,
                    .image_count = data.images_count,
                    .animation_count = data.animations_count};
    check_extensions(data, model);
    try {
        add_scene(data, model);
    } catch (const ModelError&) {
        // Its meshes may be kept in a way that only the extension can read.
        if (!model.faults.empty()) {
            throw ModelError(model.faults.front());
        }
        throw;
    }
    for (const cgltf_buffer& buffer : std::span(data.buffers, data.buffers_count)) {
        if (const std::optional<std::string> name = path_in(buffer.uri)) {
            model.companions.push_back(*name);
        }
    }
    for (const cgltf_image& image : std::span(data.images, data.images_count)) {
        check_image(image, path.parent_path(), model);
    }
    return model;
}

Bounds bounds_of(std::span<const Triangle> triangles) {
    Bounds bounds;
    for (const Triangle& triangle : triangles) {
        for (const Vec3& corner : triangle) {
            bounds.include({corner, corner});
        }
    }
    return bounds;
}

void fit_to_piece(ModelFile& file, const Model& fit) {
    const Vec3 shift = fit.offset - up * (bounds_of(file.triangles).low.y * fit.scale.y);
    const auto place = [&](Vec3& point) { point = turned(point * fit.scale, fit.turns) + shift; };
    for (Triangle& triangle : file.triangles) {
        std::ranges::for_each(triangle, place);
    }
    for (ModelNode& node : file.nodes) {
        place(node.origin);
    }
}

}  // namespace trowel::app
