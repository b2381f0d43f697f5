#include "geometry/region_search.hpp"

#include "geometry/box_lanes.hpp"
#include "geometry/solid_index.hpp"

namespace trowel {
namespace {

auto adding_to(std::vector<std::uint32_t>& items) {
    return [&items](std::uint32_t item) {
        items.push_back(item);
        return true;
    };
}

}  // namespace

std::vector<std::uint32_t> items_meeting(const Bounds& bounds, const Tree& tree) {
    std::vector<std::uint32_t> items;
    for_each_item_meeting(bounds, tree, adding_to(items));
    return items;
}

std::vector<std::uint32_t> items_within(std::span<const HalfSpace> region, const Tree& tree) {
    struct Side {
        glm::vec3 inward;
        float least_reach;
    };
    std::vector<Side> sides;
    for (const HalfSpace& side : region) {
        sides.push_back({-side.normal, float_below(-side.offset - reach_error(tree, side.normal))});
    }
    const auto lanes_within = [&](std::uint32_t /*index*/, const Node& node) {
        unsigned lanes = all_lanes;
        for (const Side& side : sides) {
            lanes &= at_most(Lanes(side.least_reach), reach_of(node, side.inward));
        }
        return lanes;
    };
    std::vector<std::uint32_t> items;
    search_unordered(tree, lanes_within, adding_to(items));
    return items;
}

}  // namespace trowel
