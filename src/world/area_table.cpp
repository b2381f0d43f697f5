#include "world/area_table.hpp"

#include "geometry/region_search.hpp"

#include <algorithm>

namespace trowel {

std::vector<AreaEntry> AreaTable::near(const Bounds& bounds, WorkMeter& meter) const {
    constexpr std::uint64_t steps_of_area = 6;
    constexpr std::size_t guests_worth_a_step = 8;
    std::vector<AreaEntry> entries;
    for_each_item_meeting({bounds.low * Vec3{1, 0, 1}, bounds.high * Vec3{1, 0, 1}}, tree_, [&](std::uint32_t item) {
        entries.push_back({by_item_[item], areas_.at(by_item_[item])});
        return meter.spend(steps_of_area + entries.back().area.guests.size() / guests_worth_a_step);
    });
    std::ranges::sort(entries, {}, &AreaEntry::id);
    return entries;
}

std::optional<AreaEntry> AreaTable::marked_by(ObjectId piece) const {
    const auto found = by_marker_.lower_bound({piece, ObjectId::none});
    if (found == by_marker_.end() || found->first != piece) {
        return std::nullopt;
    }
    return AreaEntry{found->second, areas_.at(found->second)};
}

std::optional<Area> AreaTable::store(ObjectId id, const std::optional<Area>& area) {
    std::optional<Area> before;
    ++revision_;
    if (auto old = areas_.extract(id)) {
        by_marker_.erase({old.mapped().marker, id});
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
        areas_.emplace(id, *area);
        by_item_[item] = id;
        by_marker_.emplace(area->marker, id);
        tree_.insert({Box::around(area->outline()), item});
    }
    return before;
}

}  // namespace trowel
