#pragma once

#include "lent_values.hpp"
#include "thread_state.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/script/detail/foreign_hooks.hpp>
#include <trowel/script/interpreter.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_world {
    trowel::Interpreter* interpreter = nullptr;
    trowel::c::Loans* loans = nullptr;
    // While a callback of the game's runs within a command.
    const trowel::HookEdit* running_edit = nullptr;
    trowel::Interpreter* inner_interpreter = nullptr;
    trowel::Consequences* consequences = nullptr;  ///< Null in a check.
};

namespace trowel::c {

/// A C function, and what it is to be given first.
template <class Function>
struct Callback {
    Function function = nullptr;
    void* user = nullptr;
};

/// A game's rules as C callbacks. They stand before its script, if the library has Lua.
class CallbackHooks final : public ForeignHooks {
public:
    /// The world and the log must outlive the hooks.
    CallbackHooks(trowel_world& world, const Callback<trowel_text_callback>& log);

    void set(std::int32_t which, trowel_hook hook, void* user);
    [[nodiscard]] Procedure procedure_of(Callback<trowel_procedure> callback) const;

    [[nodiscard]] std::optional<Refusal> on_act(PlayerId player, const Act& act,
                                                Consequences& consequences) const override;
    [[nodiscard]] std::vector<Timer> timers(const Game& game) const override;

    std::map<std::string, Callback<trowel_verb>> verbs;
    std::vector<Timer> own_timers;

private:
    [[nodiscard]] Verdict ask(Which which, const Context& context, Transaction* transaction) const override;
    /// Calls the game while its commands go to this interpreter.
    [[nodiscard]] Verdict call_within(trowel_world inner, const std::function<trowel_status()>& call) const;

    trowel_world& world_;
    std::array<Callback<trowel_hook>, count> callbacks_{};
};

}  // namespace trowel::c
