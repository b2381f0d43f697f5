#pragma once

#include "rules/plan.hpp"

// The step of the pipeline that is about how much a world and each of its players may have.
namespace trowel {

[[nodiscard]] std::optional<Refusal> check_limits(const BuildRules& limits, const World& world, const Actor& actor,
                                                  const Plan& plan);

/// Only a longer range and a new text are judged, so that what the game itself has made can still be moved.
[[nodiscard]] std::optional<Refusal> check_lights_and_signs(const PartRules& rules, const Plan& plan);

}  // namespace trowel
