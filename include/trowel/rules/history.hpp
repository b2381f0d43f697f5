#pragma once

#include <trowel/rules/edit_session.hpp>
#include <trowel/rules/judge.hpp>

#include <deque>

namespace trowel {

/// A history keeps at least the first of these, and up to the second while they are small.
inline constexpr std::size_t least_undo_steps = 100;
inline constexpr std::size_t most_undo_steps = 1000;

/// One player's edits, to be taken back and made again. A copy is cheap, and shares its steps.
///
/// An undo is a new command. It is judged as the action that it amounts to, by the world of now, except for reach. The
/// paying hooks do not run: each whole-number trait moves back by what the step moved it, or the answer is
/// `no-resource`. A step whose objects are no longer as it left them is refused and dropped.
class History {
public:
    /// As `trowel::execute` for the player, but it keeps a step, and takes `Undo` and `Redo`.
    [[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, PlayerId player, const Command& command);
    /// Likewise as `trowel::find_refusal`. No step is dropped.
    [[nodiscard]] std::optional<Refusal> find_refusal(const Rules& rules, const World& world, PlayerId player,
                                                      const Command& command) const;

    [[nodiscard]] UndoDepth depth() const;

private:
    class Step;
    using Steps = std::deque<std::shared_ptr<const Step>>;

    [[nodiscard]] std::optional<Refusal> check_has_step(const Rules& rules, bool is_undo) const;
    [[nodiscard]] Result<Outcome> reverse(const Rules& rules, World& world, PlayerId player, bool is_undo);
    void push(Steps& steps, const Changes& changes);
    void pop(Steps& steps);

    Steps done_;
    Steps undone_;
    std::size_t bytes_ = 0;
};

}  // namespace trowel
