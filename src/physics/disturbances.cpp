#include "physics/disturbances.hpp"

#include "world/finding.hpp"

namespace trowel {
namespace {

constexpr std::size_t parts_found_a_tick = 4000;
constexpr std::size_t least_crowd = 64;
constexpr std::size_t most_waiting_places = 1024;
constexpr std::size_t most_crowded_places = 16;

/// It stops once it has `most`.
std::vector<ObjectId> loose_parts_near(const World& world, const Bounds& place, std::size_t most) {
    const PartTable& parts = WorldInternals::parts(world);
    std::vector<ObjectId> ids;
    for_each_item_meeting(place, parts.loose_tree(), [&](std::uint32_t row) {
        ids.push_back(parts.id_at(row));
        return ids.size() < most;
    });
    return ids;
}

}  // namespace

void Disturbances::add(const World& world, const Bounds& place) {
    if (!loose_parts_near(world, place, 1).empty()) {
        add_place(places_, place, most_waiting_places);
    }
}

std::vector<ObjectId> Disturbances::take_some(const World& world) {
    std::vector<ObjectId> ids;
    for (; !places_.empty() && ids.size() < parts_found_a_tick; places_.pop_front()) {
        const std::vector<ObjectId> found = loose_parts_near(world, places_.front(), least_crowd);
        if (found.size() < least_crowd) {
            ids.insert(ids.end(), found.begin(), found.end());
        } else {
            add_place(crowded_places_, places_.front(), most_crowded_places);
        }
    }
    take_from_crowds(world, ids);
    // A tree's order depends on its history.
    std::ranges::sort(ids);
    return ids;
}

void Disturbances::take_from_crowds(const World& world, std::vector<ObjectId>& ids) {
    for (std::size_t taken = 0; taken < parts_found_a_tick && !(crowd_.empty() && crowded_places_.empty());) {
        if (crowd_.empty()) {
            crowd_ = loose_parts_near(world, crowded_places_.front(), SIZE_MAX);
            crowded_places_.pop_front();
        } else {
            ids.push_back(crowd_.back());
            crowd_.pop_back();
            ++taken;
        }
    }
}

}  // namespace trowel
