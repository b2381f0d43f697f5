#include "world/part_table.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/world.hpp>

#include <algorithm>

namespace trowel {

World::World() : parts_(std::make_unique<PartTable>()), scenery_{std::make_shared<FlatGround>()} {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

std::size_t World::part_count() const {
    return parts_->size();
}

bool World::contains(ObjectId id) const {
    return parts_->slot_of(id).has_value();
}

std::optional<Part> World::part(ObjectId id) const {
    return parts_->find(id);
}

std::optional<Solid> World::solid(ObjectId id) const {
    const auto slot = parts_->slot_of(id);
    return slot ? std::optional(parts_->solid(*slot)) : std::nullopt;
}

std::vector<ObjectId> World::part_ids() const {
    std::vector<ObjectId> ids = parts_->ids();
    std::ranges::sort(ids);
    return ids;
}

std::vector<ObjectId> World::parts_centered_in(std::span<const HalfSpace> region) const {
    const auto holds = [&](const Vec3& point) {
        return std::ranges::all_of(region,
                                   [&](const HalfSpace& side) { return glm::dot(side.normal, point) <= side.offset; });
    };
    std::vector<ObjectId> ids;
    for (const std::uint32_t slot : items_within(region, parts_->tree())) {
        if (holds(parts_->solid(slot).position)) {
            ids.push_back(parts_->id_at(slot));
        }
    }
    // The tree's order depends on its history, which differs between the room and a page.
    std::ranges::sort(ids);
    return ids;
}

std::optional<Cluster> World::cluster(std::span<const ObjectId> ids) const {
    std::vector<Solid> solids;
    solids.reserve(ids.size());
    for (const ObjectId id : ids) {
        const auto slot = parts_->slot_of(id);
        if (!slot) {
            return std::nullopt;
        }
        solids.push_back(parts_->solid(*slot));
    }
    return solids.empty() ? std::nullopt : std::optional(Cluster(std::move(solids)));
}

PlayerId World::player_named(std::string_view name) const {
    const auto found = std::ranges::find_if(players_, [&](const auto& entry) { return entry.second.name == name; });
    return found == players_.end() ? PlayerId::none : found->first;
}

void World::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    if (feet) {
        characters_.insert_or_assign(player, *feet);
    } else {
        characters_.erase(player);
    }
}

void World::write(const Writes& writes, Changes& changes) {
    for (const auto& [id, player] : writes.players) {
        const auto old = players_.extract(id);
        const std::optional<Player> before = old ? std::optional(old.mapped()) : std::nullopt;
        if (player) {
            players_.emplace(id, *player);
        }
        if (before != player) {
            changes.players.push_back({id, before, player});
        }
    }
    parts_->write(writes.parts, changes.parts);
    for (const auto& write : writes.parts) {
        reserve_id(write.id);
    }
}

void World::reserve_id(ObjectId id) {
    if (id >= next_id_ && id < first_provisional_id) {
        next_id_ = ObjectId{static_cast<std::uint64_t>(id) + 1};
    }
}

void WorldLoader::add(PlayerId id, Player player) {
    world_.players_.insert_or_assign(id, std::move(player));
}

void WorldLoader::add(ObjectId id, const Part& part) {
    world_.parts_->store(id, part);
    world_.reserve_id(id);
}

World WorldLoader::finish(ObjectId last_id) && {
    world_.reserve_id(last_id);
    world_.parts_->rebuild_tree();
    return std::move(world_);
}

}  // namespace trowel
