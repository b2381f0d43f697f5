#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/part.hpp>

#include <vector>

namespace trowel {

/// Does the operations that need files, physics or a navmesh, which an `Interpreter` has none of.
class ScriptHost {
public:
    struct Imported {
        std::vector<Part> parts{};
        std::vector<std::string> warnings{};
    };

    virtual ~ScriptHost() = default;

    /// Reads a file for `import`, which then places its parts.
    [[nodiscard]] virtual Result<Imported> import_file(const std::string& path, bool keep_loose,
                                                       const std::string& from) = 0;
    /// Writes these objects, or the whole world, for `export`. It answers the warnings. A dry export writes nothing.
    [[nodiscard]] virtual Result<std::vector<std::string>>
    export_file(const std::string& path, const std::optional<std::vector<ObjectId>>& ids, bool dry) = 0;
    /// Runs the room's activities for `step`, and answers how many parts are still moving or waiting to move.
    [[nodiscard]] virtual Result<std::size_t> step(std::size_t ticks) = 0;
    /// Answers the corners of a path for `path`, or none if no path reaches `to`.
    [[nodiscard]] virtual Result<std::vector<Vec3>> find_path(const Vec3& from, const Vec3& to) = 0;

    /// Makes an address that signs a browser in as this player, for `link`.
    [[nodiscard]] virtual Result<std::string> make_link(const std::string& /*player*/) {
        return Refusal(Reason::invalid, "Only a world that has a file has links");
    }
};

}  // namespace trowel
