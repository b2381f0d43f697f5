#include "hooks.hpp"

#include "lua_bridge.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/world/names.hpp>

#include <utility>

namespace trowel::wasm {
namespace {

Refusal refusal_from_js(const val& verdict) {
    const auto name = verdict["reason"].as<std::string>();
    const std::optional<Reason> reason = reason_named(name);
    return reason ? Refusal(*reason, verdict["detail"].as<std::string>())
                  : Refusal(Reason::invalid, "A rule failed: no such reason: " + name);
}

}  // namespace

FunctionHooks::FunctionHooks(const val& rules) : ForeignHooks(lua_hooks_of(rules["lua"])) {
    for (std::size_t which = 0; which < count; ++which) {
        functions_[which] = rules["hooks"][which];
    }
    for (const val& verb : emscripten::vecFromJSArray<val>(rules["verbs"])) {
        verbs_.emplace(verb["name"].as<std::string>(), verb["run"]);
    }
    for (const val& timer : emscripten::vecFromJSArray<val>(rules["timers"])) {
        timers_.push_back({timer["seconds"].as<double>(), procedure_of(timer["run"])});
    }
}

bool FunctionHooks::defer(const val& function) const {
    if (running_.consequences != nullptr) {
        running_.consequences->defer(procedure_of(function));
    }
    return running_.consequences != nullptr;
}

std::optional<Refusal> FunctionHooks::on_act(PlayerId player, const Act& act, Consequences& consequences) const {
    if (!has_verb(act.verb)) {
        return ForeignHooks::on_act(player, act, consequences);
    }
    Interpreter interpreter(consequences);
    const auto call = [&] {
        return verbs_.at(act.verb)(to_js(consequences.world().players().at(player).name), to_js(act.id),
                                   to_js(act.args));
    };
    return call_within({&interpreter, &consequences}, call).refusal;
}

std::vector<Timer> FunctionHooks::timers(const Game& game) const {
    std::vector<Timer> all = timers_;
    std::ranges::move(ForeignHooks::timers(game), std::back_inserter(all));
    return all;
}

FunctionHooks::Verdict FunctionHooks::ask(Which which, const Context& context, Transaction* transaction) const {
    const val& function = functions_[static_cast<std::size_t>(which)];
    if (function.isUndefined()) {
        return {};
    }
    Interpreter interpreter(context, transaction);
    return call_within({&interpreter, context.consequences},
                       [&] { return function(json_of(HookEdit(context), context.world)); });
}

Procedure FunctionHooks::procedure_of(const val& function) const {
    return {[this, function](Consequences& consequences) {
        Interpreter interpreter(consequences);
        return call_within({&interpreter, &consequences}, function).refusal;
    }};
}

FunctionHooks::Verdict FunctionHooks::call_within(Running inner, const std::function<val()>& call) const {
    const Running outer = std::exchange(running_, inner);
    const val verdict = call();
    running_ = outer;
    return verdict.isNull() || verdict.isTrue() ? Verdict{.allows = verdict.isTrue()}
                                                : Verdict{refusal_from_js(verdict)};
}

}  // namespace trowel::wasm
