#include "world/record_descriptions.hpp"

#include <algorithm>

namespace trowel {
namespace {

glm::dvec2 on_map(const Vec3& point) {
    return {point.x, point.z};
}

/// How far outside the area a point of the map is, given by its distances from the centre along x and z.
/// It is negative inside.
double distance_outside(const glm::dvec2& half_size, double radius, const glm::dvec2& from_center) {
    const glm::dvec2 past = from_center - half_size;
    return glm::length(glm::max(past, 0.0)) + std::min(std::max(past.x, past.y), 0.0) - radius;
}

double underside_of(int level, const Lattice& lattice) {
    return lattice.origin.y + level * lattice.level_height;
}

bool is_extent(double length) {
    return length > 0 && length <= 2 * max_coordinate;
}

}  // namespace

bool Area::has_guest(PlayerId player) const {
    return std::ranges::find(guests, player) != guests.end();
}

Bounds Area::outline() const {
    const Vec3 center{position.x, 0, position.z};
    const Vec3 reach{half_size.x + radius, 0, half_size.y + radius};
    return {center - reach, center + reach};
}

bool Area::holds(const Cell& cell, const Lattice& lattice) const {
    const glm::dvec2 from_center = glm::abs(on_map(lattice.point_at(Vec3(cell) + 0.5) - position));
    return (!levels || (cell.y >= levels->low && cell.y <= levels->high)) &&
           distance_outside(half_size, radius, from_center) <= 1e-9;
}

bool Area::holds(const Bounds& bounds, const Lattice& lattice) const {
    if (levels && (bounds.low.y < underside_of(levels->low, lattice) - touch_tolerance ||
                   bounds.high.y > underside_of(levels->high + 1, lattice) + touch_tolerance)) {
        return false;
    }
    const glm::dvec2 furthest = glm::abs(on_map(bounds.center() - position)) + on_map(bounds.size()) * 0.5;
    return distance_outside(half_size, radius, furthest) <= touch_tolerance;
}

bool Area::meets(const Bounds& bounds, const Lattice& lattice) const {
    if (levels && (bounds.high.y <= underside_of(levels->low, lattice) + touch_tolerance ||
                   bounds.low.y >= underside_of(levels->high + 1, lattice) - touch_tolerance)) {
        return false;
    }
    const glm::dvec2 apart = glm::abs(on_map(bounds.center() - position));
    return distance_outside(half_size + on_map(bounds.size()) * 0.5, radius, apart) < -touch_tolerance;
}

bool Area::overlaps(const Area& other) const {
    if (levels && other.levels && (levels->high < other.levels->low || other.levels->high < levels->low)) {
        return false;
    }
    const glm::dvec2 apart = glm::abs(on_map(other.position - position));
    return distance_outside(half_size + other.half_size, radius + other.radius, apart) < -touch_tolerance;
}

std::optional<std::string_view> find_flaw(const Area& area) {
    if (const auto flaw = find_out_of_range(area)) {
        return flaw;
    }
    const bool is_circle = is_extent(area.radius) && area.half_size == glm::dvec2{0};
    const bool is_box = is_extent(area.half_size.x) && is_extent(area.half_size.y) && area.radius == 0;
    if (!is_circle && !is_box) {
        return "An area needs a radius or a size, above 0 and within the world";
    }
    if (area.levels && (area.levels->low > area.levels->high || area.levels->low < -furthest_cell.y ||
                        area.levels->high > furthest_cell.y)) {
        return "Levels must run from low to high, within 100000 either way";
    }
    if (area.guests.size() > max_guests) {
        return "An area takes at most 64 guests";
    }
    return std::nullopt;
}

}  // namespace trowel
