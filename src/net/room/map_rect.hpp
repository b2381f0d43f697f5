#pragma once

#include "geometry/box.hpp"

#include <algorithm>

namespace trowel {

/// A rectangle of the map, rounded outward. It only rules things out.
struct MapRect {
    glm::vec2 low{Box::far_away};
    glm::vec2 high{-Box::far_away};

    [[nodiscard]] static MapRect everywhere() { return {glm::vec2{-Box::far_away}, glm::vec2{Box::far_away}}; }

    void include(const Bounds& bounds) {
        const Box box = Box::around(bounds);
        low = glm::min(low, {box.low.x, box.low.z});
        high = glm::max(high, {box.high.x, box.high.z});
    }

    [[nodiscard]] bool meets(const MapRect& other) const {
        const glm::vec2 gap = glm::max(low - other.high, other.low - high);
        return std::max(gap.x, gap.y) <= 0;
    }
};

}  // namespace trowel
