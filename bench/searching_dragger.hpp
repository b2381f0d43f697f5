#pragma once

#include "geometry/tree.hpp"

#include <trowel/geometry/solid.hpp>

namespace trowel::bench {

/// Roblox Studio's improved dragger of 2013: no part moves, the selection's bounds are tested before its parts, the
/// lowest parts go first, and the height is found by binary search. It has our tree and our overlap test, so only the
/// method differs. A binary search can step over a thin roof.
class SearchingDragger {
public:
    enum class Parts : std::uint8_t {
        all,            ///< As Roblox describes it: a height is free once every part has been tested.
        below_skyline,  ///< An improvement of ours: the parts above the world's highest point are not tested.
    };

    SearchingDragger(std::vector<Solid> world, const std::vector<Solid>& selection);

    /// How far the selection falls from `offset`, where it is free. After `max_distance` it overlaps something.
    [[nodiscard]] double drop(const Vec3& offset, double max_distance, Parts tested) const;

private:
    struct Member {
        Solid solid;
        Bounds bounds;
    };

    [[nodiscard]] bool collides(const Vec3& offset, double skyline) const;

    std::vector<Solid> world_;
    Tree tree_;
    std::vector<Member> selection_;  ///< Lowest first.
    Bounds bounds_;
};

}  // namespace trowel::bench
