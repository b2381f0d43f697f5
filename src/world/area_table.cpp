#include "world/area_table.hpp"

#include "geometry/solid_index.hpp"

#include <algorithm>

namespace trowel {

std::vector<AreaEntry> AreaTable::near(const Bounds& bounds) const {
    std::vector<AreaEntry> entries;
    for (const std::uint32_t item : items_meeting({bounds.low * Vec3{1, 0, 1}, bounds.high * Vec3{1, 0, 1}}, tree_)) {
        entries.push_back(by_item_[item]);
    }
    std::ranges::sort(entries, {}, &AreaEntry::id);
    return entries;
}

std::optional<Area> AreaTable::store(ObjectId id, const std::optional<Area>& area) {
    std::optional<Area> before;
    if (auto old = areas_.extract(id)) {
        before = std::move(old.mapped());
        free_items_.push_back(items_.extract(id).mapped());
        tree_.remove(free_items_.back());
    }
    if (area) {
        if (free_items_.empty()) {
            free_items_.push_back(static_cast<std::uint32_t>(by_item_.size()));
            by_item_.emplace_back();
        }
        const std::uint32_t item = free_items_.back();
        free_items_.pop_back();
        items_.emplace(id, item);
        by_item_[item] = {id, &areas_.emplace(id, *area).first->second};
        tree_.insert({Box::around(area->outline()), item});
    }
    return before;
}

}  // namespace trowel
