#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/rules/refusal.hpp>

namespace trowel {

/// What an allowed command would do, before any hook adds to it.
struct Plan {
    std::vector<Edit> edits{};
    Writes other_writes{};  ///< Of players, areas, traits and blueprints.
    IdRange created{};
    bool is_reversal = false;  ///< Whether it is an undo's or a redo's.
};

/// The one pipeline, for a ghost on a page and a command in the room. It answers the first refusal of these steps, and
/// changes nothing. New things are numbered from `first_id`.
///
/// 1. The request: `invalid`, `out-of-bounds`, `not-stored`.
/// 2. Reach, at both ends of a move: `out-of-range`. The game skips this and the next.
/// 3. Access: `not-allowed`, or as the `check_access` hook says.
/// 4. The slots: `occupied`.
/// 5. Clearance: `blocked`.
/// 6. The limits, for what is new: `world-full`, `player-full`.
/// 7. The `check_place` hook.
[[nodiscard]] Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                                 ObjectId first_id);

/// What `judge` would refuse a placement, a move, a removal or any other command with: for a game's own HUD.
[[nodiscard]] std::optional<Refusal> find_refusal(const Rules& rules, const World& world, const Actor& actor,
                                                  const Command& command);

/// Writes a plan with no hooks, as a page does to predict it.
Changes predict(World& world, const Plan& plan);

/// What a command did.
struct Outcome {
    Changes changes{};
    std::vector<Edit> edits{};
    IdRange created{};
};

/// Judges a command, and then as step 8 writes it with the `on_place` and `on_remove` hooks, in one transaction.
[[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command);

}  // namespace trowel
