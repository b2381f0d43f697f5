#include "tools/proposals/adjusting.hpp"

namespace trowel {
namespace {

class HeldNudge final : public Adjusting {
public:
    HeldNudge(const Editor& editor, const Nudge& nudge) : Adjusting(editor, nudge.adjustment), nudge_(nudge) {}

    bool follow(const std::optional<Pixel>& /*pixel*/) override {
        const std::optional<Adjuster>& of_selection = adjuster();
        return of_selection && adjust_by(nudge_.amount(*of_selection, steps_));
    }

    /// With no amount, since no handle is being pulled.
    [[nodiscard]] Preview preview() const override {
        Preview shown = Adjusting::preview();
        shown.amount.reset();
        return shown;
    }

    [[nodiscard]] std::optional<Refusal> flaw() const override {
        return is_stopped() ? std::optional(stopped_at_contact()) : std::nullopt;
    }

    void repeat() override { ++steps_; }

private:
    Nudge nudge_;
    int steps_ = 1;
};

}  // namespace

Result<std::unique_ptr<Proposal>> propose_nudge(const Editor& editor, const Nudge& nudge) {
    std::unique_ptr<Proposal> proposal = std::make_unique<HeldNudge>(editor, nudge);
    if (!proposal->regrab()) {
        return Adjuster::of(editor.world(), editor.selection().ids(), nudge.adjustment).refusal();
    }
    return proposal;
}

}  // namespace trowel
