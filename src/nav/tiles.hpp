#pragma once

#include "nav/tile_builder.hpp"

#include <deque>
#include <set>

namespace trowel {

/// The tiles that have been needed lately, and the queue of those that are to be baked.
class Tiles {
public:
    explicit Tiles(const CharacterSettings& character_settings) : grid_(character_settings) {}

    [[nodiscard]] const TileGrid& grid() const { return grid_; }

    /// Right for the world as it is. The address holds until the next `trim`.
    [[nodiscard]] Tile& fresh(const World& world, const TileKey& key);
    /// As last baked. If it never was, it is queued and this is null.
    [[nodiscard]] Tile* find_or_queue(const TileKey& key);
    /// Queues the tiles, among those that it has, which something within the bounds could shape. Answers how many it
    /// has looked at.
    std::size_t mark(const Bounds& bounds);
    /// For one tick. A crowded tile takes several.
    void bake_queued(const World& world, std::size_t most);
    /// Lets go of those that have been needed least lately, if it has too many.
    void trim();

    [[nodiscard]] bool empty() const { return entries_.empty() && !builder_; }
    [[nodiscard]] std::size_t count() const { return entries_.size(); }
    [[nodiscard]] std::size_t queued_count() const { return queued_.size() + (builder_ ? 1 : 0); }
    [[nodiscard]] std::uint64_t bakes() const { return bakes_; }
    [[nodiscard]] std::uint64_t rebakes() const { return rebakes_; }

private:
    struct Entry {
        Tile tile;
        std::uint64_t last_use = 0;
    };

    [[nodiscard]] bool is_being_baked(const TileKey& key) const { return builder_ && builder_->key() == key; }
    /// False if none is queued.
    bool begin_next(const World& world);
    void keep(const TileKey& key, Tile tile);
    void queue(const TileKey& key);

    TileGrid grid_;
    TileBuilder::BareMesh bare_;
    std::unique_ptr<TileBuilder> builder_;  ///< Of the tile that is under way, which is not among the queued.
    std::map<TileKey, Entry> entries_;
    std::set<TileKey> queued_;
    std::deque<TileKey> order_;  ///< It may name tiles that have been baked out of turn.
    double work_owed_ = 0;
    std::size_t triangle_count_ = 0;  ///< Of all their surfaces, which is a measure of their memory.
    std::uint64_t uses_ = 0;
    std::uint64_t bakes_ = 0;
    std::uint64_t rebakes_ = 0;
};

}  // namespace trowel
