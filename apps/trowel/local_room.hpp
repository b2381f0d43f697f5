#pragma once

#include "activity_set.hpp"

#include <trowel/net/room.hpp>
#include <trowel/script/interpreter.hpp>
#include <trowel/script/script_host.hpp>

namespace trowel::app {

/// A room for one script, with this program's files, physics and paths.
class LocalRoom final : private ScriptHost {
public:
    LocalRoom(World world, RoomOptions options, ActivitySet activities);

    [[nodiscard]] const World& world() const { return room_.world(); }
    [[nodiscard]] Interpreter& interpreter() { return interpreter_; }

    /// Makes a player's link, for `link`. If it is empty, that is refused.
    std::function<std::string(const std::string& player)> link_maker;

private:
    [[nodiscard]] RoomOptions completed(RoomOptions options);

    Result<Imported> import_file(const std::string& path, bool keep_loose, const std::string& from) override;
    Result<std::vector<std::string>> export_file(const std::string& path,
                                                 const std::optional<std::vector<ObjectId>>& ids, bool dry) override;
    Result<std::string> make_link(const std::string& player) override;
    Result<std::size_t> step(std::size_t ticks) override;
    Result<std::vector<Vec3>> find_path(const Vec3& from, const Vec3& to) override;

    ActivitySet activities_;
    std::optional<Refusal> last_refusal_;  ///< Tells whether what came to rest during a step could be saved.
    Room room_;
    Interpreter interpreter_{room_, this};
};

}  // namespace trowel::app
