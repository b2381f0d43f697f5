#pragma once

#include <trowel/rules/edit_session.hpp>
#include <trowel/rules/judge.hpp>

#include <deque>

namespace trowel {

class UndoStep;
struct StepContext;
struct StepLink;

/// One player's edits, to be taken back and made again. A copy is cheap, and shares its steps.
///
/// An undo is a new command. It is judged as the action that it amounts to, by the world of now, except for reach. The
/// paying hooks do not run: each whole-number trait moves back by what the step moved it, or the answer is
/// `no-resource`. A step whose objects are no longer as it left them is refused and dropped, as is one that is
/// `not-allowed`, or too much work, twice running. At least 100 steps are kept, and up to 1,000 while they are small.
class History {
public:
    /// Runs a player's command as `trowel::execute` does, and records an undo step. It also takes `Undo` and `Redo`.
    [[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, PlayerId player, const Command& command);
    /// Judges a player's command as `trowel::find_refusal` does, and also takes `Undo` and `Redo`. No step is dropped.
    [[nodiscard]] std::optional<Refusal> find_refusal(const Rules& rules, const World& world, PlayerId player,
                                                      const Command& command) const;

    [[nodiscard]] UndoDepth depth() const;
    /// How many objects the command names or would make; for `Undo` and `Redo`, how many the step has.
    [[nodiscard]] std::size_t objects_in(const Command& command) const;
    /// How many bytes of memory the steps take.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// Drops the step that is furthest from now, if there is one.
    void forget_furthest();

private:
    friend class Histories;

    /// The steps that go one way.
    struct Steps {
        enum class Move : std::uint8_t { pushed, popped, dropped };

        std::deque<std::shared_ptr<const UndoStep>> loaded;
        /// Those below them, which are only in the world's history: the top one's entry, and how many there are.
        std::uint64_t saved_entry = 0;
        std::uint32_t saved_count = 0;
        /// What has been done to `loaded`, while a room may have to take that back.
        std::optional<std::vector<std::pair<Move, std::shared_ptr<const UndoStep>>>> journal;

        [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(loaded.size()) + saved_count; }
        void push(std::shared_ptr<const UndoStep> step);
        /// Takes out the top one if it is `popped`, and the bottom one if it is `dropped`.
        void remove(Move move);
        void take_back_journal();
    };

    [[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, PlayerId player, const Command& command,
                                          StepContext& context);
    [[nodiscard]] std::optional<Refusal> check_has_step(const Rules& rules, bool is_undo) const;
    [[nodiscard]] Result<Outcome> reverse(const Rules& rules, World& world, PlayerId player, const Command& command,
                                          StepContext& context);
    [[nodiscard]] Refusal note_refusal(Steps& steps, Refusal refusal, StepContext& context);
    [[nodiscard]] StepLink link_to(const Steps& steps) const;
    [[nodiscard]] StepLink push(Steps& steps, std::shared_ptr<const UndoStep> step);
    void pop(Steps& steps);
    void drop_furthest(Steps& steps);

    Steps done_;
    Steps undone_;
    std::shared_ptr<const UndoStep> forbidden_;  ///< The step that has just been answered `not-allowed` or `too-fast`.
    std::size_t bytes_ = 0;
};

}  // namespace trowel
