#include "net/room/interest.hpp"

#include <trowel/world/part.hpp>

#include <algorithm>
#include <functional>

namespace trowel {
namespace {

constexpr int focus_tiles = 8;
constexpr int hand_tiles = focus_tiles / 2;
/// Some three times what it holds when complete. A page that keeps jumping about must not gather the whole world.
constexpr std::size_t most_tiles = 900;

}  // namespace

Interest::Interest(double radius) : tile_size_(radius / focus_tiles) {}

double Interest::radius() const {
    return tile_size_ * focus_tiles;
}

Interest::Tile Interest::tile_at(const Vec3& point) const {
    // A piece may stand far beyond any focus.
    const Vec3 tile = glm::floor(glm::clamp(point, -100 * max_coordinate, 100 * max_coordinate) / tile_size_);
    return {static_cast<int>(tile.x), static_cast<int>(tile.z)};
}

Bounds Interest::column_of(const Tile& tile) const {
    const Vec3 corner = Vec3{tile.x, 0, tile.z} * tile_size_;
    const Vec3 margin{touch_tolerance, 1e4 * max_coordinate, touch_tolerance};
    return {corner - margin, corner + Vec3{tile_size_, 0, tile_size_} + margin};
}

/// From anywhere in the tiles of the focus and the hand.
bool Interest::is_in_range(const Tile& tile, int margin) const {
    const auto is_within = [&](const Vec3& point, std::int64_t tiles) {
        const Tile center = tile_at(point);
        const std::int64_t x = std::max(std::abs(tile.x - center.x) - 1, 0);
        const std::int64_t z = std::max(std::abs(tile.z - center.z) - 1, 0);
        return x * x + z * z < tiles * tiles;
    };
    return is_within(focus_, focus_tiles + margin) || (hand_ && is_within(*hand_, hand_tiles + margin));
}

void Interest::follow(const Vec3& focus, const std::optional<Vec3>& hand) {
    has_plan_ = has_plan_ && tile_at(focus) == tile_at(focus_) &&
                tile_at(hand.value_or(focus)) == tile_at(hand_.value_or(focus_));
    focus_ = focus;
    hand_ = hand;
}

void Interest::plan() {
    has_plan_ = true;
    std::vector<std::pair<double, Tile>> missing;
    for (const Tile& center : {tile_at(focus_), tile_at(hand_.value_or(focus_))}) {
        for (int x = center.x - focus_tiles; x <= center.x + focus_tiles; ++x) {
            for (Tile tile{x, center.z - focus_tiles}; tile.z <= center.z + focus_tiles; ++tile.z) {
                if (!std::ranges::binary_search(covered_, tile) && is_in_range(tile, 0)) {
                    const Bounds column = column_of(tile);
                    const auto gap_to = [&](const Vec3& point) {
                        return glm::distance(point, glm::clamp(point, column.low, column.high));
                    };
                    missing.emplace_back(std::min(gap_to(focus_), gap_to(hand_.value_or(focus_))), tile);
                }
            }
        }
    }
    std::ranges::sort(missing, std::greater());
    missing.erase(std::ranges::unique(missing).begin(), missing.end());
    missing_.resize(missing.size());
    std::ranges::transform(missing, missing_.begin(), &std::pair<double, Tile>::second);
    spare_ = covered_;
    std::erase_if(spare_, [&](const Tile& tile) { return is_in_range(tile, 1); });
}

std::optional<Bounds> Interest::step() {
    if (!has_plan_) {
        plan();
    }
    const bool lets_go = !spare_.empty() && (missing_.empty() || covered_.size() >= most_tiles);
    std::vector<Tile>& due = lets_go ? spare_ : missing_;
    if (due.empty()) {
        return std::nullopt;
    }
    const Tile tile = due.back();
    due.pop_back();
    const auto place = std::ranges::lower_bound(covered_, tile);
    if (lets_go) {
        covered_.erase(place);
    } else {
        covered_.insert(place, tile);
        rect_.include(column_of(tile));
    }
    if (lets_go && spare_.empty()) {
        rect_ = {};
        std::ranges::for_each(covered_, [&](const Tile& kept) { rect_.include(column_of(kept)); });
    }
    return column_of(tile);
}

bool Interest::covers(const Bounds& bounds) const {
    const Tile low = tile_at(bounds.low);
    const Tile high = tile_at(bounds.high);
    for (auto tile = std::ranges::lower_bound(covered_, low); tile != covered_.end() && *tile <= high; ++tile) {
        if (tile->z >= low.z && tile->z <= high.z) {
            return true;
        }
    }
    return false;
}

bool Interest::contains(const Bounds& bounds) const {
    const Tile low = tile_at(bounds.low);
    const Tile high = tile_at(bounds.high);
    for (int x = low.x; x <= high.x; ++x) {
        for (int z = low.z; z <= high.z; ++z) {
            if (!std::ranges::binary_search(covered_, Tile{x, z})) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace trowel
