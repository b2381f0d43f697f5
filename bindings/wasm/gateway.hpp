#pragma once

#include "formats/script/operations.hpp"
#include "hooks.hpp"

#include <trowel/world/scenery.hpp>

namespace trowel::wasm {

/// What a game adds to a room or a client, and its way of asking things of either.
struct Gateway {
    explicit Gateway(const val& functions) : hooks(std::make_shared<FunctionHooks>(functions)) {}

    /// Answers a line as `trowel run` would, and adds the game's `line` to a refusal.
    [[nodiscard]] std::string run(script::Venue& venue, std::string_view line, const script::Asker& asker) const;
    /// Each solid is JSON, with a part's fields. The answer is why they cannot be used, or else empty.
    [[nodiscard]] std::string set_scenery(double key, const val& solids) const;

    std::shared_ptr<FunctionHooks> hooks;
    std::shared_ptr<Scenery> scenery = std::make_shared<Scenery>();
};

}  // namespace trowel::wasm
