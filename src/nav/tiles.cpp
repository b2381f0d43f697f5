#include "nav/tiles.hpp"

#include <algorithm>

namespace trowel {
namespace {

constexpr std::size_t most_tiles = 8192;
constexpr std::size_t most_kept_triangles = 2'000'000;
constexpr double work_a_tick = 200'000;
/// No more new tiles are queued past this, so that one which has changed never waits long.
constexpr std::size_t long_queue = 256;

}  // namespace

Tile& Tiles::fresh(const World& world, const TileKey& key) {
    if (queued_.erase(key) > 0 || is_being_baked(key) || !entries_.contains(key)) {
        if (is_being_baked(key)) {
            builder_.reset();
        }
        TileBuilder builder(grid_, bare_, world, key);
        std::optional<Tile> tile;
        while (!tile) {
            tile = builder.advance();
        }
        keep(key, std::move(*tile));
    }
    return *find_or_queue(key);
}

Tile* Tiles::find_or_queue(const TileKey& key) {
    const auto found = entries_.find(key);
    if (found != entries_.end()) {
        found->second.last_use = ++uses_;
        return &found->second.tile;
    }
    if (queued_.size() < long_queue && !is_being_baked(key)) {
        queue(key);
    }
    return nullptr;
}

std::size_t Tiles::mark(const Bounds& bounds) {
    const Bounds reach = bounds.grown(grid_.border());
    const TileKey low = grid_.tile_at(reach.low);
    const TileKey high = grid_.tile_at(reach.high);
    const auto is_in_rows = [&](const TileKey& key) { return key.second >= low.second && key.second <= high.second; };
    if (builder_ && builder_->key() >= low && builder_->key() <= high && is_in_rows(builder_->key())) {
        queue(builder_->key());
    }
    std::size_t looked_at = 0;
    for (auto entry = entries_.lower_bound(low); entry != entries_.end() && entry->first <= high; ++looked_at) {
        const auto [column, row] = entry->first;
        if (is_in_rows(entry->first)) {
            queue((entry++)->first);
        } else {
            entry = entries_.lower_bound({row < low.second ? column : column + 1, low.second});
        }
    }
    return looked_at;
}

void Tiles::bake_queued(const World& world, std::size_t most) {
    work_owed_ = std::max(work_owed_ - work_a_tick, 0.0);
    for (std::size_t baked = 0; baked < most && work_owed_ < work_a_tick && (builder_ || begin_next(world));) {
        const double earlier = builder_->work();
        std::optional<Tile> tile = builder_->advance();
        work_owed_ += builder_->work() - earlier;
        if (tile) {
            keep(builder_->key(), std::move(*tile));
            builder_.reset();
            ++baked;
        }
    }
}

bool Tiles::begin_next(const World& world) {
    for (; !order_.empty() && !builder_; order_.pop_front()) {
        if (queued_.erase(order_.front()) > 0) {
            builder_ = std::make_unique<TileBuilder>(grid_, bare_, world, order_.front());
            work_owed_ += builder_->work();
        }
    }
    return builder_ != nullptr;
}

void Tiles::trim() {
    while (entries_.size() > most_tiles || triangle_count_ > most_kept_triangles) {
        std::vector<std::uint64_t> uses(entries_.size());
        std::ranges::transform(entries_, uses.begin(), [](const auto& entry) { return entry.second.last_use; });
        const auto newest_dropped = uses.begin() + std::ssize(uses) / 4;
        std::ranges::nth_element(uses, newest_dropped);
        std::erase_if(entries_, [&](const auto& entry) {
            const bool is_dropped = entry.second.last_use <= *newest_dropped;
            triangle_count_ -= is_dropped ? entry.second.tile.surface.size() : 0;
            return is_dropped;
        });
    }
}

void Tiles::keep(const TileKey& key, Tile tile) {
    const auto [entry, is_new] = entries_.try_emplace(key);
    triangle_count_ = triangle_count_ - entry->second.tile.surface.size() + tile.surface.size();
    entry->second = {std::move(tile), ++uses_};
    rebakes_ += is_new ? 0 : 1;
    ++bakes_;
}

void Tiles::queue(const TileKey& key) {
    if (queued_.insert(key).second) {
        order_.push_back(key);
    }
}

}  // namespace trowel
