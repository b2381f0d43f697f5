#include <trowel/world/obstacles.hpp>

namespace trowel {

std::optional<double> Obstacles::distance_to_free(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                                  double max_distance) const {
    // Each jump covers only ground on which one pair overlaps, so it cannot pass a free place.
    double travelled = 0;
    while (const auto jump = distance_to_leave(mover, offset + direction * travelled, direction)) {
        travelled += std::max(*jump, touch_tolerance);
        if (travelled > max_distance + touch_tolerance || travelled == unlimited) {
            return std::nullopt;
        }
    }
    return travelled;
}

}  // namespace trowel
