#pragma once

#include "hooks.hpp"

#include <trowel/world/scenery.hpp>

namespace trowel::wasm {

/// What a game adds to a room or a client, and its way of asking things of either.
struct Gateway {
    explicit Gateway(const val& rules) : hooks(std::make_shared<FunctionHooks>(rules)) {}

    /// Answers a line as `trowel run` would. After a refusal comes a line feed, and then the game's own line for it.
    [[nodiscard]] std::string run(Interpreter& interpreter, std::string_view line, const Actor& actor) const;
    /// Each solid is JSON, with a part's fields. The answer is why they cannot be used, or else empty.
    [[nodiscard]] std::string set_scenery(double key, const val& solids) const;

    std::shared_ptr<FunctionHooks> hooks;
    std::shared_ptr<Scenery> scenery = std::make_shared<Scenery>();
};

}  // namespace trowel::wasm
