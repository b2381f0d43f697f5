#pragma once

#include "common/foreign_hooks.hpp"
#include "values.hpp"

#include <trowel/script/interpreter.hpp>

namespace trowel::wasm {

/// Hooks that are JavaScript functions. Each takes an edit as JSON, and never throws. It answers null to leave the edit
/// to the game's rules, true to allow it, or a refusal's reason and detail.
class FunctionHooks final : public bindings::ForeignHooks {
public:
    /// An array in the order of `Which`, with undefined for each hook that the game lacks.
    explicit FunctionHooks(const val& functions);

    /// Whether the game gave any.
    [[nodiscard]] bool has_any() const;
    /// The world as the running hook sees it. Null if none is running.
    [[nodiscard]] Interpreter* running() const { return running_; }

private:
    [[nodiscard]] Verdict ask(Which which, const Context& context, Transaction* transaction) const override;

    std::array<val, count> functions_;
    mutable Interpreter* running_ = nullptr;
};

}  // namespace trowel::wasm
