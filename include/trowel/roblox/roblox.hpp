#pragma once

#include <trowel/formats/export_stream.hpp>
#include <trowel/rules/refusal.hpp>
#include <trowel/world/grid.hpp>

#include <map>
#include <span>

namespace trowel {

/// One of the four kinds of Roblox file: `.rbxm`, `.rbxl`, `.rbxmx` or `.rbxlx`.
struct RobloxForm {
    bool is_place = false;
    bool is_xml = false;

    bool operator==(const RobloxForm&) const = default;
};

struct RobloxOptions {
    /// Whether loose parts stay loose. By default every part is anchored, because joints are not imported, and a build
    /// that relies on them would fall apart.
    bool keep_loose = false;
    /// The root of a place to take the parts from, such as `Lighting`, or `all`. A model gives all of its parts.
    std::string from = "Workspace";
};

/// The parts of a file, ready for `PlaceParts`.
struct Import {
    std::vector<Part> parts{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
    RobloxForm form{};
    std::size_t instance_count = 0;                  ///< How many instances of any class the whole file has.
    std::map<std::string, std::size_t> elsewhere{};  ///< How many parts were left in each root that was not imported.
};

/// Reads any of the four kinds of Roblox file, telling them apart by content. Anything else, and any file that is cut
/// off, damaged or past a limit, is `invalid` with the cause.
[[nodiscard]] Result<Import> read_roblox(std::string_view file, const RobloxOptions& options = {});

/// A whole exported file.
struct Export {
    std::string content{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
};

/// Writes a build as a Roblox file. Each group becomes a model of its name, and each piece a model of its
/// `Grid::parts_of`.
[[nodiscard]] Export write_roblox(const Build& build, const Grid& grid, const RobloxForm& form);

/// The bytes of `write_roblox`, made as they are read. The grid must outlive the stream.
[[nodiscard]] std::unique_ptr<ExportStream> stream_roblox(ObjectList objects, const Grid& grid, const RobloxForm& form);

}  // namespace trowel
