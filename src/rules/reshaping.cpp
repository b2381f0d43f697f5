#include "rules/reshaping.hpp"

#include "geometry/axes.hpp"
#include "rules/request.hpp"
#include "rules/targets.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/motion.hpp>
#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

namespace trowel {
namespace {

/// Nothing unless it is a whole number of quarter turns about the vertical.
std::optional<int> quarter_turns_of(const Rotation& rotation) {
    const Mat3 matrix = rotation.matrix();
    for (int turns = 0; turns < 4 && matrix[1] == up; ++turns) {
        if (matrix[0] == turned(Vec3{1, 0, 0}, turns)) {
            return turns;
        }
    }
    return std::nullopt;
}

Vec3 origin_of(const Piece& piece, const Lattice& lattice) {
    return lattice.point_at(origin_in_cells(piece.form, piece.placement));
}

Result<Object> with_origin(Piece piece, const Vec3& origin, int turns, const Lattice& lattice) {
    if (!is_within_limits(origin)) {
        return past_coordinate_limit();
    }
    const Vec3 cell = lattice.in_cells(origin) - origin_in_cells(piece.form, {Cell{0}, turns});
    if (glm::distance(cell, glm::round(cell)) > 1e-6) {
        return invalid("Pieces move by whole cells");
    }
    piece.placement = {Cell(glm::round(cell)), turns};
    return Object(std::move(piece));
}

Result<Object> with_position(Part part, const Vec3& position) {
    part.solid.position = quantize(position);
    return is_within_limits(part.solid.position) ? Result<Object>(std::move(part)) : past_coordinate_limit();
}

Result<Object> with_spot(Piece piece, const Spot& spot) {
    piece.placement.spot = {quantize(spot.position), spot.rotation};
    return is_within_limits(spot.position) ? Result<Object>(std::move(piece)) : past_coordinate_limit();
}

Result<Object> moved_freely(Piece piece, const Motion& motion) {
    const std::optional<Rotation> turn = about_vertical(motion.rotation);
    if (!turn) {
        return invalid("Pieces turn only about the vertical");
    }
    const Spot spot = piece.placement.spot.value_or(Spot());
    return with_spot(std::move(piece), {motion.apply(spot.position), *turn * spot.rotation});
}

Vec3 flipped(Vec3 vector, int axis) {
    vector[axis] = -vector[axis];
    return vector;
}

/// The turn that does to a shape what flipping one of its own axes would.
Rotation stand_in_for_flip(Shape shape, int axis) {
    // A wedge is its own image across x. A corner wedge's image across x is the same shape, turned a quarter.
    if (shape != Shape::wedge && shape != Shape::corner_wedge) {
        return {};
    }
    const Rotation across_x = Rotation::about(up, shape == Shape::wedge ? 0 : 90);
    // Two flips make a half turn about the third axis.
    return axis == 0 ? across_x : Rotation::about(axis == 1 ? Vec3{0, 0, 1} : up, 180) * across_x;
}

/// How unlike two solids are, when the first is flipped in x and the second is turned.
double unlikeness(const Solid& first, const Solid& second, int turns) {
    const Solid turned_second = Pose{.turns = turns}.place(second);
    double sum = 0;
    CellRange{Cell{-1}, Cell{1}}.for_each([&](const Cell& step) {
        if (const std::optional<Vec3> direction = direction_of(step)) {
            sum += std::abs(reach_of(first, flipped(*direction, 0)) - reach_of(turned_second, *direction));
        }
    });
    return sum;
}

std::vector<Solid> telling_solids(const Piece& piece, const Grid& grid) {
    // Each is compared with each other, and the first of a long list say enough.
    constexpr std::size_t most = 64;
    const PieceKind* kind = grid.kind_named(piece.name);
    std::vector<Solid> solids = grid.collider_of(piece);
    for (const LookPart& look : kind != nullptr ? kind->parts : std::vector<LookPart>()) {
        solids.push_back(look.part.solid);
    }
    solids.resize(std::min(solids.size(), most));
    return solids;
}

/// The quarter turns that make a piece look most like its own image across x.
int turns_like_flip(Piece piece, const Grid& grid) {
    // Which end a door swings about matters more than any detail of its look.
    constexpr double weight_of_hinge = 1e6;
    piece.swing = 0;
    const std::vector<Solid> solids = telling_solids(piece, grid);
    const PieceKind* kind = grid.kind_named(piece.name);
    // It must keep its back to its wall.
    if (piece.is_free() && kind != nullptr && std::ranges::count(kind->rests_on, RestFace::wall) > 0) {
        return 0;
    }
    const Vec3 hinge = kind != nullptr && kind->hinge ? kind->hinge->point : Vec3{0};
    const auto unlikeness_at = [&](int turns) {
        double sum = weight_of_hinge * glm::distance(flipped(hinge, 0), turned(hinge, turns));
        for (const Solid& solid : solids) {
            double least = unlimited;
            for (const Solid& other : solids) {
                least = std::min(least, unlikeness(solid, other, turns));
            }
            sum += least;
        }
        return sum;
    };
    // If nothing tells, a wall is taken to have a front and a back, and anything else to face along z.
    const bool is_wall = piece.form.slot == SlotKind::wall;
    const int step = !is_wall && piece.form.size.x == piece.form.size.z ? 1 : 2;
    int best = is_wall ? 2 : 0;
    for (int turns = 0; turns < 4; turns += step) {
        best = unlikeness_at(turns) < unlikeness_at(best) - touch_tolerance ? turns : best;
    }
    return best;
}

Vec3 quantize_size(const Vec3& size) {
    return glm::round(size * size_grains) / size_grains;
}

/// A mirrored part is a turned one, so what was on one of its faces may belong on another.
void mirror_light_and_sign(const Solid& original, int axis, Part& image) {
    const auto mirrored = [&](PartFace face) {
        Vec3 normal = box_face_of(original, face).normal;
        normal[axis] = -normal[axis];
        return face_toward(image.solid, normal);
    };
    if (std::optional<Light> light = light_of(image); light && light->is_spot()) {
        light->face = mirrored(light->face);
        set_light(image, light);
    }
    if (std::optional<Sign> sign = sign_of(image)) {
        sign->face = mirrored(sign->face);
        set_sign(image, sign);
    }
}

}  // namespace

std::optional<Rotation> about_vertical(const Rotation& rotation) {
    // Less than a quaternion that is written to five decimals can be off by.
    constexpr double most_tilt = 1e-5;
    if (rotation.components()[0] == 0 && rotation.components()[2] == 0) {
        return rotation;
    }
    const Quaternion turn = rotation.quaternion();
    return std::abs(turn.x) + std::abs(turn.z) < most_tilt ? Rotation::from_quaternion({turn.w, 0, turn.y, 0})
                                                           : std::nullopt;
}

Result<Motion> Motion::turning(const Vec3& axis, double degrees, const Vec3& pivot) {
    const std::optional<Vec3> direction = direction_of(axis);
    if (!direction) {
        return invalid("An axis must be finite and not zero");
    }
    if (!std::isfinite(degrees) || !is_finite(pivot)) {
        return invalid("A turn's degrees and pivot must be finite");
    }
    return Motion{Rotation::about(*direction, degrees), pivot};
}

std::optional<Refusal> move_part(Part& part, const Motion& motion) {
    part.solid.position = quantize(motion.apply(part.solid.position));
    if (motion.rotation != Rotation()) {
        part.solid.rotation = motion.rotation * part.solid.rotation;
    }
    return is_within_limits(part.solid.position) ? std::nullopt : std::optional(past_coordinate_limit());
}

Result<Object> moved(Object object, const Motion& motion, const Lattice& lattice) {
    if (auto* part = std::get_if<Part>(&object)) {
        const std::optional<Refusal> refusal = move_part(*part, motion);
        return refusal ? Result<Object>(*refusal) : std::move(object);
    }
    if (std::get<Piece>(object).is_free()) {
        return moved_freely(std::get<Piece>(std::move(object)), motion);
    }
    const std::optional<int> turns = quarter_turns_of(motion.rotation);
    if (!turns) {
        return invalid("Pieces turn by quarter turns, about the vertical");
    }
    const Piece& piece = std::get<Piece>(object);
    return with_origin(piece, motion.apply(origin_of(piece, lattice)), (piece.placement.turns + *turns) % 4, lattice);
}

Result<Object> Reflector::image_of(Object object) {
    auto* part = std::get_if<Part>(&object);
    if (part == nullptr) {
        return image_of_piece(std::get<Piece>(object));
    }
    Solid& solid = part->solid;
    const Solid original = solid;
    solid.rotation = solid.rotation.mirrored(plane_.axis) * stand_in_for_flip(solid.shape, plane_.axis);
    if (solid.shape == Shape::corner_wedge) {
        std::swap(solid.size.x, solid.size.z);
    }
    mirror_light_and_sign(original, plane_.axis, *part);
    Vec3 position = solid.position;
    position[plane_.axis] = 2 * plane_.position - position[plane_.axis];
    return with_position(std::move(*part), position);
}

Result<Object> Reflector::image_of_piece(Piece piece) {
    if (plane_.axis == 1) {
        return invalid("Pieces cannot be turned upside down");
    }
    if (!turns_by_piece_.contains(piece.name)) {
        turns_by_piece_[piece.name] = turns_like_flip(piece, grid_);
    }
    // A mirror reverses a turn, and a flip in z is a flip in x and a half turn.
    const int turns = (turns_by_piece_[piece.name] - piece.placement.turns + (plane_.axis == 2 ? 2 : 0)) & 3;
    piece.swing = -piece.swing;
    if (piece.is_free()) {
        return image_of_free_piece(std::move(piece), turns);
    }
    Vec3 origin = origin_of(piece, grid_.lattice);
    origin[plane_.axis] = 2 * plane_.position - origin[plane_.axis];
    return with_origin(std::move(piece), origin, turns, grid_.lattice);
}

/// It is the middle of its collider that is mirrored, since its origin may be to one side.
Result<Object> Reflector::image_of_free_piece(Piece piece, int turns) const {
    Bounds own;
    for (const Solid& solid : grid_.collider_of({.name = piece.name, .form = piece.form})) {
        own.include(bounds_of(solid));
    }
    const Spot spot = piece.placement.spot.value_or(Spot());
    const Rotation rotation = spot.rotation.mirrored(plane_.axis) * Rotation::about(up, 90 * turns);
    Vec3 middle = spot.position + spot.rotation.matrix() * own.center();
    middle[plane_.axis] = 2 * plane_.position - middle[plane_.axis];
    return with_spot(std::move(piece), {middle - rotation.matrix() * own.center(), rotation});
}

Solid stretched(Solid solid, const Vec3& direction, double distance) {
    const Mat3 axes = solid.rotation.matrix();
    const int axis = longest_axis(direction * axes);
    const double length = filled_size(solid)[axis] + distance;
    if (solid.shape == Shape::ball) {
        solid.size = Vec3{length};
    } else if (solid.shape == Shape::cylinder && axis != 0) {
        solid.size = {solid.size.x, length, length};
    } else {
        solid.size[axis] = length;
    }
    solid.size = quantize_size(solid.size);
    solid.position = quantize(solid.position + nearest_axis(axes, direction) * (distance / 2));
    return solid;
}

Solid scaled(Solid solid, double factor, const Vec3& pivot) {
    solid.size = quantize_size(solid.size * factor);
    solid.position = quantize(pivot + (solid.position - pivot) * factor);
    return solid;
}

}  // namespace trowel
