#include "hooks.hpp"

#include <trowel/script/detail/bindings.hpp>
#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

Refusal refusal_from_js(const val& verdict) {
    const auto name = verdict["reason"].as<std::string>();
    const std::optional<Reason> reason = reason_named(name);
    return reason ? Refusal(*reason, verdict["detail"].as<std::string>())
                  : Refusal(Reason::invalid, "A rule failed: no such reason: " + name);
}

}  // namespace

FunctionHooks::FunctionHooks(const val& functions) {
    for (std::size_t which = 0; which < count; ++which) {
        functions_[which] = functions[which];
    }
}

bool FunctionHooks::has_any() const {
    return !std::ranges::all_of(functions_, &val::isUndefined);
}

FunctionHooks::Verdict FunctionHooks::ask(Which which, const Context& context, Transaction* transaction) const {
    const val& function = functions_[static_cast<std::size_t>(which)];
    if (function.isUndefined()) {
        return {};
    }
    Interpreter interpreter(context, transaction);
    running_ = &interpreter;
    const val verdict = function(json_of(HookEdit(context), context.world));
    running_ = nullptr;
    return verdict.isNull() || verdict.isTrue() ? Verdict{.allows = verdict.isTrue()}
                                                : Verdict{refusal_from_js(verdict)};
}

}  // namespace trowel::wasm
