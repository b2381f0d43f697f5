#pragma once

#include "world/area_table.hpp"
#include "world/part_table.hpp"
#include "world/piece_table.hpp"

#include <trowel/world/transaction.hpp>

namespace trowel {

/// Whose limit on objects this counts against: the player whose storage holds it, or else whoever placed it.
[[nodiscard]] inline PlayerId quota_holder_of(const Piece& piece) {
    const PlayerId keeper = piece.storage.value_or(PlayerId::none);
    return keeper != PlayerId::none ? keeper : piece.placed_by;
}

[[nodiscard]] inline PlayerId quota_holder_of(const Part& part) {
    return part.placed_by;
}

/// What the library's other layers need of a world, and games are not promised.
struct WorldInternals {
    [[nodiscard]] static const PartTable& parts(const World& world) { return *world.parts_; }
    [[nodiscard]] static const PieceTable& pieces(const World& world) { return *world.pieces_; }
    [[nodiscard]] static const AreaTable& areas(const World& world) { return *world.areas_; }
    [[nodiscard]] static std::array<const ObjectTable*, 2> tables(const World& world) { return world.tables(); }

    /// Calls `visit` with the ground, and then with each set of scenery.
    template <class Visit>
    static void for_each_land(const World& world, Visit visit) {
        visit(world.ground());
        world.for_each_scenery(visit);
    }

    /// How many objects count against the player's limit.
    [[nodiscard]] static std::size_t quota_used_by(const World& world, PlayerId player) {
        const auto found = world.counts_by_quota_.find(player);
        return found == world.counts_by_quota_.end() ? 0 : found->second;
    }

    /// The players who ask from a page, and so have no reach without a character.
    [[nodiscard]] static const std::set<PlayerId>& connected(const World& world) { return world.connected_; }
    [[nodiscard]] static std::set<PlayerId>& connected(World& world) { return world.connected_; }

    /// For writes that the pipeline has judged, or that a room has sent.
    static void write_unchecked(Transaction& transaction, const Writes& writes) { transaction.write_unchecked(writes); }

    static Changes commit_unchecked(World& world, const Writes& writes) {
        Transaction transaction(world);
        transaction.write_unchecked(writes);
        return transaction.commit();
    }

    /// While hooks have a transaction, it cannot be committed, and takes only ids that a file can hold.
    static void lend_to_hooks(Transaction& transaction, bool is_lent) { transaction.is_lent_ = is_lent; }
};

}  // namespace trowel
