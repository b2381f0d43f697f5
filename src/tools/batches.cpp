#include <trowel/tools/batches.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

/// Regions are cubes of this size, centred on its multiples so that a small build at the origin is not cut in eight.
constexpr double region_size = 128;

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
    while (const auto old = filed_under_.extract(id)) {
        old.mapped()->second.ids.erase(id);
        touched.insert(old.mapped()->first);
    }
    const std::optional<Object> object = world.object(id);
    if (!object || std::ranges::binary_search(left_out_, id)) {
        return;
    }
    const glm::ivec3 region = glm::round(position_of(*object, world.grid()) / region_size);
    const Home home{{region.x, region.y, region.z},
                    selection.contains(id),
                    has_own_view(*object, world.grid()) ? id : ObjectId::none};
    Drawing drawing;
    drawing.add(*object, world.grid());
    for (const auto& alike : drawing.instances) {
        const auto batch = batches_.try_emplace({home, alike.first}).first;
        batch->second.ids.insert(id);
        filed_under_.emplace(id, batch);
        touched.insert(batch->first);
    }
}

Batch Batches::fill(const Key& key, const Members& members, const World& world) {
    const auto& [home, look] = key;
    const std::optional<Object> alone = world.object(home.alone);
    Drawing drawing{alone ? position_of(*alone, world.grid())
                          : Vec3(home.region[0], home.region[1], home.region[2]) * region_size};
    for (const ObjectId id : members.ids) {
        if (const std::optional<Object> object = world.object(id)) {
            drawing.add(*object, world.grid());
        }
    }
    return {members.batch_id, look, home.selected, home.alone, drawing.origin, std::move(drawing.instances[look])};
}

}  // namespace trowel
