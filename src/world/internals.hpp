#pragma once

#include "world/area_table.hpp"
#include "world/character_list.hpp"
#include "world/decay.hpp"
#include "world/group_table.hpp"
#include "world/part_table.hpp"
#include "world/piece_table.hpp"
#include "world/support_table.hpp"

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
    [[nodiscard]] static const CharacterList& characters(const World& world) { return *world.character_list_; }
    /// Null in a game that has no support.
    [[nodiscard]] static const SupportTable* support(const World& world) { return world.support_.get(); }
    [[nodiscard]] static SupportTable* support(World& world) { return world.support_.get(); }
    /// Null in a game that has no decay.
    [[nodiscard]] static const DecayQueue* decay(const World& world) { return world.decay_.get(); }
    [[nodiscard]] static bool has_health(const World& world) { return world.has_health_; }
    [[nodiscard]] static const auto& added_scenery(const World& world) { return world.added_scenery_; }

    [[nodiscard]] static bool has_loaded(const WorldLoader& loader, ObjectId object) {
        return loader.world_.parts_->row_of(object) || loader.world_.pieces_->row_of(object);
    }

    /// Null unless it has been written.
    [[nodiscard]] static const Trait* written_trait(const World& world, const TraitKey& key) {
        const auto found = world.traits_.find(key);
        return found != world.traits_.end() ? &found->second : nullptr;
    }
    [[nodiscard]] static std::size_t attachment_bytes_of(const World& world, ObjectId id) {
        return world.parts_->attachment_bytes_of(id) + world.pieces_->attachment_bytes_of(id);
    }
    [[nodiscard]] static bool has_object_traits(const World& world) {
        const auto first = world.traits_.lower_bound({Holder::of(ObjectId::none)});
        return first != world.traits_.end() && first->first.holder.kind == Holder::Kind::object;
    }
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

    /// The players who have a page, and so have no reach without a character.
    [[nodiscard]] static const std::set<PlayerId>& connected(const World& world) { return world.connected_; }
    [[nodiscard]] static std::set<PlayerId>& connected(World& world) { return world.connected_; }

    /// Even those that the game no longer has.
    [[nodiscard]] static std::set<TeamId> teams_with_traits(const World& world) {
        std::set<TeamId> teams;
        // Teams are the last kind of holder.
        for (auto entry = world.traits_.lower_bound({Holder::of(TeamId::none)}); entry != world.traits_.end();
             ++entry) {
            teams.insert(static_cast<TeamId>(entry->first.holder.id));
        }
        return teams;
    }

    /// For writes that the pipeline has judged, or that a room has sent.
    static void write_unchecked(Transaction& transaction, const Writes& writes) { transaction.write_unchecked(writes); }
    static void write_unchecked(Transaction& transaction, const Writes& writes, const ObjectWrites& objects) {
        transaction.world_.write(writes, objects, transaction.changes_);
    }

    static Changes commit_unchecked(World& world, const Writes& writes) {
        Transaction transaction(world);
        transaction.write_unchecked(writes);
        return transaction.commit();
    }

    /// Commits an inner transaction into an outer one, which can still take it back.
    static void merge(Transaction& outer, Transaction& inner) { outer.changes_.append(inner.commit()); }

    [[nodiscard]] static const Changes& changes_of(const Transaction& transaction) { return transaction.changes_; }

    /// Keeps ids back for objects that are yet to be written, or gives them up again.
    static void set_next_id(World& world, ObjectId id) { world.next_id_ = id; }

    /// Keeps this group's id, and all lower ones, from being given out.
    static void reserve_group(World& world, GroupId group) { world.groups_->reserve(group); }
    /// While hooks have a transaction, it cannot be committed, and takes only ids that a file can hold.
    static void lend_to_hooks(Transaction& transaction, bool is_lent) { transaction.is_lent_ = is_lent; }
};

}  // namespace trowel
