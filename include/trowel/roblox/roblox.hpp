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
    /// Joints are not imported, so a build that relies on them would fall apart; by default every part is anchored.
    bool keep_loose = false;
    /// The root of a place to take the parts from, such as `Lighting`, or `all`. A model gives all of its parts.
    std::string from = "Workspace";
};

/// The parts of a file, ready for `PlaceParts`.
struct Import {
    std::vector<Part> parts{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
    RobloxForm form{};
    std::size_t instance_count = 0;                  ///< Of any class, in all of the file.
    std::map<std::string, std::size_t> elsewhere{};  ///< How many parts each root has that was not taken.
};

/// Goes by content. Anything else, and any file that is cut off, damaged or past a limit, is `invalid` with the cause.
[[nodiscard]] Result<Import> read_roblox(std::string_view file, const RobloxOptions& options = {});

/// A whole file.
struct Export {
    std::string content{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
};

/// A group becomes a model, and so does a piece, of the parts that `Grid::parts_of` gives it.
[[nodiscard]] Export write_roblox(const Build& build, const Grid& grid, const RobloxForm& form);

/// The bytes of `write_roblox`, made as they are read. The grid must outlive the stream.
[[nodiscard]] std::unique_ptr<ExportStream> stream_roblox(ObjectList objects, const Grid& grid, const RobloxForm& form);

}  // namespace trowel
