#include "world/finding.hpp"

namespace trowel {

std::optional<std::vector<ObjectId>> objects_near(const World& world, const Bounds& bounds, std::size_t most) {
    std::vector<ObjectId> ids;
    const bool are_few = for_each_object_near(world, bounds, [&](const ObjectTable& table, std::uint32_t row) {
        ids.push_back(table.id_at(row));
        return ids.size() <= most;
    });
    if (!are_few) {
        return std::nullopt;
    }
    std::ranges::sort(ids);
    return ids;
}

}  // namespace trowel
