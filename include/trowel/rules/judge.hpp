#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/rules/refusal.hpp>

namespace trowel {

/// Judges a command, for a ghost on a client or an edit in the room. It returns the first refusal of these steps, and
/// changes nothing.
///
/// 1. The request: `invalid`, `out-of-bounds`, `not-stored`.
/// 2. Reach, at both ends of a move: `out-of-range`. The game skips steps 2 and 3.
/// 3. Access: `not-allowed`, or as the `check_access` hook says.
/// 4. The slots: `occupied`.
/// 5. Clearance, what holds each free piece, and support: `blocked`, `unsupported`.
/// 6. The limits, for what is new: `world-full`, `player-full`.
/// 7. The `check_place` hook.
///
/// The work of these steps is counted. A command that would take far more than its own size, because of the objects or
/// the areas that are crowded round it, is `too-fast`.
///
/// Judging a batch or a procedure takes writing it, so only a room, a replica or `Consequences` can do that.
[[nodiscard]] std::optional<Refusal> find_refusal(const Rules& rules, const World& world, const Actor& actor,
                                                  const Command& command);

/// What a command did.
struct Outcome {
    Changes changes{};
    std::vector<Edit> edits{};  ///< With those of its consequences, in the order in which they were written.
    IdRange created{};
    /// What an undo or a redo that `spares_claims` would have lost. If set, the command changed nothing.
    std::optional<ClaimLoss> unconfirmed{};
    std::vector<Tell> messages{};
    /// The objects that only consequences changed, in ascending order. Undoing those needs no access.
    std::vector<ObjectId> consequential{};
    bool is_undoable = true;            ///< Whether a player's history should keep the command.
    std::vector<ObjectId> collapsed{};  ///< The pieces that the command left with no support, in ascending order.
    std::vector<ObjectId> destroyed{};  ///< The pieces whose health it brought to zero, in ascending order.
};

/// Judges a command as `find_refusal` does, then writes it and runs `on_place` and `on_remove` in one transaction.
[[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command);

}  // namespace trowel
