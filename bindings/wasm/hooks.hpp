#pragma once

#include "values.hpp"

#include <trowel/script/detail/foreign_hooks.hpp>
#include <trowel/script/interpreter.hpp>

namespace trowel::wasm {

/// A game's rules as JavaScript functions, which stand before its script. No function throws. Each answers null to
/// leave the edit to the next rules, true to allow it, or a refusal's reason and detail.
class FunctionHooks final : public ForeignHooks {
public:
    /// Takes the `CoreRules` of bindings/js/src/hooks.ts.
    explicit FunctionHooks(const val& rules);

    /// The world as the running function sees it. Null if none is running.
    [[nodiscard]] Interpreter* running() const { return running_.interpreter; }

    /// False if no function that can edit is running.
    [[nodiscard]] bool defer(const val& function) const;

    [[nodiscard]] bool has_verb(const std::string& name) const { return verbs_.contains(name); }

    [[nodiscard]] std::optional<Refusal> on_act(PlayerId player, const Act& act,
                                                Consequences& consequences) const override;
    [[nodiscard]] std::vector<Timer> timers(const Game& game) const override;

private:
    struct Running {
        Interpreter* interpreter = nullptr;
        Consequences* consequences = nullptr;
    };

    [[nodiscard]] Verdict ask(Which which, const Context& context, Transaction* transaction) const override;
    [[nodiscard]] Procedure procedure_of(const val& function) const;
    [[nodiscard]] Verdict call_within(Running inner, const std::function<val()>& call) const;

    std::array<val, count> functions_;
    std::map<std::string, val> verbs_;
    std::vector<Timer> timers_;
    mutable Running running_;
};

}  // namespace trowel::wasm
