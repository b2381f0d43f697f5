#include "world/area_table.hpp"
#include "world/group_table.hpp"
#include "world/part_table.hpp"
#include "world/piece_table.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/world.hpp>

#include <utility>

namespace trowel {
namespace {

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

template <class Table, class Value>
void write_objects(Table& table, const std::vector<Write<ObjectId, Value>>& writes,
                   std::vector<Change<ObjectId, Value>>& changes, std::map<PlayerId, std::size_t>& counts_by_placer,
                   GroupTable& groups) {
    if (writes.empty()) {
        return;
    }
    const std::size_t earlier = changes.size();
    // Only at first, or many small writes would each copy all the changes before them.
    changes.reserve(earlier == 0 ? writes.size() : 0);
    table.write(writes, changes);
    for (const auto& change : std::span(changes).subspan(earlier)) {
        if (change.before) {
            --counts_by_placer[change.before->placed_by];
        }
        if (change.after) {
            ++counts_by_placer[change.after->placed_by];
        }
        groups.note_move(change.id, change.before ? change.before->group : GroupId::none,
                         change.after ? change.after->group : GroupId::none);
    }
}

}  // namespace

void World::set_up(Setting setting) {
    pieces_->set_grid(std::exchange(setting.grid, {}));
    setting_ = std::move(setting);
    if (!setting_.ground) {
        setting_.ground = std::make_shared<FlatGround>();
    }
}

void World::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    if (feet) {
        characters_.insert_or_assign(player, *feet);
    } else {
        characters_.erase(player);
    }
}

void World::write(const Writes& writes, Changes& changes) {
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
    const std::size_t earlier_parts = changes.parts.size();
    write_objects(*parts_, writes.parts, changes.parts, counts_by_placer_, *groups_);
    for (const auto& [id, before, after] : std::span(changes.parts).subspan(earlier_parts)) {
        // It is where it has just been put, and no longer where it had got to.
        if (before && (!after || after->solid != before->solid)) {
            stir_.parts.erase(id);
        }
    }
    write_objects(*pieces_, writes.pieces, changes.pieces, counts_by_placer_, *groups_);
    groups_->settle();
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
    reserve_ids(writes.parts);
    reserve_ids(writes.pieces);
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
    world_.parts_->store(id, part);
    ++world_.counts_by_placer_[part.placed_by];
    world_.groups_->note_move(id, GroupId::none, part.group);
    world_.reserve_id(id);
}

void WorldLoader::add(ObjectId id, const Piece& piece) {
    world_.pieces_->load(id, piece);
    ++world_.counts_by_placer_[piece.placed_by];
    world_.groups_->note_move(id, GroupId::none, piece.group);
    world_.reserve_id(id);
}

void WorldLoader::add(ObjectId id, const Area& area) {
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
    world_.groups_->settle();
    world_.parts_->rebuild_tree();
    world_.pieces_->rebuild_tree();
    return std::move(world_);
}

}  // namespace trowel
