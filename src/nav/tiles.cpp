#include "nav/tiles.hpp"

#include <algorithm>

namespace trowel {
namespace {

constexpr std::size_t most_tiles = 8192;
constexpr double work_a_tick = 200'000;
/// No more new tiles are queued past this, so that one which has changed never waits long.
constexpr std::size_t long_queue = 256;

}  // namespace

Tile& Tiles::fresh(const World& world, const TileKey& key) {
    if (queued_.contains(key) || !entries_.contains(key)) {
        bake(world, key);
    }
    return *find_or_queue(key);
}

Tile* Tiles::find_or_queue(const TileKey& key) {
    const auto found = entries_.find(key);
    if (found != entries_.end()) {
        found->second.last_use = ++uses_;
        return &found->second.tile;
    }
    if (queued_.size() < long_queue) {
        queue(key);
    }
    return nullptr;
}

void Tiles::mark(const Bounds& bounds) {
    const Bounds reach = bounds.grown(oven_.border());
    const TileKey low = oven_.tile_at(reach.low);
    const TileKey high = oven_.tile_at(reach.high);
    for (auto entry = entries_.lower_bound(low); entry != entries_.end() && entry->first <= high;) {
        const auto [column, row] = entry->first;
        if (row >= low.second && row <= high.second) {
            queue((entry++)->first);
        } else {
            entry = entries_.lower_bound({row < low.second ? column : column + 1, low.second});
        }
    }
}

void Tiles::bake_queued(const World& world, std::size_t most) {
    work_owed_ = std::max(work_owed_ - work_a_tick, 0.0);
    for (std::size_t baked = 0; baked < most && work_owed_ < work_a_tick && !order_.empty(); order_.pop_front()) {
        if (queued_.contains(order_.front())) {
            bake(world, order_.front());
            work_owed_ += entries_.at(order_.front()).tile.work;
            ++baked;
        }
    }
}

void Tiles::trim() {
    if (entries_.size() > most_tiles) {
        std::vector<std::uint64_t> uses(entries_.size());
        std::ranges::transform(entries_, uses.begin(), [](const auto& entry) { return entry.second.last_use; });
        const auto oldest_kept = uses.end() - most_tiles * 3 / 4;
        std::ranges::nth_element(uses, oldest_kept);
        std::erase_if(entries_, [&](const auto& entry) { return entry.second.last_use < *oldest_kept; });
    }
}

void Tiles::bake(const World& world, const TileKey& key) {
    const bool is_new = entries_.insert_or_assign(key, Entry{oven_.bake(world, key), ++uses_}).second;
    rebakes_ += is_new ? 0 : 1;
    ++bakes_;
    queued_.erase(key);
}

void Tiles::queue(const TileKey& key) {
    if (queued_.insert(key).second) {
        order_.push_back(key);
    }
}

}  // namespace trowel
