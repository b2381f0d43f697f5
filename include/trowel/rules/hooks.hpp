#pragma once

#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/world/transaction.hpp>

#include <any>

namespace trowel {

struct CommandState;

/// One edit of a command, at one of its ends. It is good for the length of the call.
struct Context {
    const Rules& rules;
    const World& world;
    /// Who asks, or for whom the game does; `none` if it acts for nobody.
    PlayerId player;
    const Edit& edit;
    /// As it stands or would stand at this end. Its `placed_by` says who first placed it.
    const Object& object;
    /// A door that is left open is also in the areas that it has swung into.
    const Site& site;
    /// All the command's edits by ascending id, this one among them.
    std::span<const Edit> command;
    /// Starts empty for each step of each command, for a hook to keep what it need work out only once.
    std::any& notes;
    /// Whether it is an undo or a redo. Those settle their own accounts, so a check asks no price of them.
    bool is_reversal = false;
    /// What that puts back of areas, such as claims. The site of an object that arrives is as they will leave it.
    std::span<const Write<ObjectId, Area>> restored_areas{};
    /// The pipeline's own. A hook that makes a context from another should pass it on.
    const CommandState* state = nullptr;

    /// Null for a part.
    [[nodiscard]] const Piece* piece() const { return std::get_if<Piece>(&object); }
    /// The player's. In a match everybody is a member, as the game is when it acts for nobody.
    [[nodiscard]] Role role() const;
};

/// What the access table says, for a hook to hand the cases that it does not change.
[[nodiscard]] std::optional<Refusal> table_access(const Context& context);

/// A game's own rules, for parts and pieces alike. Each hook answers a refusal, or nothing to let the edit go on. One
/// that throws counts as refusing. Either way, whatever the command and its hooks had written is taken back.
///
/// The two checks run on the page for the ghost as well as in the room, so they must depend on the context alone.
/// As it is, this class leaves access to the table, and makes everything free.
class Hooks {
public:
    virtual ~Hooks() = default;

    /// Only for a player's own commands. A move is asked at both ends.
    [[nodiscard]] virtual std::optional<Refusal> check_access(const Context& context) const {
        return table_access(context);
    }

    /// For whatever will stand, once every other check has passed.
    [[nodiscard]] virtual std::optional<Refusal> check_place(const Context& /*context*/) const { return std::nullopt; }

    /// In the room alone, where the object has just been put down. The place to take payment.
    [[nodiscard]] virtual std::optional<Refusal> on_place(const Context& /*context*/,
                                                          Transaction& /*transaction*/) const {
        return std::nullopt;
    }

    /// In the room alone, where the object is about to be stored or demolished.
    [[nodiscard]] virtual std::optional<Refusal> on_remove(const Context& /*context*/,
                                                           Transaction& /*transaction*/) const {
        return std::nullopt;
    }
};

}  // namespace trowel
