#include "world/id_lists.hpp"

#include <trowel/tools/selection.hpp>

#include <algorithm>

namespace trowel {

bool Selection::contains(ObjectId id) const {
    return std::ranges::binary_search(ids_, id);
}

Bounds Selection::bounds(const World& world) const {
    Bounds bounds;
    for (const ObjectId id : ids_) {
        bounds.include(world.bounds(id));
    }
    return bounds;
}

void Selection::set(std::vector<ObjectId> ids) {
    sort_and_drop_repeats(ids);
    if (ids != ids_) {
        ids_ = std::move(ids);
        ++revision_;
    }
}

void Selection::add(std::span<const ObjectId> ids) {
    std::vector<ObjectId> all = ids_;
    all.insert(all.end(), ids.begin(), ids.end());
    set(std::move(all));
}

void Selection::remove(std::span<const ObjectId> ids) {
    std::vector<ObjectId> rest;
    std::ranges::set_difference(ids_, ids, std::back_inserter(rest));
    set(std::move(rest));
}

void Selection::rename(const IdRange& provisional, const IdRange& confirmed) {
    std::vector<ObjectId> ids = ids_;
    for (ObjectId& id : ids) {
        id = renamed(id, provisional, confirmed);
    }
    set(std::move(ids));
}

void Selection::prune(const World& world) {
    if (std::erase_if(ids_, [&](ObjectId id) { return !world.stands(id); }) > 0) {
        ++revision_;
    }
}

}  // namespace trowel
