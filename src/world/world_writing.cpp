#include "base/huge_pages.hpp"
#include "geometry/preconditions.hpp"
#include "world/decay.hpp"
#include "world/group_paths.hpp"
#include "world/group_table.hpp"
#include "world/internals.hpp"
#include "world/soundness.hpp"
#include "world/support_table.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/world.hpp>

#include <utility>

namespace trowel {
namespace {

/// The pieces, and the objects whose traits are written. One may be named several times.
std::vector<ObjectId> objects_written_by(const Writes& writes, const ObjectWrites& objects) {
    std::vector<ObjectId> ids(objects.pieces.size());
    std::ranges::transform(objects.pieces, ids.begin(), &WriteRef<Piece>::id);
    for (const auto& write : writes.traits) {
        if (write.id.holder.kind == Holder::Kind::object) {
            ids.push_back(ObjectId{write.id.holder.id});
        }
    }
    return ids;
}

template <class Id, class Value>
void write_map(std::map<Id, Value>& records, const std::vector<Write<Id, Value>>& writes,
               std::vector<Change<Id, Value>>& changes) {
    for (const auto& [id, value] : writes) {
        const auto old = records.extract(id);
        const std::optional<Value> before = old ? std::optional(old.mapped()) : std::nullopt;
        if (value) {
            records.emplace(id, *value);
        }
        if (before != value) {
            changes.push_back({id, before, value});
        }
    }
}

}  // namespace

template <class Kind>
void World::note_change(ObjectId id, const Kind* before, const Kind* after) {
    const bool stays = before != nullptr && after != nullptr;
    const bool counts_alike =
        stays && before->placed_by == after->placed_by && quota_holder_of(*before) == quota_holder_of(*after);
    if (before != nullptr && !counts_alike) {
        --counts_by_placer_[before->placed_by];
        --counts_by_quota_[quota_holder_of(*before)];
    }
    if (after != nullptr && !counts_alike) {
        ++counts_by_placer_[after->placed_by];
        ++counts_by_quota_[quota_holder_of(*after)];
    }
    if (stays && has_same_groups(*before, *after)) {
        return;
    }
    for (const Kind* object : {before, after}) {
        if (object != nullptr) {
            for_each_group_of(*object, [&](GroupId group) { groups_->note_coming_or_going(id, group); });
        }
    }
}

template <class Table, class List, class Kind>
void World::write_objects(Table& table, const List& writes, std::vector<Change<ObjectId, Kind>>& changes) {
    if (writes.empty()) {
        return;
    }
    const std::size_t earlier = changes.size();
    // Only at first, or many small writes would each copy all the changes before them.
    reserve_in_huge_pages(changes, earlier == 0 ? writes.size() : 0);
    table.write(writes, changes);
    for (const auto& [id, before, after] : std::span(changes).subspan(earlier)) {
        note_change(id, pointer_to(before), pointer_to(after));
        if constexpr (std::same_as<Kind, Part>) {
            // It is where it has just been put, and no longer where it had got to.
            if (!motion_state_.parts.empty() && before && (!after || after->solid != before->solid)) {
                motion_state_.parts.erase(id);
            }
        }
    }
}

void World::set_up(Setting setting) {
    pieces_->set_grid(std::exchange(setting.grid, {}));
    setting_ = std::move(setting);
    if (!setting_.ground) {
        setting_.ground = std::make_shared<FlatGround>();
    }
    const std::vector<PieceKind>& palette = grid().palette;
    const bool has_support =
        std::ranges::any_of(palette, [](const PieceKind& kind) { return kind.support.has_value(); });
    support_ = has_support ? std::make_unique<SupportTable>() : nullptr;
    recompute_support();
    has_health_ = std::ranges::any_of(palette, [](const PieceKind& kind) { return kind.max_health > 0; });
    decay_ = std::ranges::any_of(palette, decays) ? std::make_unique<DecayQueue>() : nullptr;
    // Pieces may still have the wear of rules that the game has dropped.
    for (auto entry = traits_.begin(); has_health_ && entry != traits_.end(); ++entry) {
        if (entry->first.holder.kind == Holder::Kind::object && entry->first.name == decay_trait) {
            decay_ = decay_ ? std::move(decay_) : std::make_unique<DecayQueue>();
            decay_->add(*this, ObjectId{entry->first.holder.id});
        }
    }
}

void World::add_scenery(std::shared_ptr<const Obstacles> scenery) {
    added_scenery_.push_back(std::move(scenery));
    recompute_support();
}

void World::recompute_support() {
    if (support_) {
        support_->solve_all(*this);
    }
}

void World::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    require_argument(!feet || is_finite(*feet), "A character's feet must be finite");
    if (feet) {
        characters_.insert_or_assign(player, *feet);
    } else {
        characters_.erase(player);
    }
    character_list_->set(player, feet);
}

