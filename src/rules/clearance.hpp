#pragma once

#include "rules/plan.hpp"

// The steps of the pipeline that are about space. `edited` are the ids of the whole command, in ascending order: its
// objects are leaving their places, and block one another only if it deforms them.
namespace trowel {

[[nodiscard]] std::optional<Refusal> check_reach(const Game& game, const World& world, PlayerId player,
                                                 std::span<const Edit> edits);

[[nodiscard]] std::optional<Refusal> check_slots(const World& world, std::span<const Edit> edits,
                                                 std::span<const ObjectId> edited);

[[nodiscard]] std::optional<Refusal> check_clearance(const Game& game, const World& world, const Plan& plan,
                                                     std::span<const ObjectId> edited, WorkMeter& meter);

}  // namespace trowel
