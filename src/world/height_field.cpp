#include "geometry/preconditions.hpp"
#include "geometry/solid_index.hpp"

#include <trowel/world/height_field.hpp>
#include <trowel/world/lattice.hpp>
#include <trowel/world/part.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

/// Thin, so that it stays under the surface even along a sharp ridge. Nothing tunnels, however thin.
constexpr double surface_thickness = 0.01;

Vec3 normal_of(const Triangle& corners) {
    return glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

/// The altitude onto a triangle's longest side parts it into two right triangles, and each is the side of a wedge.
Solid wedge_under(Triangle corners, bool is_second) {
    const Vec3 normal = normal_of(corners);
    const auto side_opposite = [&](std::size_t corner) {
        return glm::distance(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
    };
    const std::array lengths{side_opposite(0), side_opposite(1), side_opposite(2)};
    std::ranges::rotate(corners, corners.begin() + (std::ranges::max_element(lengths) - lengths.begin()));
    const Vec3 tip = corners[is_second ? 2 : 1];
    const Vec3 along = glm::normalize(corners[is_second ? 1 : 2] - tip);
    const Vec3 foot = tip + along * glm::dot(corners[0] - tip, along);
    const Vec3 rising = glm::normalize(corners[0] - foot);
    const Mat3 axes(glm::cross(rising, along), rising, along);
    return {Shape::wedge,
            (tip + corners[0] - normal * surface_thickness) * 0.5,
            {surface_thickness, glm::distance(foot, corners[0]), glm::distance(tip, foot)},
            Rotation::from_quaternion(glm::quat_cast(axes)).value_or(Rotation())};
}

std::optional<SurfaceHit> cast_onto(const Triangle& corners, const Ray& ray, double max_distance) {
    const Vec3 normal = normal_of(corners);
    const double approach = glm::dot(ray.direction, normal);
    const double distance = glm::dot(corners[0] - ray.origin, normal) / approach;
    if (approach >= 0 || distance < 0 || distance > max_distance) {
        return std::nullopt;
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 edge = corners[(corner + 1) % 3] - corners[corner];
        // With a little slack, so that no ray slips between two triangles.
        if (glm::cross(edge, ray.at(distance) - corners[corner]).y < -1e-8) {
            return std::nullopt;
        }
    }
    return SurfaceHit{distance, normal};
}

}  // namespace

Vec3 Heights::corner(std::size_t column, std::size_t row) const {
    const auto centered = [&](std::size_t index, std::size_t count) {
        return (static_cast<double>(index) - static_cast<double>(count - 1) / 2) * spacing;
    };
    return {centered(column, columns), values[row * columns + column], centered(row, rows())};
}

bool Heights::is_sound() const {
    const auto is_count = [](std::size_t count) { return count >= 2 && count <= max_heights_a_side; };
    return spacing >= min_cell_size && spacing <= max_cell_size && is_count(columns) && values.size() % columns == 0 &&
           is_count(rows()) && std::ranges::none_of(values, [](double y) { return std::abs(y) > max_coordinate; });
}

/// The surface as thin wedges, so that every shape meets it as exactly as it meets a part. An item is one square.
class HeightField::SurfaceIndex final : public SolidIndex {
public:
    explicit SurfaceIndex(Heights heights) : heights_(std::move(heights)) {
        std::vector<TreeItem> items;
        for (std::uint32_t square = 0; square < heights_.values.size(); ++square) {
            if (has_ground(square)) {
                const Bounds box = bounds_of_square(square);
                items.push_back({Box::around(box), square});
                top_ = std::max(top_, box.high.y);
            }
        }
        tree_ = Tree(std::move(items), Tree::Build::quick);
    }

    [[nodiscard]] const Tree& tree() const override { return tree_; }
    [[nodiscard]] std::size_t solid_count(std::uint32_t /*square*/) const override { return 4; }

    [[nodiscard]] Solid solid(std::uint32_t square, std::size_t index) const override {
        return wedge_under(triangles_of(square)[index / 2], index % 2 == 1);
    }

    [[nodiscard]] std::optional<ItemHit> cast_onto_item(std::uint32_t square, const Ray& ray,
                                                        double max_distance) const override {
        std::optional<ItemHit> nearest;
        for (const Triangle& triangle : triangles_of(square)) {
            if (const auto hit = cast_onto(triangle, ray, nearest ? nearest->surface.distance : max_distance)) {
                nearest = {*hit, square};
            }
        }
        return nearest;
    }

    /// How far the point is under the surface; 0 if it is not.
    [[nodiscard]] double depth_of(const Vec3& point) const {
        const Vec3 squares = glm::floor((point - heights_.corner(0, 0)) / heights_.spacing);
        if (squares.x < 0 || squares.z < 0 || squares.x >= static_cast<double>(heights_.columns) ||
            squares.z >= static_cast<double>(heights_.rows())) {
            return 0;
        }
        const auto square = static_cast<std::uint32_t>(squares.z * static_cast<double>(heights_.columns) + squares.x);
        const Ray from_above{{point.x, top_ + 1, point.z}, -up};
        const auto hit = has_ground(square) ? cast_onto_item(square, from_above, top_ + 1 - point.y) : std::nullopt;
        return hit ? from_above.at(hit->surface.distance).y - point.y : 0;
    }

    [[nodiscard]] double top() const { return top_; }

    [[nodiscard]] std::array<Triangle, 2> triangles_of(std::uint32_t square) const {
        const auto corner = [&](std::size_t right, std::size_t ahead) {
            return heights_.corner(square % heights_.columns + right, square / heights_.columns + ahead);
        };
        return {Triangle{corner(0, 0), corner(0, 1), corner(1, 1)}, Triangle{corner(0, 0), corner(1, 1), corner(1, 0)}};
    }

private:
    [[nodiscard]] bool has_ground(std::uint32_t square) const {
        if (square % heights_.columns + 1 == heights_.columns || square / heights_.columns + 1 == heights_.rows()) {
            return false;
        }
        return std::ranges::all_of(triangles_of(square),
                                   [](const Triangle& corners) { return std::ranges::all_of(corners, is_finite); });
    }

    [[nodiscard]] Bounds bounds_of_square(std::uint32_t square) const {
        Bounds box;
        for (const Triangle& triangle : triangles_of(square)) {
            for (const Vec3& corner : triangle) {
                box.include({corner - surface_thickness, corner + Vec3{surface_thickness, 0, surface_thickness}});
            }
        }
        return box;
    }

    Heights heights_;
    Tree tree_;
    double top_ = -max_coordinate;
};

HeightField::HeightField(Heights heights) {
    require_argument(heights.is_sound(), "A height field's spacing, size or heights are out of range");
    surface_index_ = std::make_unique<SurfaceIndex>(std::move(heights));
}

HeightField::~HeightField() = default;

std::optional<Hit> HeightField::cast_ray(const Ray& ray, double max_distance) const {
    const std::optional<ItemHit> hit = trowel::cast_ray(ray, max_distance, *surface_index_, {});
    return hit ? std::optional(Hit{hit->surface.distance, ray.at(hit->surface.distance), hit->surface.normal})
               : std::nullopt;
}

std::optional<Contact> HeightField::sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                          double max_distance) const {
    if (deepest_burial(mover, offset) > touch_tolerance) {
        return Contact{.overlapping = true};
    }
    return trowel::sweep(mover, offset, direction, max_distance, *surface_index_, {});
}

std::optional<double> HeightField::distance_to_leave(const Cluster& mover, const Vec3& offset,
                                                     const Vec3& direction) const {
    if (const double depth = deepest_burial(mover, offset); depth > touch_tolerance) {
        return direction == up ? depth : unlimited;
    }
    return trowel::distance_to_leave(mover, offset, direction, *surface_index_, {});
}

void HeightField::add_surfaces(const Bounds& bounds, Surfaces& surfaces) const {
    for (const std::uint32_t square : items_meeting(bounds, surface_index_->tree())) {
        std::ranges::copy(surface_index_->triangles_of(square), std::back_inserter(surfaces.triangles));
    }
}

/// A solid that does not cross the surface is wholly above it or wholly below, and its centre tells which. The centre
/// of each shape's box is a point of that shape.
double HeightField::deepest_burial(const Cluster& mover, const Vec3& offset) const {
    double deepest = 0;
    if (mover.bounds().low.y + offset.y < surface_index_->top()) {
        for (const Solid& solid : mover.solids()) {
            const Vec3 center = solid.position + offset;
            deepest = std::max(deepest, center.y < surface_index_->top() ? surface_index_->depth_of(center) : 0);
        }
    }
    return deepest;
}

}  // namespace trowel
