#pragma once

#include <trowel/roblox/roblox.hpp>

#include <stdexcept>

namespace trowel::roblox {

/// Its message is the detail of the refusal.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr std::size_t max_depth = 1000;
/// Ten times what one command can place. A few packed bytes can claim any number.
inline constexpr std::size_t max_instances = 1'000'000;
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{1} << 30U;

inline constexpr const char* cut_off = "The file is cut off";
inline constexpr const char* too_deep = "A file must nest at most 1000 levels deep";
inline constexpr const char* too_many_instances = "A file must hold at most 1000000 instances";
inline constexpr const char* unpacks_too_large = "A file must unpack to at most 1 GiB";

/// A part has no such property in Roblox, so one that is not protected has a `BoolValue` of this name.
inline constexpr std::string_view protection_name = "TrowelProtected";
/// The name of a `SurfaceGui` that we wrote, and that therefore loses nothing when it is read.
inline constexpr std::string_view sign_name = "TrowelSign";

/// One of a file's instances, with the properties that matter to a part or to a part's children.
struct Instance {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t class_index = 0;
    std::uint32_t parent = none;
    std::uint32_t rank = 0;  ///< The children of one parent are in the order of this.
    std::string name;

    glm::vec3 position{0};
    glm::mat3 axes{1};
    std::optional<glm::vec3> size;
    std::uint32_t shape = 1;
    std::uint32_t material = 256;
    std::optional<Color> color;
    std::optional<Color> alias_color;  ///< From `Color`, the scripts' name, which some tools write. `color` wins.
    std::uint32_t brick_color = 194;
    float transparency = 0;
    float reflectance = 0;
    bool anchored = false;
    bool can_collide = true;

    bool value = false;       ///< A `BoolValue`'s.
    bool has_voxels = false;  ///< Terrain's.

    std::uint32_t mesh_type = 0;
    glm::vec3 mesh_scale{1};
    glm::vec3 mesh_offset{0};

    // A light's, or a SurfaceGui's or a text label's. A light's colour is `alias_color`, and a label's is `color`.
    std::optional<float> range;
    float brightness = 1;
    float angle = 90;
    std::uint32_t face = 5;
    bool is_enabled = true;  ///< For a label, whether it is visible.
    bool has_shadows = false;
    bool is_rich_text = false;
    std::string text;

    std::uint8_t studded_faces = 0;  ///< A bit for each face of a part that the file gives a pattern, such as studs.
    std::uint8_t given_faces = 0;    ///< A bit for each face that the file says anything of.

    // A part's, which only the report goes by.
    bool has_tags = false;
    bool has_attributes = false;
    bool has_custom_physics = false;

    /// From bytes in any state. One that is too long for a part stays a little too long.
    void set_name(std::string_view bytes);
    /// From bytes in any state. One that is too long for a sign stays too long.
    void set_text(std::string_view bytes);
    /// From a `SurfaceType`.
    void note_surface(unsigned which, std::uint32_t type);
    /// From the length of one of the properties in which terrain has been kept, in either encoding.
    void note_voxels(std::size_t length) { has_voxels = has_voxels || length > 8; }
};

/// A `Color3`, whose channels run from 0 to 1. Whole numbers of which one is above 1 are taken to run to 255.
[[nodiscard]] Color color_of_fractions(const glm::vec3& channels);

/// A file's forest of instances, whatever its encoding.
struct Document {
    std::vector<std::string> class_names;
    std::vector<Instance> instances;

    [[nodiscard]] const std::string& class_of(const Instance& instance) const {
        return class_names[instance.class_index];
    }

    /// As the last child of its parent. Answers its index.
    std::uint32_t add(std::string_view class_name, std::uint32_t parent);

private:
    std::map<std::string, std::uint32_t, std::less<>> class_indexes_;
};

// These three throw `FileError`.
[[nodiscard]] Document read_binary(std::string_view file);
[[nodiscard]] Document read_xml(std::string_view file);
[[nodiscard]] Import collect_parts(const Document& document, const RobloxOptions& options);

}  // namespace trowel::roblox
