#include "world/slot_map.hpp"

#include <utility>

namespace trowel {

/// 22 bits each for x and z, 18 for the level and 2 for the side.
SlotMap::Key SlotMap::key_of(const Slot& slot) {
    static_assert(furthest_cell.x < (1 << 20) && furthest_cell.y + 1000 < (1 << 17));
    const glm::uvec3 cell(slot.cell);
    return {(cell.x << 10U) | (cell.y & 0x3FFU),
            (cell.z << 10U) | ((cell.y >> 8U) & 0x3FCU) | static_cast<std::uint32_t>(slot.side)};
}

std::size_t SlotMap::home_of(const Key& key) const {
    std::uint64_t mixed = ((std::uint64_t{key.high} << 32U) | key.low) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 32U)) * 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(mixed >> 32U) & (entries_.size() - 1);
}

std::size_t SlotMap::index_of(const Key& key) const {
    std::size_t index = home_of(key);
    while (entries_[index].record != vacant && entries_[index].key != key) {
        index = after(index);
    }
    return index;
}

std::optional<std::uint32_t> SlotMap::find(const Slot& slot) const {
    const std::uint32_t record = entries_[index_of(key_of(slot))].record;
    return record == vacant ? std::nullopt : std::optional(record);
}

void SlotMap::add(const Slot& slot, std::uint32_t record) {
    if (4 * (count_ + 1) > 3 * entries_.size()) {
        grow();
    }
    const Key key = key_of(slot);
    Entry& entry = entries_[index_of(key)];
    if (entry.record == vacant) {
        entry = {key, record};
        ++count_;
    }
}

void SlotMap::erase(const Slot& slot, std::uint32_t record) {
    std::size_t gap = index_of(key_of(slot));
    if (entries_[gap].record != record) {
        return;
    }
    // Each later entry that had to probe past the gap moves back into it, so there are no tombstones.
    const std::size_t mask = entries_.size() - 1;
    for (std::size_t index = after(gap); entries_[index].record != vacant; index = after(index)) {
        if (((index - home_of(entries_[index].key)) & mask) >= ((index - gap) & mask)) {
            entries_[gap] = entries_[index];
            gap = index;
        }
    }
    entries_[gap].record = vacant;
    --count_;
}

void SlotMap::grow() {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
        if (entry.record != vacant) {
            entries_[index_of(entry.key)] = entry;
        }
    }
}

}  // namespace trowel
