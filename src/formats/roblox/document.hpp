#pragma once

#include <trowel/rules/import.hpp>

#include <stdexcept>

namespace trowel::roblox {

/// Its message is the detail of the refusal.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One of a file's instances, with the properties that matter to a part or to a part's mesh.
struct Instance {
    static constexpr std::uint32_t no_parent = ~std::uint32_t{0};

    std::uint32_t class_index = 0;
    std::uint32_t parent = no_parent;
    std::string name;

    glm::vec3 position{0};
    glm::mat3 axes{1};
    std::optional<glm::vec3> size;
    std::uint32_t shape = 1;
    std::uint32_t material = 256;
    std::optional<Color> color;
    std::uint32_t brick_color = 194;
    float transparency = 0;
    float reflectance = 0;
    bool anchored = false;
    bool can_collide = true;

    std::uint32_t mesh_type = 0;
    glm::vec3 mesh_scale{1};
    glm::vec3 mesh_offset{0};
};

/// A file's forest of instances, whatever its encoding.
struct Document {
    std::vector<std::string> class_names;
    std::vector<Instance> instances;

    [[nodiscard]] const std::string& class_of(const Instance& instance) const {
        return class_names[instance.class_index];
    }
};

/// Throws `FileError`.
[[nodiscard]] Document read_binary(std::span<const std::uint8_t> file);

/// Throws `FileError`.
[[nodiscard]] Import collect_parts(const Document& document);

}  // namespace trowel::roblox
