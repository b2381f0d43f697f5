#pragma once

#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>

// The steps of the pipeline that are about space. `edited` are the ids of the whole command, in ascending order: its
// objects are leaving their places, and never block one another.
namespace trowel {

[[nodiscard]] std::optional<Refusal> check_reach(const Game& game, const World& world, const Vec3& feet,
                                                 const Edit& edit);

[[nodiscard]] std::optional<Refusal> check_slots(const World& world, std::span<const Edit> edits,
                                                 std::span<const ObjectId> edited);

[[nodiscard]] std::optional<Refusal> check_clearance(const Game& game, const World& world, const Object& object,
                                                     std::span<const ObjectId> edited);

/// Of a door as it will be.
[[nodiscard]] std::optional<Refusal> check_swing(const Game& game, const World& world, const Object& door);

}  // namespace trowel
