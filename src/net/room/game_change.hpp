#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/world/store.hpp>

// What becomes of a world that is opened with a game that differs from the one it was saved with.
namespace trowel {

[[nodiscard]] GameRecord record_of(const Game& game);

/// A line for each way in which they differ, for whoever runs the room.
[[nodiscard]] std::vector<std::string> describe_changes(const GameRecord& saved, const GameRecord& present);

/// Centres on its marker each claim whose marker the grid has moved. A world with no `saved` record cannot tell that,
/// so there only the claims move that no longer hold their markers.
[[nodiscard]] Writes claims_following_markers(const World& world, const std::optional<GameRecord>& saved,
                                              const GameRecord& present);

}  // namespace trowel
