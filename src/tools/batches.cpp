#include <trowel/tools/batches.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

/// Regions are cubes of this size, centred on its multiples so that a small build at the origin is not cut in eight.
constexpr double region_size = 128;

}  // namespace

void Batches::notice(const Changes& changes) {
    for (const auto& change : changes.parts) {
        stale_.push_back(change.id);
    }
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
    std::set<Key> touched;
    for (const ObjectId id : stale_) {
        refile(id, world, selection, touched);
    }
    stale_.clear();

    std::vector<Batch> changed;
    for (const Key& key : touched) {
        Members& members = batches_[key];
        if (members.batch_id == 0) {
            members.batch_id = ++last_batch_id_;
        }
        changed.push_back(fill(key, members, world));
        if (members.ids.empty()) {
            batches_.erase(key);
        }
    }
    return changed;
}

void Batches::refile(ObjectId id, const World& world, const Selection& selection, std::set<Key>& touched) {
    if (const auto old = keys_.extract(id)) {
        batches_[old.mapped()].ids.erase(id);
        touched.insert(old.mapped());
    }
    if (const std::optional<Part> part = world.part(id)) {
        const glm::ivec3 region = glm::round(part->solid.position / region_size);
        const Key key{
            {region.x, region.y, region.z}, part->solid.shape, part->transparency > 0, selection.contains(id)};
        keys_.emplace(id, key);
        batches_[key].ids.insert(id);
        touched.insert(key);
    }
}

Batch Batches::fill(const Key& key, const Members& members, const World& world) {
    Batch batch{.id = members.batch_id,
                .shape = key.shape,
                .translucent = key.translucent,
                .selected = key.selected,
                .origin = Vec3(key.region[0], key.region[1], key.region[2]) * region_size};
    batch.instances.reserve(members.ids.size());
    for (const ObjectId id : members.ids) {
        if (const std::optional<Part> part = world.part(id)) {
            append_instances(*part, batch.origin, batch.instances);
            batch.bounds.include(bounds_of(moved(part->solid, -batch.origin)));
        }
    }
    return batch;
}

}  // namespace trowel
