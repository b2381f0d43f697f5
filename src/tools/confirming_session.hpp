#pragma once

#include "rules/claim_loss.hpp"

#include <trowel/tools/warnings.hpp>

#include <utility>

namespace trowel {

/// Passes commands on to another session. While it is enabled, it holds back one that would leave objects outside their
/// claim, and answers `not-allowed` so that the tool which sent it stays as it is.
class ConfirmingSession final : public EditSession {
public:
    explicit ConfirmingSession(EditSession& inner) : inner_(inner) {}

    void set_enabled(bool is_enabled) { is_enabled_ = is_enabled; }
    [[nodiscard]] std::optional<ClaimLoss> unconfirmed() const {
        return waiting_ ? std::optional(loss_) : std::nullopt;
    }
    [[nodiscard]] std::optional<Command> take_waiting() { return std::exchange(waiting_, std::nullopt); }

    /// After a later request, the same undo would mean another step.
    void notice_answer(Sequence sequence, const Answer& answer) {
        if (answer.unconfirmed && sequence == inner_.last_sequence()) {
            waiting_ = last_reversal_;
            loss_ = *answer.unconfirmed;
        }
    }

    std::optional<Refusal> submit(Command command) override {
        waiting_.reset();
        // Only the room has the history, so it is asked to hold these back.
        if (std::holds_alternative<Undo>(command) || std::holds_alternative<Redo>(command)) {
            last_reversal_ = command;
            return inner_.submit(std::holds_alternative<Undo>(command) ? Command(Undo{is_enabled_})
                                                                       : Redo{is_enabled_});
        }
        loss_ = is_enabled_ ? claim_loss_of(inner_, command) : ClaimLoss();
        if (loss_.stranded == 0) {
            return inner_.submit(std::move(command));
        }
        waiting_ = std::move(command);
        return awaiting_confirmation();
    }

    [[nodiscard]] const World& world() const override { return inner_.world(); }
    [[nodiscard]] const Rules& rules() const override { return inner_.rules(); }
    [[nodiscard]] PlayerId player() const override { return inner_.player(); }
    [[nodiscard]] std::optional<Refusal> check(const Command& command) const override { return inner_.check(command); }
    [[nodiscard]] Sequence last_sequence() const override { return inner_.last_sequence(); }
    [[nodiscard]] IdRange last_created() const override { return inner_.last_created(); }
    [[nodiscard]] bool holds_all_of(GroupId group) const override { return inner_.holds_all_of(group); }

private:
    EditSession& inner_;
    bool is_enabled_ = false;
    std::optional<Command> waiting_;
    std::optional<Command> last_reversal_;
    ClaimLoss loss_;
};

}  // namespace trowel
