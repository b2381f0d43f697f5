#pragma once

#include <trowel/rules/consequences.hpp>
#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/world/transaction.hpp>

#include <any>

namespace trowel {

struct CommandState;

/// What a hook is told of one edit, at the place that the object leaves or arrives at. Valid only during the call.
struct Context {
    const Rules& rules;
    const World& world;
    /// The player who asks, or for whom the game acts; `none` if the game acts for nobody.
    PlayerId player;
    const Edit& edit;
    /// The object as it stands, or would stand, at this end of the edit. Its `placed_by` says who first placed it.
    const Object& object;
    /// The object's cells and areas. A door that is left open is also in the areas that it has swung into.
    const Site& site;
    /// All the command's edits by ascending id, this one among them.
    std::span<const Edit> command;
    /// Scratch space in which a hook can cache its work. It starts empty for each step of each command.
    std::any& notes;
    /// Whether the command is an undo or a redo. Those reverse their own payments, so a check should ask no price.
    bool is_reversal = false;
    /// The areas, such as claims, that an undo or a redo puts back. An arriving object's site already allows for them.
    std::span<const Write<ObjectId, Area>> restored_areas{};
    /// The pipeline's internal state. A hook that makes a context from another should pass it on.
    const CommandState* state = nullptr;
    /// For asking for further edits, in `on_place` and `on_remove`. It is null in the two checks.
    Consequences* consequences = nullptr;

    /// The object as a piece; null for a part.
    [[nodiscard]] const Piece* piece() const { return std::get_if<Piece>(&object); }
    /// The player's role. In a match everybody is a member, as the game is when it acts for nobody.
    [[nodiscard]] Role role() const;
};

/// The access table's verdict, for a hook to fall back on in the cases that it does not change.
[[nodiscard]] std::optional<Refusal> table_access(const Context& context);

/// A procedure that a room runs as the game, whenever its clock reaches a multiple of the period.
struct Timer {
    double seconds = 1;  ///< The period. It is rounded to whole ticks, and is at least one.
    Procedure procedure{};
};

/// A game's own rules, for parts and pieces alike. Each hook answers a refusal, or nothing to let the edit go on. One
/// that throws counts as refusing. Either way, whatever the command and its hooks had written is taken back.
///
/// `check_access` and `check_place` also run on the client, for the ghost, so they must depend on the context alone.
/// This base class leaves access to the table, and makes everything free.
class Hooks {
public:
    virtual ~Hooks() = default;

    /// Decides whether a player may make the edit. Called only for a player's own commands, and at both ends of a move.
    [[nodiscard]] virtual std::optional<Refusal> check_access(const Context& context) const {
        return table_access(context);
    }

    /// Decides whether an object may stand there. Called for whatever will stand, once every other check has passed.
    [[nodiscard]] virtual std::optional<Refusal> check_place(const Context& /*context*/) const { return std::nullopt; }

    /// Called only in the room, just after the object has been put down. Take payment here.
    [[nodiscard]] virtual std::optional<Refusal> on_place(const Context& /*context*/,
                                                          Transaction& /*transaction*/) const {
        return std::nullopt;
    }

    /// Called only in the room, just before the object is stored, demolished or destroyed, or collapses.
    [[nodiscard]] virtual std::optional<Refusal> on_remove(const Context& /*context*/,
                                                           Transaction& /*transaction*/) const {
        return std::nullopt;
    }

    /// Called only in the room, to carry out a verb that the player may use. This base class has no verbs, and refuses.
    [[nodiscard]] virtual std::optional<Refusal> on_act(PlayerId player, const Act& act,
                                                        Consequences& consequences) const;

    /// The game's timers. A room asks when it is given its rules.
    [[nodiscard]] virtual std::vector<Timer> timers(const Game& /*game*/) const { return {}; }
};

}  // namespace trowel
