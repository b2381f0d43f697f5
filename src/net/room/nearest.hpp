#pragma once

#include <trowel/geometry/math.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace trowel {

/// More would be a crowd that nobody could follow, and the traffic grows as the square.
inline constexpr std::size_t most_others_shown = 32;

/// The indices of the points that are nearest to the focus on the map, within the radius and other than `own`, in
/// ascending order. A pass over a few thousand points that lie side by side is as quick as a search.
[[nodiscard]] inline std::vector<std::size_t> nearest_others(std::span<const Vec3> points, std::size_t own,
                                                             const Vec3& focus, double radius) {
    std::vector<std::pair<double, std::size_t>> near;
    near.reserve(std::min(points.size(), 4 * most_others_shown));
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double x = points[index].x - focus.x;
        const double z = points[index].z - focus.z;
        if (x * x + z * z <= radius * radius && index != own) {
            near.emplace_back(x * x + z * z, index);
        }
    }
    if (near.size() > most_others_shown) {
        std::ranges::nth_element(near, near.begin() + most_others_shown);
        near.resize(most_others_shown);
    }
    std::vector<std::size_t> indices(near.size());
    std::ranges::transform(near, indices.begin(), &std::pair<double, std::size_t>::second);
    std::ranges::sort(indices);
    return indices;
}

}  // namespace trowel