void World::set_characters(std::map<PlayerId, Vec3> feet) {
    characters_ = std::move(feet);
    *character_list_ = {};
    for (const auto& [player, its_feet] : characters_) {
        character_list_->set(player, its_feet);
    }
}

void World::write(const Writes& writes, Changes& changes) {
    write(writes, ObjectWrites(writes), changes);
}

void World::write(const Writes& writes, const ObjectWrites& objects, Changes& changes) {
    if (!decay_) {
        write_records(writes, objects, changes);
        return;
    }
    const std::vector<ObjectId> ids = objects_written_by(writes, objects);
    std::ranges::for_each(ids, [this](ObjectId id) { decay_->remove(*this, id); });
    write_records(writes, objects, changes);
    std::ranges::for_each(ids, [this](ObjectId id) { decay_->add(*this, id); });
}

void World::write_pieces(const ObjectWrites& objects, Changes& changes) {
    if (!support_ || objects.pieces.empty()) {
        write_objects(*pieces_, objects.pieces, changes.pieces);
        return;
    }
    SupportTable::PendingWrite pending = support_->before_write(*this, objects.pieces);
    write_objects(*pieces_, objects.pieces, changes.pieces);
    support_->after_write(*this, std::move(pending));
}

void World::write_records(const Writes& writes, const ObjectWrites& objects, Changes& changes) {
    const std::size_t earlier_players = changes.players.size();
    write_map(players_, writes.players, changes.players);
    for (const auto& [id, before, after] : std::span(changes.players).subspan(earlier_players)) {
        if (before && player_named(before->name) == id) {
            players_by_name_.erase(before->name);
        }
        if (after) {
            players_by_name_.insert_or_assign(after->name, id);
        }
    }
    write_objects(*parts_, objects.parts, changes.parts);
    write_pieces(objects, changes);
    groups_->flush_removals();
    for (const auto& [id, area] : writes.areas) {
        if (std::optional<Area> before = areas_->store(id, area); before != area) {
            changes.areas.push_back({id, std::move(before), area});
        }
    }
    write_map(traits_, writes.traits, changes.traits);
    write_map(blueprints_, writes.blueprints, changes.blueprints);

    const auto reserve_ids = [&](const auto& list) {
        for (const auto& write : list) {
            reserve_id(write.id);
        }
    };
    reserve_ids(objects.parts);
    reserve_ids(objects.pieces);
    reserve_ids(writes.areas);
}

void World::reserve_id(ObjectId id) {
    if (id >= next_id_ && id < first_provisional_id) {
        next_id_ = ObjectId{static_cast<std::uint64_t>(id) + 1};
    }
}

void WorldLoader::add(PlayerId id, Player player) {
    world_.players_by_name_.emplace(player.name, id);
    world_.players_.emplace(id, std::move(player));
}

void WorldLoader::add(ObjectId id, const Part& part) {
    require_sound(find_flaw(id, part));
    world_.parts_->load(id, part);
    world_.note_change<Part>(id, nullptr, &part);
    world_.reserve_id(id);
}

void WorldLoader::add(ObjectId id, const Piece& piece) {
    require_sound(find_flaw(id, piece));
    world_.pieces_->load(id, piece);
    world_.note_change<Piece>(id, nullptr, &piece);
    world_.reserve_id(id);
}

void WorldLoader::add(ObjectId id, const Area& area) {
    require_sound(find_flaw(id, area));
    world_.areas_->store(id, area);
    world_.reserve_id(id);
}

void WorldLoader::add(TraitKey key, Trait trait) {
    world_.traits_.emplace(std::move(key), std::move(trait));
}

void WorldLoader::add(std::string name, Blueprint blueprint) {
    world_.blueprints_.emplace(std::move(name), std::move(blueprint));
}

World WorldLoader::finish(ObjectId last_id) && {
    world_.reserve_id(last_id);
    world_.groups_->flush_removals();
    world_.parts_->rebuild_tree();
    world_.pieces_->rebuild_tree();
    return std::move(world_);
}

}  // namespace trowel
