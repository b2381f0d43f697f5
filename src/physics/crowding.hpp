#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/world/world.hpp>

#include <unordered_set>

// What is round a loose part that lies where the world has it. Each search is bounded, and adds its work to a meter.
namespace trowel {

/// One great slab could otherwise bring a whole town into Jolt.
inline constexpr std::size_t most_objects_near_part = 4096;
/// A part in a tight stack has 26. Only those beyond this are rationed.
inline constexpr std::size_t usual_neighbours = 32;

struct Crowding {
    /// The objects whose bounds reach well into the part's, and a share of its other neighbours. Overlaps are by far
    /// the costliest contacts.
    std::size_t box_overlaps = 0;
    std::size_t excess_neighbours = 0;
};

/// Nothing if the part is jammed: it overlaps too many objects that are not `free` to work its way out of them, or has
/// too many within the `margin` to load.
[[nodiscard]] std::optional<Crowding> crowding_of(const World& world, ObjectId id, double margin,
                                                  const std::unordered_set<ObjectId>& free, WorkMeter& meter);

/// Whether anything is within `gap` under it. In a crowd it is taken that something is.
[[nodiscard]] bool has_support(const World& world, ObjectId id, double gap, WorkMeter& meter);

}  // namespace trowel
