#pragma once

#include "tools/proposals/proposal.hpp"

#include <utility>

namespace trowel {

/// An adjustment of the selection, by an amount that a handle or a key keeps changing.
class Adjusting : public Proposal {
public:
    [[nodiscard]] std::optional<Command> command() const override {
        return adjuster_ && amount_ != 0 ? std::optional(adjuster_->command(amount_)) : std::nullopt;
    }

    [[nodiscard]] Preview preview() const override {
        return {.ghost = resized_ ? std::optional(Ghost{.build = resized_, .replaces_selection = true}) : std::nullopt,
                .motion = adjuster_ ? adjuster_->motion(amount_) : std::nullopt,
                .amount = amount_};
    }

    [[nodiscard]] std::size_t size() const override { return editor_.selection().ids().size(); }

    bool regrab() override {
        Result<Adjuster> adjuster = Adjuster::of(editor_.world(), editor_.selection().ids(), adjustment_);
        adjuster_ = adjuster ? std::optional(std::move(*adjuster)) : std::nullopt;
        wanted_.reset();
        return adjuster_.has_value();
    }

protected:
    Adjusting(const Editor& editor, const Adjustment& adjustment) : editor_(editor), adjustment_(adjustment) {}

    /// Goes as far toward the amount as the settings let it. True if that is another amount than was last wanted.
    bool adjust_by(double wanted) {
        if (!adjuster_ || std::exchange(wanted_, wanted) == wanted) {
            return false;
        }
        amount_ = editor_.settings().stop_at_contact ? adjuster_->until_contact(wanted) : wanted;
        if (Result<Build> build = adjuster_->motion(amount_) ? Build() : adjuster_->result(amount_);
            build && !build->empty()) {
            resized_ = std::make_shared<Build>(std::move(*build));
        }
        return true;
    }

    [[nodiscard]] const EditorSettings& settings() const { return editor_.settings(); }
    [[nodiscard]] const View& view() const { return editor_.sight().view; }
    [[nodiscard]] bool turns() const { return adjustment_.kind == Adjustment::Kind::turn; }
    [[nodiscard]] const std::optional<Adjuster>& adjuster() const { return adjuster_; }
    [[nodiscard]] bool is_stopped() const { return amount_ == 0 && wanted_.value_or(0) != 0; }

private:
    const Editor& editor_;
    Adjustment adjustment_;
    std::optional<Adjuster> adjuster_;
    std::optional<double> wanted_;  ///< In steps, before any contact.
    double amount_ = 0;
    std::shared_ptr<const Build> resized_;
};

}  // namespace trowel
