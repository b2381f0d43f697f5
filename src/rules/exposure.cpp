#include "rules/exposure.hpp"

#include "base/existing.hpp"
#include "geometry/region_search.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/edit.hpp>

namespace trowel {
namespace {

using HealthChange = Change<TraitKey, Trait>;

bool is_private(const Area& area) {
    return area.access == Access::reserved;
}

bool is_exposed(const World& world, ObjectId id) {
    const PieceKind* kind = kind_of_piece(world, id);
    return kind != nullptr && decays(*kind) && world.stands(id) &&
           std::ranges::none_of(site_of(world, existing(world.object(id))).areas, is_private, &AreaEntry::area);
}

/// As far as it shelters pieces.
std::optional<Area> as_shelter(std::optional<Area> area) {
    if (!area || !is_private(*area)) {
        return std::nullopt;
    }
    area->owner = PlayerId::none;
    area->guests.clear();
    area->team = TeamId::none;
    return area;
}

void add_decaying_pieces_near(const World& world, const Area& area, std::vector<ObjectId>& ids) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    // A piece is in an area by its cells, which its collider need not fill.
    const Bounds outline = area.outline().grown(max_form_side * world.lattice().cell_size);
    const Vec3 height = up * (2 * max_coordinate);
    for_each_item_meeting({outline.low - height, outline.high + height}, pieces.tree(), [&](std::uint32_t row) {
        if (const PieceKind* kind = pieces.kind_at(row); kind != nullptr && decays(*kind)) {
            ids.push_back(pieces.id_at(row));
        }
        return true;
    });
}

/// The change of a piece's health in a step, counted from after its wear. Nothing if only the wear changed it.
std::optional<HealthChange> health_after_wear(const World& world, std::span<const ChangeRef<Piece>> pieces,
                                              std::span<const HealthChange> traits, const HealthChange& start,
                                              std::uint64_t clock) {
    const TraitKey key{start.id.holder, health_trait};
    const ObjectId id{key.holder.id};
    const auto piece = std::ranges::lower_bound(pieces, id, {}, &ChangeRef<Piece>::id);
    const bool was_edited = piece != pieces.end() && piece->id == id && piece->before != nullptr;
    const PieceKind* kind = was_edited ? world.grid().kind_named(piece->before->name) : kind_of_piece(world, id);
    const auto found = std::ranges::lower_bound(traits, key, {}, &HealthChange::id);
    const bool is_in_step = found != traits.end() && found->id == key;
    const Trait* written = WorldInternals::written_trait(world, key);
    const std::optional<Trait> now = written != nullptr ? std::optional(*written) : std::nullopt;
    HealthChange change = is_in_step ? *found : HealthChange{key, now, now};

    const std::optional<Wear> began = Wear::in(start.before ? &*start.before : nullptr);
    if (const std::int64_t wear = kind != nullptr && began ? began->loss(clock) : 0; wear > 0) {
        change.before = change.before.value_or(Trait{kind->max_health});
        if (auto* health = std::get_if<std::int64_t>(&change.before->value)) {
            *health = std::max<std::int64_t>(*health - wear, 0);
        }
    }
    const bool is_same =
        change.before == change.after || (change.before && change.after && change.before->value == change.after->value);
    return is_same ? std::nullopt : std::optional(std::move(change));
}

}  // namespace

Writes exposure_writes(const World& world, std::span<const ObjectId> pieces) {
    Writes writes;
    for (const ObjectId id : pieces) {
        const TraitKey start{Holder::of(id), decay_trait};
        const TraitKey health{Holder::of(id), health_trait};
        const std::optional<Wear> wear = decay_of(world, id);
        const std::optional<Wear> wanted =
            is_exposed(world, id) ? std::optional(Wear::from_now(world, *kind_of_piece(world, id))) : std::nullopt;
        if (wear && wanted ? wear->amount == wanted->amount && wear->period == wanted->period : !wear && !wanted) {
            continue;
        }
        if (wear_of(world, health) > 0) {
            // Only the clock wears a piece out, and no change of rules does.
            const std::int64_t left = std::max<std::int64_t>(world.number(health), 1);
            writes.traits.push_back({health, Trait{left, audience_of(world, health.holder)}});
        }
        writes.traits.push_back({start, wanted ? std::optional(Trait{wanted->text()}) : std::nullopt});
    }
    return writes;
}

void follow_exposure(Transaction& transaction, WorkMeter& meter) {
    const World& world = transaction.world();
    const Changes& changes = WorldInternals::changes_of(transaction);
    std::vector<ObjectId> ids;
    for (const auto& change : changes.pieces) {
        if (change.after) {
            ids.push_back(change.id);
        }
    }
    for (const auto& change : changes.areas) {
        const std::array shelters{as_shelter(change.before), as_shelter(change.after)};
        for (const std::optional<Area>& shelter : shelters) {
            if (shelter && shelters[0] != shelters[1]) {
                add_decaying_pieces_near(world, *shelter, ids);
            }
        }
    }
    sort_and_drop_repeats(ids);
    constexpr std::uint64_t steps_of_piece = 64;
    meter.add_unlimited(steps_of_piece * ids.size());
    if (const Writes writes = exposure_writes(world, ids); !writes.traits.empty()) {
        WorldInternals::write_unchecked(transaction, writes);
    }
}

void count_wear_into_step(const World& world, std::span<const ChangeRef<Piece>> pieces,
                          std::vector<HealthChange>& traits, std::uint64_t clock) {
    std::vector<HealthChange> healths;
    std::vector<Holder> holders;
    for (const HealthChange& change : traits) {
        if (change.id.holder.kind == Holder::Kind::object && change.id.name == decay_trait) {
            holders.push_back(change.id.holder);
            if (std::optional<HealthChange> health = health_after_wear(world, pieces, traits, change, clock)) {
                healths.push_back(std::move(*health));
            }
        }
    }
    std::erase_if(traits, [&](const HealthChange& change) {
        return std::ranges::binary_search(holders, change.id.holder) &&
               (change.id.name == decay_trait || change.id.name == health_trait);
    });
    const auto first_health = traits.insert(traits.end(), healths.begin(), healths.end());
    std::ranges::inplace_merge(traits, first_health, {}, &HealthChange::id);
}

}  // namespace trowel
