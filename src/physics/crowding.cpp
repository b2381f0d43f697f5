#include "physics/crowding.hpp"

#include "world/finding.hpp"

namespace trowel {
namespace {

constexpr std::size_t most_overlaps = 16;
constexpr std::size_t neighbours_worth_a_box_overlap = 10;
constexpr std::size_t most_tried_for_support = 256;
constexpr std::uint64_t steps_of_neighbour = 4;

bool overlaps_object(const Solid& solid, const ObjectTable& table, std::uint32_t row, WorkMeter& meter) {
    for (std::size_t index = 0; index < table.solid_count(row); ++index) {
        if (overlaps(solid, table.solid(row, index), meter)) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::optional<Crowding> crowding_of(const World& world, ObjectId id, double margin,
                                    const std::unordered_set<ObjectId>& free, WorkMeter& meter) {
    const Solid solid = world.solid(id).value_or(Solid());
    // Parts that rest on one another overlap a little.
    const double skin = glm::length(solid.size) / 100;
    const Solid core{solid.shape, solid.position, glm::max(solid.size - 2 * skin, solid.size / 2.0), solid.rotation};
    const Bounds core_bounds = bounds_of(core);
    std::size_t neighbours = 0;
    std::size_t box_overlaps = 0;
    std::size_t overlap_count = 0;
    const auto count = [&](const ObjectTable& table, std::uint32_t row) {
        meter.spend(steps_of_neighbour);
        if (table.id_at(row) != id && core_bounds.meets(table.bounds(row))) {
            ++box_overlaps;
            overlap_count += !free.contains(table.id_at(row)) && overlaps_object(core, table, row, meter) ? 1U : 0U;
        }
        return ++neighbours <= most_objects_near_part && overlap_count <= most_overlaps;
    };
    if (!for_each_object_near(world, bounds_of(solid).grown(margin), count)) {
        return std::nullopt;
    }
    return Crowding{box_overlaps + neighbours / neighbours_worth_a_box_overlap,
                    neighbours - std::min(neighbours, usual_neighbours)};
}

bool has_support(const World& world, ObjectId id, double gap, WorkMeter& meter) {
    constexpr std::uint64_t steps_of_land = 60;
    const Solid sunk = moved(world.solid(id).value_or(Solid()), -up * gap);
    std::size_t tried = 0;
    const auto is_clear = [&](const ObjectTable& table, std::uint32_t row) {
        return table.id_at(row) == id ||
               (++tried <= most_tried_for_support && !overlaps_object(sunk, table, row, meter));
    };
    meter.spend(steps_of_land);
    return !for_each_object_near(world, bounds_of(sunk), is_clear) ||
           world.ground().distance_to_leave(Cluster({sunk}), Vec3{0}, up) || world.meets_scenery(sunk);
}

}  // namespace trowel
