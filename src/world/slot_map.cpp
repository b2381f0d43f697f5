#include "world/slot_map.hpp"

#include <bit>
#include <utility>

namespace trowel {
namespace {

constexpr unsigned block_bits = 4;

std::uint64_t block_of(const Slot& slot) {
    static_assert(furthest_cell.x < (1 << 23) && furthest_cell.y < (1 << 23));
    const glm::vec<3, std::uint64_t> block = (glm::uvec3(slot.cell) >> block_bits) & 0x1FFFFFU;
    return (block.x << 42U) | (block.y << 21U) | block.z;
}

std::uint16_t key_within_block(const Slot& slot) {
    const glm::uvec3 cell = glm::uvec3(slot.cell) % (1U << block_bits);
    const unsigned index = (((cell.x << block_bits) | cell.y) << block_bits) | cell.z;
    return static_cast<std::uint16_t>((index << 2U) | static_cast<unsigned>(slot.side));
}

}  // namespace

std::optional<std::uint32_t> SlotMap::find(const Slot& slot) const {
    const auto block = blocks_.find(block_of(slot));
    return block != blocks_.end() ? block->second.find(key_within_block(slot)) : std::nullopt;
}

bool SlotMap::add(const Slot& slot, std::uint32_t record) {
    return blocks_[block_of(slot)].add(key_within_block(slot), record);
}

void SlotMap::erase(const Slot& slot, std::uint32_t record) {
    const auto block = blocks_.find(block_of(slot));
    if (block == blocks_.end() || block->second.find(key_within_block(slot)) != record) {
        return;
    }
    block->second.erase(key_within_block(slot));
    if (block->second.empty()) {
        blocks_.erase(block);
    }
}

std::size_t SlotMap::Block::home_of(Key key) const {
    const std::uint32_t mixed = key * 0x9E3779B1U;
    return static_cast<std::size_t>((std::uint64_t{mixed} * entries_.size()) >> 32U);
}

std::size_t SlotMap::Block::index_of(Key key) const {
    std::size_t index = home_of(key);
    while (entries_[index].key != vacant && entries_[index].key != key) {
        index = after(index);
    }
    return index;
}

std::optional<std::uint32_t> SlotMap::Block::find(Key key) const {
    const Entry& entry = entries_[index_of(key)];
    return entry.key == vacant ? std::nullopt : std::optional(std::bit_cast<std::uint32_t>(entry.record));
}

bool SlotMap::Block::add(Key key, std::uint32_t record) {
    if (4 * (count_ + 1) > 3 * entries_.size()) {
        grow();
    }
    Entry& entry = entries_[index_of(key)];
    if (entry.key != vacant) {
        return false;
    }
    entry = {key, std::bit_cast<std::array<std::uint16_t, 2>>(record)};
    ++count_;
    return true;
}

void SlotMap::Block::erase(Key key) {
    // Each later entry that had to probe past the gap moves back into it, so there are no tombstones.
    const std::size_t mask = entries_.size() - 1;
    std::size_t gap = index_of(key);
    for (std::size_t index = after(gap); entries_[index].key != vacant; index = after(index)) {
        if (((index - home_of(entries_[index].key)) & mask) >= ((index - gap) & mask)) {
            entries_[gap] = entries_[index];
            gap = index;
        }
    }
    entries_[gap].key = vacant;
    --count_;
}

void SlotMap::Block::grow() {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
        if (entry.key != vacant) {
            entries_[index_of(entry.key)] = entry;
        }
    }
}

}  // namespace trowel
