#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// Those whose bounds do meet the box, where `World::objects_near` may give more. Touching counts.
[[nodiscard]] inline std::vector<ObjectId> objects_meeting(const World& world, const Bounds& box) {
    std::vector<ObjectId> ids = world.objects_near(box);
    std::erase_if(ids, [&](ObjectId id) { return !world.bounds(id).meets(box); });
    return ids;
}

}  // namespace trowel
