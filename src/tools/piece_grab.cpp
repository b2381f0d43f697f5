#include "tools/piece_grab.hpp"

#include "tools/level_planes.hpp"

#include <trowel/world/surroundings.hpp>

namespace trowel {
namespace {

Vec3 middle_cells_center(const Piece& piece, const Lattice& lattice) {
    const CellRange cells = cells_of(piece.form, piece.placement);
    return lattice.point_at(Vec3(cells.low + (cells.size() - 1) / 2) + 0.5);
}

}  // namespace

PieceGrab::PieceGrab(const World& world, ObjectId id, const Piece& piece, const Vec3& point)
    : world_(world),
      id_(id),
      point_(point),
      height_(point.y - pose_of(piece, world.lattice()).origin.y),
      to_middle_((middle_cells_center(piece, world.lattice()) - point) * Vec3{1, 0, 1}),
      is_inside_(piece.form.slot == SlotKind::inside) {}

bool PieceGrab::is_unmoved(const Sightline& line) const {
    const Vec3 nearest = line.ray.at(glm::dot(point_ - line.ray.origin, line.ray.direction));
    return glm::distance(nearest, point_) < world_.lattice().cell_size / 4;
}

std::optional<Hit> PieceGrab::aim(const Sightline& line, std::optional<Hit> hit) const {
    // A wall or a floor goes by the very edge or face that is pointed at, so its height is left out.
    const Sightline clear{line.ray, hit ? hit->distance : line.length};
    if (const std::optional<Hit> support = is_inside_ ? support_under(clear, point_.y) : std::nullopt) {
        const bool is_lower_level = support->point.y < point_.y - height_ - world_.lattice().level_height / 2;
        return is_lower_level ? support_under(clear, support->point.y + height_).value_or(*support) : support;
    }
    if (hit && hit->normal.y > 0.5) {
        const double cell = world_.lattice().cell_size;
        // By whole cells. A wall's face is a little over half a cell from the middle, and must not count as one.
        hit->point += glm::trunc(to_middle_ / cell + glm::sign(to_middle_) * 0.4) * cell;
    }
    return hit;
}

/// What is under the piece's middle, with the grabbed point on the line at that height.
std::optional<Hit> PieceGrab::support_under(const Sightline& line, double grabbed_height) const {
    const std::optional<double> distance = distance_to_height(line.ray, grabbed_height, line.length);
    return distance ? Surroundings(world_, {id_}).cast_ray({line.ray.at(*distance) + to_middle_, -up}, unlimited)
                    : std::nullopt;
}

}  // namespace trowel
