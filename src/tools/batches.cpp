#include "geometry/axes.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <trowel/tools/batches.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace trowel {
namespace {

/// Floats are fine enough within a cube of this size. Regions are centred on its multiples, so that a build at the
/// origin is not cut in eight.
constexpr double region_size = 1024;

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

void Batches::notice(const Changes& changes) {
    std::ranges::copy(changes.object_ids(), std::back_inserter(stale_));
    for (const auto& change : changes.traits) {
        if (change.id.holder.kind == Holder::Kind::object && change.id.name == health_trait) {
            stale_.push_back(ObjectId{change.id.holder.id});
        }
    }
}

void Batches::notice_decay(const World& world) {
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

void Batches::notice_new_grid(const World& world) {
    std::ranges::copy(world.piece_ids(), std::back_inserter(stale_));
}

void Batches::leave_out(std::vector<ObjectId> ids) {
    std::ranges::set_symmetric_difference(left_out_, ids, std::back_inserter(stale_));
    left_out_ = std::move(ids);
}

void Batches::notice(const Selection& selection) {
    if (selection.revision() != selection_revision_) {
        std::ranges::set_symmetric_difference(selected_, selection.ids(), std::back_inserter(stale_));
        selected_ = selection.ids();
        selection_revision_ = selection.revision();
    }
}

std::vector<Batch> Batches::take_changed(const World& world, const Selection& selection) {
    notice(selection);
    sort_and_drop_repeats(stale_);
    for (const ObjectId id : std::exchange(stale_, {})) {
        refile(id, world, selection);
    }
    std::vector<Batch> changed;
    while (!touched_.empty()) {
        const LotId id = touched_.extract(touched_.begin()).value();
        std::size_t instances = 0;
        for (const auto& member : lots_.at(id).members) {
            instances += member.second.instances;
        }
        if (instances > most_instances && lots_.at(id).members.size() > 1) {
            halve(id);
            continue;
        }
        changed.push_back(fill(id, world));
        if (instances == 0) {
            drop(id);
        }
    }
    return changed;
}

void Batches::refile(ObjectId id, const World& world, const Selection& selection) {
    while (const auto old = filed_under_.extract(id)) {
        lots_.at(old.mapped()).members.erase(id);
        touched_.insert(old.mapped());
    }
    damage_stages_.erase(id);
    if (const int stage = WorldInternals::has_health(world) ? damage_stage(world, id) : 0; stage > 0) {
        damage_stages_[id] = stage;
    }
    const std::optional<Object> object = world.object(id);
    if (!object || std::ranges::binary_search(left_out_, id)) {
        return;
    }
    const Vec3 position = position_of(*object, world.grid());
    const glm::ivec3 region = glm::round(position / region_size);
    const ObjectId alone = has_own_view(*object, world.grid()) ? id : ObjectId::none;
    Drawing drawing;
    drawing.add(*object, world.grid());
    for (const auto& [look, instances] : drawing.instances) {
        const Member member{position - Vec3(region) * region_size, static_cast<std::uint32_t>(instances.size())};
        file(id, member,
             nearest_lot({{region.x, region.y, region.z}, selection.contains(id), alone, look}, member.position));
    }
}

/// Of several that are as near, one that has been touched already. So what is repainted stays where it was.
Batches::LotId Batches::nearest_lot(const Key& key, const Vec3& position) {
    const std::vector<LotId>& candidates = lots_by_key_[key];
    const auto cost_of = [&](LotId id) {
        const Bounds& spread = lots_.at(id).spread;
        const double gap = glm::distance(position, glm::clamp(position, spread.low, spread.high));
        return std::pair(gap, gap > 0 || !touched_.contains(id));
    };
    return candidates.empty() ? new_lot(key) : std::ranges::min(candidates, {}, cost_of);
}

Batches::LotId Batches::new_lot(const Key& key) {
    lots_.emplace(++last_lot_, Lot{key});
    lots_by_key_[key].push_back(last_lot_);
    return last_lot_;
}

void Batches::file(ObjectId id, const Member& member, LotId lot) {
    Lot& target = lots_.at(lot);
    target.members.emplace_hint(target.members.end(), id, member);
    target.spread.include({member.position, member.position});
    filed_under_.emplace(id, lot);
    touched_.insert(lot);
}

/// Across its longest side.
void Batches::halve(LotId lot) {
    Lot& whole = lots_.at(lot);
    std::vector<std::pair<ObjectId, Member>> members(whole.members.begin(), whole.members.end());
    const int axis = longest_axis(std::exchange(whole.spread, {}).size());
    const auto middle = members.begin() + std::ssize(members) / 2;
    std::ranges::nth_element(members, middle, {},
                             [&](const auto& member) { return std::pair(member.second.position[axis], member.first); });
    for (const auto& [id, member] : std::span(members.begin(), middle)) {
        whole.spread.include({member.position, member.position});
    }
    touched_.insert(lot);
    const LotId other = new_lot(whole.key);
    for (const auto& [id, member] : std::span(middle, members.end())) {
        const auto [first, last] = filed_under_.equal_range(id);
        filed_under_.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == lot; }));
        whole.members.erase(id);
        file(id, member, other);
    }
}

void Batches::drop(LotId lot) {
    const auto siblings = lots_by_key_.find(lots_.at(lot).key);
    std::erase(siblings->second, lot);
    if (siblings->second.empty()) {
        lots_by_key_.erase(siblings);
    }
    lots_.erase(lot);
}

Batch Batches::fill(LotId id, const World& world) const {
    const Lot& lot = lots_.at(id);
    const auto& [region, selected, alone, look] = lot.key;
    const std::optional<Object> only = world.object(alone);
    Drawing drawing{only ? position_of(*only, world.grid()) : Vec3(region[0], region[1], region[2]) * region_size};
    for (const auto& member : lot.members) {
        const std::optional<Object> object = world.object(member.first);
        const auto damaged = damage_stages_.find(member.first);
        if (const auto* piece = object && damaged != damage_stages_.end() ? std::get_if<Piece>(&*object) : nullptr) {
            drawing.add_damaged(*piece, world.grid(), piece->swing, damaged->second);
        } else if (object) {
            drawing.add(*object, world.grid());
        }
    }
    return {id, look, selected, alone, drawing.origin, std::move(drawing.instances[look])};
}

}  // namespace trowel
