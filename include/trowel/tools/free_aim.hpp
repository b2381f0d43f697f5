#pragma once

#include <trowel/rules/game.hpp>

namespace trowel {

/// What a player has chosen for a free piece, besides where they point.
struct FreeAimOptions {
    int turns = 0;  ///< How many times Rotate has been pressed.
    /// The rotation before those presses. If left out, the piece starts square to what it is aimed at.
    std::optional<Rotation> rotation{};
    bool snaps = true;                ///< Whether the piece joins sockets, and moves in steps of its kind's `snap`.
    std::vector<ObjectId> ignored{};  ///< Objects that count as absent, such as the piece itself. In ascending order.
};

/// Where a free piece goes for what a ray met. It does not check whether the piece may stand there.
///
/// The piece joins the nearest free socket within `BuildRules::snap_distance` of the hit, and each turn takes the next
/// way of joining that socket. With no such socket it is upright and flush with the face. On a floor or a ceiling each
/// turn is `PieceKind::turn_step`, and on a wall that it can rest on it faces outward.
[[nodiscard]] Spot aim_free_piece(const Game& game, const World& world, const PieceKind& kind, const Hit& hit,
                                  const FreeAimOptions& aim = {});

}  // namespace trowel
