#pragma once

#include "geometry/tree.hpp"

#include <trowel/world/area.hpp>

#include <map>

namespace trowel {

/// A world's areas, under a tree of their outlines.
class AreaTable {
public:
    [[nodiscard]] const std::map<ObjectId, Area>& all() const { return areas_; }
    /// Those whose outlines may meet the bounds, at any height, in ascending order.
    [[nodiscard]] std::vector<AreaEntry> near(const Bounds& bounds) const;

    /// Answers what was there before.
    std::optional<Area> store(ObjectId id, const std::optional<Area>& area);

private:
    std::map<ObjectId, Area> areas_;
    std::map<ObjectId, std::uint32_t> items_;
    std::vector<AreaEntry> by_item_;
    std::vector<std::uint32_t> free_items_;
    Tree tree_;
};

}  // namespace trowel
