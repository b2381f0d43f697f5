#include "tools/drawn_objects.hpp"

#include "tools/part_look.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace trowel {
namespace {

constexpr double least_large_size = 32;
constexpr double least_visible_opacity = 0.1;

Vec3 position_of(const Object& object, const Grid& grid) {
    const auto* piece = std::get_if<Piece>(&object);
    return piece != nullptr ? pose_of(*piece, grid.lattice).origin : std::get<Part>(object).solid.position;
}

bool has_own_view(const Object& object, const Grid& grid) {
    const auto* piece = std::get_if<Piece>(&object);
    const PieceKind* kind = piece != nullptr ? grid.kind_named(piece->name) : nullptr;
    return kind != nullptr && !kind->view.empty();
}

}  // namespace

void DrawnObjects::notice(const Changes& changes) {
    std::ranges::copy(changes.object_ids(), std::back_inserter(stale_));
    for (const auto& change : changes.traits) {
        if (change.id.holder.kind == Holder::Kind::object && change.id.name == health_trait) {
            stale_.push_back(ObjectId{change.id.holder.id});
        }
    }
}

void DrawnObjects::notice_decay(const World& world) {
    const DecayQueue* queue = WorldInternals::decay(world);
    if (queue == nullptr) {
        return;
    }
    for (const DecayQueue::Entry& entry : queue->entries()) {
        const auto shown = damage_stages_.find(entry.id);
        if (damage_stage(world, entry.id) != (shown != damage_stages_.end() ? shown->second : 0)) {
            stale_.push_back(entry.id);
        }
    }
}

void DrawnObjects::notice_new_grid(const World& world) {
    std::ranges::copy(world.piece_ids(), std::back_inserter(stale_));
}

void DrawnObjects::leave_out(std::vector<ObjectId> ids) {
    std::ranges::set_symmetric_difference(left_out_, ids, std::back_inserter(stale_));
    left_out_ = std::move(ids);
}

void DrawnObjects::notice(const Selection& selection) {
    if (selection.revision() != selection_revision_) {
        std::ranges::set_symmetric_difference(selected_, selection.ids(), std::back_inserter(stale_));
        selected_ = selection.ids();
        selection_revision_ = selection.revision();
    }
}

std::set<DrawnTrie::NodeId> DrawnObjects::update(const World& world, const Selection& selection,
                                                 const Listener& listener) {
    notice(selection);
    sort_and_drop_repeats(stale_);
    std::set<DrawnTrie::NodeId> changed;
    const auto tell = [&](DrawnTrie::NodeId root) {
        for (const DrawnMember& member : members_) {
            changed.insert(root);
            listener(root, member);
        }
    };
    for (const ObjectId id : std::exchange(stale_, {})) {
        tell(trie_.erase(id, members_));
        note_damage(id, world);
        tell(file(id, world, selection));
    }
    for (const DrawnTrie::NodeId root : changed) {
        trie_.refresh(root);
    }
    return changed;
}

void DrawnObjects::note_damage(ObjectId id, const World& world) {
    damage_stages_.erase(id);
    if (const int stage = WorldInternals::has_health(world) ? damage_stage(world, id) : 0; stage > 0) {
        damage_stages_[id] = stage;
    }
}

DrawnTrie::NodeId DrawnObjects::file(ObjectId id, const World& world, const Selection& selection) {
    members_.clear();
    const std::optional<Object> object = world.object(id);
    if (!object || std::ranges::binary_search(left_out_, id)) {
        return 0;
    }
    const Vec3 position = position_of(*object, world.grid());
    const glm::ivec3 place = glm::round(position / region_size);
    const auto* part = std::get_if<Part>(&*object);
    Bounds bounds = part != nullptr ? bounds_of(part->solid) : world.bounds(id);
    bounds = bounds.empty() ? Bounds{position, position} : bounds;
    const DrawnRegion region{has_own_view(*object, world.grid()) ? id : ObjectId::none,
                             {place.x, place.y, place.z},
                             selection.contains(id),
                             glm::any(glm::greaterThanEqual(bounds.size(), Vec3{least_large_size}))};
    const Box box = Box::around({bounds.low - region.center(), bounds.high - region.center()});
    find_members(*object, world.grid(), {drawn_key(position - region.center(), id), id, box, {}, 0, 0, 0});
    if (members_.empty()) {
        return 0;
    }
    const DrawnTrie::NodeId root = root_for(region);
    trie_.insert(root, members_);
    return root;
}

