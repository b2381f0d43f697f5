#pragma once

#include <trowel/world/world.hpp>

namespace trowel::script {

/// What the lines of an exported script share. In a new world its ids and groups stay as they are. In any other, those
/// that have been used are replaced. It only adds: what a world has already stays as it is.
struct Restoration {
    bool is_open = false;  ///< Between its `begin` and its `end`.
    PlayerId last_earlier_player = PlayerId::none;
    std::size_t kept = 0;  ///< The lines passed over, for being about what the world had.
    std::optional<GroupId> last_earlier_group{};
    std::map<GroupId, GroupId> groups{};
    std::map<ObjectId, ObjectId> pieces{};  ///< By the ids that the script gives them.
    std::size_t replaced_ids = 0;
    Blueprint blueprint{};  ///< Gathered for the next `restore_blueprint`.

    [[nodiscard]] bool had(PlayerId player) const { return player != PlayerId::none && player <= last_earlier_player; }
};

}  // namespace trowel::script
