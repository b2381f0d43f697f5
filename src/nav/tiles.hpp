#pragma once

#include "nav/oven.hpp"

#include <deque>
#include <set>

namespace trowel {

/// The tiles that have been needed lately, and the queue of those that are to be baked.
class Tiles {
public:
    explicit Tiles(const Physique& physique) : oven_(physique) {}

    [[nodiscard]] const Oven& oven() const { return oven_; }

    /// Right for the world as it is. The address holds until the next `trim`.
    [[nodiscard]] Tile& fresh(const World& world, const TileKey& key);
    /// As last baked. If it never was, it is queued and this is null.
    [[nodiscard]] Tile* find_or_queue(const TileKey& key);
    /// Queues the tiles, among those that it has, which something within the bounds could shape.
    void mark(const Bounds& bounds);
    /// For one tick. It bakes fewer while it makes up for a crowded one.
    void bake_queued(const World& world, std::size_t most);
    /// Lets go of those that have been needed least lately, if it has too many.
    void trim();

    [[nodiscard]] std::size_t count() const { return entries_.size(); }
    [[nodiscard]] std::size_t queued_count() const { return queued_.size(); }
    [[nodiscard]] std::uint64_t bakes() const { return bakes_; }
    [[nodiscard]] std::uint64_t rebakes() const { return rebakes_; }

private:
    struct Entry {
        Tile tile;
        std::uint64_t last_use = 0;
    };

    void bake(const World& world, const TileKey& key);
    void queue(const TileKey& key);

    Oven oven_;
    std::map<TileKey, Entry> entries_;
    std::set<TileKey> queued_;
    std::deque<TileKey> order_;  ///< It may name tiles that have been baked out of turn.
    double work_owed_ = 0;
    std::uint64_t uses_ = 0;
    std::uint64_t bakes_ = 0;
    std::uint64_t rebakes_ = 0;
};

}  // namespace trowel
