#pragma once

#include "geometry/tree.hpp"
#include "geometry/work_meter.hpp"

#include <trowel/world/area.hpp>

#include <map>
#include <set>

namespace trowel {

/// A world's areas, under a tree of their outlines.
class AreaTable {
public:
    [[nodiscard]] const std::map<ObjectId, Area>& all() const { return areas_; }
    /// Those whose outlines may meet the bounds, at any height, in ascending order. Only some, if the meter is
    /// exhausted.
    [[nodiscard]] std::vector<AreaEntry> near(const Bounds& bounds, WorkMeter& meter) const;
    [[nodiscard]] std::optional<AreaEntry> marked_by(ObjectId piece) const;
    /// Differs after any change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Answers what was there before.
    std::optional<Area> store(ObjectId id, const std::optional<Area>& area);

private:
    std::map<ObjectId, Area> areas_;
    std::map<ObjectId, std::uint32_t> items_;
    std::vector<ObjectId> by_item_;
    std::set<std::pair<ObjectId, ObjectId>> by_marker_;
    std::vector<std::uint32_t> free_items_;
    Tree tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