/// Of a part that is one instance, in half the time that drawing it would take.
DrawnMember DrawnObjects::member_of(const Part& part, DrawnMember member) {
    member.color = {part.color.red, part.color.green, part.color.blue};
    member.material = 1 - part.transparency < least_visible_opacity ? DrawnMember::invisible
                                                                    : static_cast<std::uint8_t>(part.material);
    member.look = id_of(look_of(part));
    member.instances = 1;
    return member;
}

void DrawnObjects::find_members(const Object& object, const Grid& grid, DrawnMember member) {
    constexpr std::size_t most_looks_kept = 12;
    if (one_object_.instances.size() > most_looks_kept) {
        one_object_ = {};
    }
    if (const auto* part = std::get_if<Part>(&object); part != nullptr && part->solid.shape != Shape::truss) {
        members_.push_back(member_of(*part, member));
        return;
    }
    one_object_.add(object, grid);
    for (auto& [look, instances] : one_object_.instances) {
        if (instances.empty()) {
            continue;
        }
        const Instance& first = instances.front();
        std::ranges::transform(std::span(first.color).first(3), member.color.begin(),
                               [](float channel) { return static_cast<std::uint8_t>(channel * 255); });
        member.material =
            first.color[3] < least_visible_opacity ? DrawnMember::invisible : static_cast<std::uint8_t>(first.material);
        member.look = id_of(look);
        member.instances = static_cast<std::uint16_t>(std::min<std::size_t>(instances.size(), UINT16_MAX));
        members_.push_back(member);
        instances.clear();
    }
}

DrawnTrie::NodeId DrawnObjects::root_for(const DrawnRegion& region) {
    const auto [entry, is_new] = roots_.try_emplace(region);
    if (is_new) {
        entry->second = trie_.add_root();
        regions_.emplace(entry->second, region);
    }
    return entry->second;
}

void DrawnObjects::remove_root(DrawnTrie::NodeId root) {
    roots_.erase(regions_.extract(root).mapped());
    trie_.remove_root(root);
}

LookId DrawnObjects::id_of(const Look& look) {
    if (latest_look_ < looks_.size() && looks_[latest_look_] == look) {
        return latest_look_;
    }
    const auto [entry, is_new] = look_ids_.try_emplace(look, static_cast<LookId>(looks_.size()));
    if (is_new) {
        looks_.push_back(look);
        costs_.push_back(cost_of(look));
    }
    return latest_look_ = entry->second;
}

Drawing DrawnObjects::draw(const World& world, const DrawnRegion& region, std::span<const ObjectId> ids) const {
    const std::optional<Object> only = world.object(region.alone);
    Drawing drawing{only ? position_of(*only, world.grid()) : region.center()};
    ObjectId last = ObjectId::none;
    for (const ObjectId id : ids) {
        const std::optional<Object> object = std::exchange(last, id) != id ? world.object(id) : std::nullopt;
        const auto damaged = damage_stages_.find(id);
        if (const auto* piece = object && damaged != damage_stages_.end() ? std::get_if<Piece>(&*object) : nullptr) {
            drawing.add_damaged(*piece, world.grid(), piece->swing, damaged->second);
        } else if (object) {
            drawing.add(*object, world.grid());
        }
    }
    return drawing;
}

}  // namespace trowel
