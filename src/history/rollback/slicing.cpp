#include "history/rollback/slicing.hpp"

#include <algorithm>

namespace trowel {
namespace {

/// What leaves goes first, from the least
/// supported down. What moves goes from the front, into the room that this makes. What comes back goes from the ground
/// up.
std::pair<int, double> rank_of(const Unit& unit, const World& world) {
    if (unit.object == nullptr) {
        return {};
    }
    const auto middle = [&](const std::optional<Object>& end) {
        const auto* piece = end ? std::get_if<Piece>(&*end) : nullptr;
        return piece != nullptr && !piece->storage ? std::optional(pose_of(*piece, world.lattice()).origin)
                                                   : std::nullopt;
    };
    const std::optional<Vec3> from = middle(unit.object->edit.after);
    const std::optional<Vec3> to = middle(unit.object->edit.before);
    if (from && to) {
        return {2, -glm::dot(*from, *to - *from)};
    }
    if (from) {
        const std::optional<int> support = world.support_of(unit.id);
        return support ? std::pair<int, double>(1, *support) : std::pair(0, -from->y);
    }
    return {3, to ? to->y : -unlimited};
}

}  // namespace

void order_for_slicing(std::vector<Unit>& units, const World& world) {
    std::vector<std::pair<std::pair<int, double>, std::size_t>> ranks;
    ranks.reserve(units.size());
    for (const Unit& unit : units) {
        ranks.emplace_back(rank_of(unit, world), ranks.size());
    }
    if (!std::ranges::is_sorted(ranks)) {
        std::ranges::sort(ranks);
    }
    std::vector<Unit> ordered;
    ordered.reserve(units.size());
    for (std::size_t index = ranks.size(); index-- > 0;) {
        ordered.push_back(std::move(units[ranks[index].second]));
    }
    units = std::move(ordered);
}

}  // namespace trowel
