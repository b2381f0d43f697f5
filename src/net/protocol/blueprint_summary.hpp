#pragma once

#include "rules/build_geometry.hpp"
#include "world/quantization.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel {

/// It takes a pass over the blueprint's objects.
[[nodiscard]] inline BlueprintSummary summary_of(const Blueprint& blueprint, const Game& game) {
    return {blueprint.author, static_cast<std::uint32_t>(blueprint.build.size()),
            quantize(bounds_of(blueprint.build, game.grid).size()), price_of(game.economy, blueprint.build)};
}

}  // namespace trowel
