#include "world/area_table.hpp"
#include "world/character_list.hpp"
#include "world/decay.hpp"
#include "world/group_table.hpp"
#include "world/id_lists.hpp"
#include "world/part_table.hpp"
#include "world/piece_table.hpp"
#include "world/support_table.hpp"
#include "world/trait_writes.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/world.hpp>

#include <algorithm>

// What a world answers. world_writing.cpp has what changes it.
namespace trowel {

World::World()
    : setting_{.ground = std::make_shared<FlatGround>()},
      parts_(std::make_unique<PartTable>()),
      pieces_(std::make_unique<PieceTable>()),
      areas_(std::make_unique<AreaTable>()),
      groups_(std::make_unique<GroupTable>()),
      character_list_(std::make_unique<CharacterList>()) {}

World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

std::array<const ObjectTable*, 2> World::tables() const {
    return {parts_.get(), pieces_.get()};
}

const Grid& World::grid() const {
    return pieces_->grid();
}

bool World::meets_scenery(const Solid& solid) const {
    std::optional<Cluster> cluster;
    bool meets = false;
    for_each_scenery([&](const Obstacles& scenery) {
        if (!cluster) {
            cluster.emplace(std::vector{solid});
        }
        meets = meets || scenery.distance_to_leave(*cluster, Vec3{0}, up).has_value();
    });
    return meets;
}

Surfaces World::land_near(const Bounds& bounds) const {
    Surfaces surfaces;
    ground().add_surfaces(bounds, surfaces);
    for_each_scenery([&](const Obstacles& scenery) { scenery.add_surfaces(bounds, surfaces); });
    return surfaces;
}

std::size_t World::count_placed_by(PlayerId player) const {
    const auto found = counts_by_placer_.find(player);
    return found == counts_by_placer_.end() ? 0 : found->second;
}

bool World::contains(ObjectId id) const {
    return parts_->row_of(id) || pieces_->row_of(id);
}

bool World::stands(ObjectId id) const {
    return std::ranges::any_of(tables(), [&](const ObjectTable* table) {
        const auto row = table->row_of(id);
        return row && table->solid_count(*row) > 0;
    });
}

std::optional<Object> World::object(ObjectId id) const {
    std::optional<Object> object;
    if (const auto row = parts_->row_of(id)) {
        parts_->unpack(*row, std::get<Part>(object.emplace()));
    } else if (std::optional<Piece> found = piece(id)) {
        object = std::move(*found);
    }
    return object;
}

std::optional<Object> World::object_now(ObjectId id) const {
    const auto moving = motion_state_.parts.find(id);
    std::optional<Part> found = moving != motion_state_.parts.end() ? part(id) : std::nullopt;
    if (!found || found->anchored) {
        return object(id);
    }
    found->solid = found->solid.at(moving->second);
    return std::move(*found);
}

std::vector<Solid> World::solids_of(const Object& object) const {
    const auto* piece = std::get_if<Piece>(&object);
    if (piece == nullptr) {
        return {std::get<Part>(object).solid};
    }
    std::vector<Solid> solids = piece->storage ? std::vector<Solid>() : grid().collider_of(*piece);
    const Pose pose = pose_of(*piece, lattice());
    for (Solid& each : solids) {
        each = pose.place(each);
    }
    return solids;
}

Bounds World::bounds(ObjectId id) const {
    for (const ObjectTable* table : tables()) {
        if (const auto row = table->row_of(id)) {
            return table->bounds(*row);
        }
    }
    return {};
}

std::vector<ObjectId> World::objects_near(const Bounds& bounds) const {
    std::vector<ObjectId> ids;
    for (const ObjectTable* table : tables()) {
        for (const std::uint32_t row : items_meeting(bounds, table->tree())) {
            ids.push_back(table->id_at(row));
        }
    }
    // A tree's order depends on its history, which differs between the room and a page.
    std::ranges::sort(ids);
    return ids;
}

std::vector<ObjectId> World::objects_centered_in(std::span<const HalfSpace> region) const {
    const auto holds = [&](const Vec3& point) {
        return std::ranges::all_of(region,
                                   [&](const HalfSpace& side) { return glm::dot(side.normal, point) <= side.offset; });
    };
    std::vector<ObjectId> ids;
    for (const ObjectTable* table : tables()) {
        for (const std::uint32_t row : items_within(region, table->tree())) {
            if (holds(table->solid_count(row) == 1 ? table->solid(row, 0).position : table->bounds(row).center())) {
                ids.push_back(table->id_at(row));
            }
        }
    }
    std::ranges::sort(ids);
    return ids;
}

std::optional<Cluster> World::cluster(std::span<const ObjectId> ids) const {
    std::vector<Solid> solids;
    solids.reserve(ids.size());
    for (const ObjectId id : ids) {
        if (const auto row = parts_->row_of(id)) {
            solids.push_back(parts_->solid(*row, 0));
        } else if (const auto piece_row = pieces_->row_of(id); piece_row && stands(id)) {
            for (std::size_t index = 0; index < pieces_->solid_count(*piece_row); ++index) {
                solids.push_back(pieces_->solid(*piece_row, index));
            }
        } else {
            return std::nullopt;
        }
    }
    return solids.empty() ? std::nullopt : std::optional(Cluster(std::move(solids)));
}

std::vector<GroupId> World::group_ids() const {
    return groups_->ids();
}

const GroupPath& World::group_path_of(GroupId group) const {
    const std::span<const ObjectId> members = members_of(group);
    return group_path_of(members.empty() ? ObjectId::none : members.front()).as_far_as(group);
}

const GroupPath& World::group_path_of(ObjectId id) const {
    static const GroupPath none;
    if (const auto row = parts_->row_of(id)) {
        return parts_->groups_at(*row);
    }
    const auto row = pieces_->row_of(id);
    return row ? pieces_->groups_at(*row) : none;
}

std::span<const ObjectId> World::members_of(GroupId group) const {
    return groups_->members_of(group);
}

std::vector<ObjectId> World::with_groups(std::vector<ObjectId> ids) const {
    std::set<GroupId> groups;
    for (const ObjectId id : ids) {
        groups.insert(group_path_of(id).outermost());
    }
    for (const GroupId group : groups) {
        std::ranges::copy(members_of(group), std::back_inserter(ids));
    }
    sort_and_drop_repeats(ids);
    return ids;
}

GroupId World::last_group() const {
    return groups_->last();
}

std::size_t World::part_count() const {
    return parts_->size();
}

std::size_t World::loose_part_count() const {
    return parts_->loose().size();
}

bool World::is_loose(ObjectId id) const {
    return parts_->loose().contains(id);
}

std::vector<ObjectId> World::loose_part_ids() const {
    std::vector<ObjectId> ids(loose_part_count());
    std::ranges::transform(parts_->loose(), ids.begin(), [](const auto& entry) { return entry.first; });
    return ids;
}

std::optional<Part> World::part(ObjectId id) const {
    return parts_->find(id);
}

std::optional<Solid> World::solid(ObjectId id) const {
    const auto row = parts_->row_of(id);
    return row ? std::optional(parts_->solid(*row, 0)) : std::nullopt;
}

std::vector<ObjectId> World::part_ids() const {
    return parts_->ids();
}

std::size_t World::piece_count() const {
    return pieces_->size() - stored_count();
}

std::size_t World::stored_count() const {
    return pieces_->stored_count();
}

std::optional<Piece> World::piece(ObjectId id) const {
    return pieces_->find(id);
}

std::vector<ObjectId> World::piece_ids() const {
    return pieces_->ids();
}

ObjectId World::piece_at(const Slot& slot) const {
    const CellRange indexed{every_cell.low - max_form_side, every_cell.high + max_form_side};
    return indexed.contains(slot.cell) ? pieces_->holder_of(slot) : ObjectId::none;
}

std::vector<ObjectId> World::stored_in(PlayerId storage) const {
    return pieces_->stored_in(Holder::of(storage));
}

std::vector<ObjectId> World::stored_for_team(TeamId team) const {
    return pieces_->stored_in(Holder::of(team));
}

std::map<std::string, std::size_t> World::lost_pieces() const {
    std::map<std::string, std::size_t> counts = pieces_->counts_by_name();
    std::erase_if(counts, [&](const auto& entry) { return grid().kind_named(entry.first) != nullptr; });
    return counts;
}

std::optional<int> World::support_of(ObjectId id) const {
    const std::optional<std::uint32_t> row = support_ ? pieces_->row_of(id) : std::nullopt;
    return row && pieces_->support_shape_at(*row) != nullptr ? std::optional(support_->value_at(*row)) : std::nullopt;
}

const std::map<ObjectId, Area>& World::areas() const {
    return areas_->all();
}

std::vector<AreaEntry> World::areas_near(const Bounds& bounds) const {
    WorkMeter meter;
    return areas_->near(bounds, meter);
}

std::optional<AreaEntry> World::area_marked_by(ObjectId piece) const {
    return areas_->marked_by(piece);
}

const Traits* World::default_traits(const Holder& holder) const {
    if (holder.kind == Holder::Kind::team) {
        return &setting_.team_traits;
    }
    if (holder.kind != Holder::Kind::object) {
        return holder.kind == Holder::Kind::world ? &setting_.world_traits : &setting_.player_traits;
    }
    const PieceKind* kind = kind_of_piece(*this, ObjectId{holder.id});
    return kind != nullptr ? &kind->traits : nullptr;
}

std::optional<TraitValue> World::trait(const TraitKey& key) const {
    const auto written = traits_.find(key);
    std::optional<TraitValue> value = written != traits_.end() ? written->second.value : default_trait(key);
    if (auto* number = value && decay_ ? std::get_if<std::int64_t>(&*value) : nullptr) {
        *number = std::max(*number - wear_of(*this, key), -max_trait_number);
    }
    return value;
}

std::optional<TraitValue> World::default_trait(const TraitKey& key) const {
    const Traits* defaults = default_traits(key.holder);
    return defaults != nullptr && defaults->contains(key.name) ? std::optional(defaults->at(key.name)) : std::nullopt;
}

std::int64_t World::number(const TraitKey& key) const {
    const TraitValue value = trait(key).value_or(TraitValue());
    return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : 0;
}

std::vector<Write<TraitKey, Trait>> World::written_traits(const Holder& holder) const {
    std::vector<Write<TraitKey, Trait>> written;
    for (auto entry = traits_.lower_bound({holder}); entry != traits_.end() && entry->first.holder == holder; ++entry) {
        written.push_back({entry->first, entry->second});
    }
    return written;
}

Traits World::traits_of(const Holder& holder) const {
    const Traits* defaults = default_traits(holder);
    Traits all = defaults != nullptr ? *defaults : Traits();
    for (auto entry = traits_.lower_bound({holder}); entry != traits_.end() && entry->first.holder == holder; ++entry) {
        all[entry->first.name] = entry->second.value;
    }
    all.erase(day_start_trait);
    if (all.erase(decay_trait) > 0 && all.contains(health_trait)) {
        all[health_trait] = trait({holder, health_trait}).value_or(TraitValue());
    }
    return all;
}

const Team* World::team(TeamId id) const {
    const auto found = std::ranges::find(teams(), id, [](const Team& each) { return team_id(each.name); });
    return found == teams().end() ? nullptr : &*found;
}

TeamId World::team_of(PlayerId player) const {
    const auto found = teams().empty() ? players_.end() : players_.find(player);
    return found != players_.end() && team(found->second.team) != nullptr ? found->second.team : TeamId::none;
}

bool World::are_teammates(PlayerId first, PlayerId second) const {
    const TeamId own = team_of(first);
    return own != TeamId::none && first != second && own == team_of(second);
}

PlayerId World::player_named(std::string_view name) const {
    const auto found = players_by_name_.find(name);
    return found == players_by_name_.end() ? PlayerId::none : found->second;
}

Writes World::contents() const {
    const auto copy = [](const auto& records, auto& writes) {
        for (const auto& [id, value] : records) {
            writes.push_back({id, value});
        }
    };
    Writes writes;
    copy(players_, writes.players);
    copy(areas(), writes.areas);
    copy(traits_, writes.traits);
    copy(blueprints_, writes.blueprints);
    writes.parts.reserve(part_count());
    for (const ObjectId id : part_ids()) {
        writes.parts.push_back({id, part(id)});
    }
    writes.pieces.reserve(pieces_->size());
    for (const ObjectId id : piece_ids()) {
        writes.pieces.push_back({id, piece(id)});
    }
    return writes;
}

}  // namespace trowel
