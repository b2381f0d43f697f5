#pragma once

#include "common/foreign_hooks.hpp"
#include "formats/script/venue.hpp"
#include "values.hpp"

namespace trowel::wasm {

[[nodiscard]] std::string_view name_of_action(Action action);

/// Hooks that are JavaScript functions. Each takes an edit as JSON, and never throws. It answers null to leave the edit
/// to the game's rules, true to allow it, or a refusal's reason and detail.
class FunctionHooks final : public bindings::ForeignHooks {
public:
    /// An array in the order of `Which`, with undefined for each hook that the game lacks.
    explicit FunctionHooks(const val& functions);

    /// Whether the game gave any.
    [[nodiscard]] bool has_any() const;
    /// The world as the running hook sees it. Null if none is running.
    [[nodiscard]] script::Venue* venue() const { return venue_; }

private:
    [[nodiscard]] Verdict ask(Which which, const Context& context, Transaction* transaction) const override;

    std::array<val, count> functions_;
    mutable script::Venue* venue_ = nullptr;
};

}  // namespace trowel::wasm
