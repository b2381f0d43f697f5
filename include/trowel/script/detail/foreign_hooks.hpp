#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel {

/// Hooks that are written in another language. Such a hook cannot call its base, so it is asked first, and the next
/// hooks judge whatever it leaves undecided.
class ForeignHooks : public Hooks {
public:
    enum class Which : std::uint8_t { check_access, check_place, on_place, on_remove };
    static constexpr std::size_t count = 4;

    struct Verdict {
        std::optional<Refusal> refusal{};
        bool allows = false;  ///< Whatever the access table says.
    };

    /// If `next` is null, the game file's rules come next.
    explicit ForeignHooks(std::shared_ptr<const Hooks> next)
        : next_(next ? std::move(next) : std::make_shared<ReadyMadeHooks>()) {}

    [[nodiscard]] std::optional<Refusal> check_access(const Context& context) const final {
        const Verdict verdict = ask(Which::check_access, context, nullptr);
        return verdict.refusal || verdict.allows ? verdict.refusal : next_->check_access(context);
    }

    [[nodiscard]] std::optional<Refusal> check_place(const Context& context) const final {
        const auto refusal = ask(Which::check_place, context, nullptr).refusal;
        return refusal ? refusal : next_->check_place(context);
    }

    [[nodiscard]] std::optional<Refusal> on_place(const Context& context, Transaction& transaction) const final {
        const auto refusal = ask(Which::on_place, context, &transaction).refusal;
        return refusal ? refusal : next_->on_place(context, transaction);
    }

    [[nodiscard]] std::optional<Refusal> on_remove(const Context& context, Transaction& transaction) const final {
        const auto refusal = ask(Which::on_remove, context, &transaction).refusal;
        return refusal ? refusal : next_->on_remove(context, transaction);
    }

    [[nodiscard]] std::optional<Refusal> on_act(PlayerId player, const Act& act,
                                                Consequences& consequences) const override {
        return next_->on_act(player, act, consequences);
    }

    [[nodiscard]] std::vector<Timer> timers(const Game& game) const override { return next_->timers(game); }

private:
    /// The transaction is null in the two checks.
    [[nodiscard]] virtual Verdict ask(Which which, const Context& context, Transaction* transaction) const = 0;

    std::shared_ptr<const Hooks> next_;
};

}  // namespace trowel
