#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/world/walker.hpp>

namespace trowel {

// The most that a walker does for one call. An input on open ground takes some 40 steps, and in a castle some 500.
inline constexpr std::uint64_t max_walking_work = 100'000;
/// A room walks all its villagers in every tick.
inline constexpr std::uint64_t max_villager_work = 6'000;
/// It may have to rise through a whole tower.
inline constexpr std::uint64_t steps_of_standing = 1'000'000;

/// A walker's functions, for a caller that sets the limit and needs the count.
struct MeteredWalker {
    [[nodiscard]] static CharacterState step(const Walker& walker, const World& world, const CharacterState& state,
                                             const MoveInput& input, WorkMeter& meter);
    [[nodiscard]] static CharacterState stand_at(const Walker& walker, const World& world, const Vec3& feet,
                                                 WorkMeter& meter);
};

}  // namespace trowel
