#include "rules/reshaping.hpp"
#include "rules/resting.hpp"
#include "tools/increments.hpp"
#include "tools/socket_aim.hpp"
#include "world/quantization.hpp"

#include <trowel/geometry/contact.hpp>
#include <trowel/tools/free_aim.hpp>
#include <trowel/world/ground.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {
namespace {

/// How far a ghost may stand off an uneven face to clear its trim, as a share of a cell or of its own width.
constexpr double relief_share = 0.1;

/// The frame in which a ghost steps along what was hit. The grid and the land have the world's.
Spot frame_of_target(const World& world, const Hit& hit) {
    if (const std::optional<Piece> piece = world.piece(hit.object)) {
        return piece->placement.spot.value_or(Spot());
    }
    const std::optional<Rotation> rotation = hit.solid ? about_vertical(hit.solid->rotation) : std::nullopt;
    return rotation ? Spot{hit.solid->position, *rotation} : Spot();
}

/// The least turn that is square to a frame, so that a ghost does not spin as it crosses tiles that were turned.
Rotation least_turn_square_to(const Rotation& rotation) {
    Rotation least = rotation;
    for (const double degrees : {90, 180, 270}) {
        const Rotation other = Rotation::about(up, degrees) * rotation;
        least = other.matrix()[0].x > least.matrix()[0].x + 1e-9 ? other : least;
    }
    return least;
}

/// A ghost on its way to lying flush with the face that was hit.
class FaceAim {
public:
    FaceAim(const Game& game, const World& world, const PieceKind& kind, const Hit& hit, const FreeAimOptions& aim)
        : game_(game),
          world_(world),
          kind_(kind),
          hit_(hit),
          aim_(aim),
          face_(face_with_normal(hit.normal)),
          target_(frame_of_target(world, hit)),
          step_(aim.snaps ? kind.snap : 0),
          collider_(kind.collider.empty() ? std::vector{space_of(kind.form, world.lattice())} : kind.collider) {}

    [[nodiscard]] Spot find() {
        spot_.rotation = face_ == RestFace::wall && may_rest_on(kind_, face_)
                             ? turn_between({0, 0, 1}, hit_.normal)
                             : Rotation::about(up, kind_.turn_step * aim_.turns) * first_rotation();
        if (face_ == RestFace::wall) {
            lay_against_wall();
        } else {
            lay_level();
        }
        return {quantize(spot_.position), spot_.rotation};
    }

private:
    [[nodiscard]] Rotation first_rotation() const {
        return aim_.rotation ? about_vertical(*aim_.rotation).value_or(Rotation())
                             : least_turn_square_to(target_.rotation);
    }

    [[nodiscard]] Body body() const {
        Body made{.kind = &kind_, .is_free = true, .frame = spot_, .solids = collider_};
        for (Solid& solid : made.solids) {
            solid = Pose{spot_.position, 0, spot_.rotation}.place(solid);
            made.bounds.include(bounds_of(solid));
        }
        return made;
    }

    void step_along(const Vec3& axis) {
        const double along = glm::dot(spot_.position - target_.position, axis);
        spot_.position += axis * (snapped(along, step_) - along);
    }

    /// Moves along `outward` until the ghost just touches the plane of the face.
    void make_flush(const Vec3& outward) {
        double depth = -unlimited;
        for (const Solid& solid : body().solids) {
            depth = std::max(depth, reach_of(solid, -hit_.normal) + glm::dot(hit_.point, hit_.normal));
        }
        spot_.position += outward * (depth / glm::dot(outward, hit_.normal));
    }

    void lay_level() {
        const Mat3 axes = target_.rotation.matrix();
        spot_.position = hit_.point;
        step_along(axes[0]);
        step_along(axes[2]);
        const Vec3 outward = face_ == RestFace::floor ? up : -up;
        make_flush(outward);
        settle_on_ground();
        // A table stands on pebbles, but a bottle does not perch on the rim of a plate.
        const Vec3 size = body().bounds.size();
        settle(outward, std::min(world_.lattice().cell_size, std::max(size.x, size.z)) * relief_share,
               std::abs(spot_.position.y - hit_.point.y));
    }

    void lay_against_wall() {
        const Vec3 outward = glm::normalize(hit_.normal * Vec3{1, 0, 1});
        spot_.position = hit_.point - body().bounds.center();
        step_along(glm::cross(up, outward));
        step_along(up);
        make_flush(outward);
        rise_clear_of_floor();
        settle(outward, world_.lattice().cell_size * relief_share, 0);
    }

    /// A banner that is aimed low on a wall hangs from the floor up.
    void rise_clear_of_floor() {
        const Bounds bounds = body().bounds;
        const Surroundings surroundings(world_, aim_.ignored);
        if (const std::optional<Hit> floor = surroundings.cast_ray({bounds.center(), -up}, bounds.size().y / 2)) {
            spot_.position.y += floor->point.y - bounds.low.y;
        }
    }

    [[nodiscard]] bool is_aimed_at_ground() const {
        const bool is_land = !hit_.solid && hit_.object == ObjectId::none;
        const std::optional<Hit> under = is_land ? ground_under(world_.ground(), hit_.point) : std::nullopt;
        return under && std::abs(under->point.y - hit_.point.y) <= touch_tolerance;
    }

    /// On a hill its middle is on the ground, or as near to that as the rule on burial lets it be.
    void settle_on_ground() {
        if (!is_aimed_at_ground()) {
            return;
        }
        const Body ghost = body();
        const GroundSurvey survey = survey_ground(world_, ghost);
        if (survey.highest == -unlimited) {
            return;
        }
        const double lowest_base = survey.highest - game_.ground.max_burial * ghost.bounds.size().y;
        const double base = std::max(survey.middle ? survey.middle->point.y : survey.lowest, lowest_base);
        spot_.position.y += base - ghost.bounds.low.y;
    }

    /// A real face has relief, and ends somewhere. So the ghost comes from a little way off to its first contact, which
    /// may be a little past the face's plane. On a slope it may be `further` past that.
    void settle(const Vec3& outward, double relief, double further) {
        const Body ghost = body();
        Bounds range = ghost.bounds.grown(resting_gap);
        range.include({range.low + outward * relief, range.high + outward * relief});
        range.include({range.low - outward * (relief + further), range.high - outward * (relief + further)});
        std::vector<Solid> obstacles;
        WorkMeter meter;
        BodyIndex(world_, aim_.ignored, meter).for_each_near(range, BodyIndex::Among::objects, [&](const Body& other) {
            std::ranges::copy_if(other.solids, std::back_inserter(obstacles),
                                 [&](const Solid& solid) { return bounds_of(solid).meets(range); });
            return true;
        });
        const double rise = rise_to_clear(ghost, obstacles, outward, relief);
        spot_.position += outward * (rise > 0 ? rise : -fall_to_contact(ghost, obstacles, -outward, relief + further));
    }

    /// What the ghost could not come out of within `most` is in its way, or is an overlap that its kind allows.
    [[nodiscard]] static double rise_to_clear(const Body& ghost, std::span<const Solid> obstacles, const Vec3& outward,
                                              double most) {
        double rise = 0;
        for (const Solid& solid : ghost.solids) {
            for (const Solid& obstacle : obstacles) {
                const double way_out = distance_to_leave(solid, outward, obstacle).value_or(0);
                rise = way_out <= most ? std::max(rise, way_out) : rise;
            }
        }
        return rise;
    }

    [[nodiscard]] double fall_to_contact(const Body& ghost, std::span<const Solid> obstacles, const Vec3& inward,
                                         double most) const {
        if (hit_.object == ObjectId::none && !is_aimed_at_ground()) {
            const auto contact = Surroundings(world_, aim_.ignored).sweep(Cluster(ghost.solids), Vec3{0}, inward, most);
            return contact.value_or(Contact()).distance;
        }
        std::optional<double> fall;
        for (const Solid& solid : hit_.object != ObjectId::none ? ghost.solids : std::span<const Solid>()) {
            for (const Solid& obstacle : obstacles) {
                const std::optional<Contact> contact = sweep(solid, inward, fall.value_or(most), obstacle);
                fall = contact && !contact->overlapping ? contact->distance : fall;
            }
        }
        return fall.value_or(0);
    }

    const Game& game_;
    const World& world_;
    const PieceKind& kind_;
    const Hit& hit_;
    const FreeAimOptions& aim_;
    RestFace face_;
    Spot target_;
    double step_;
    std::vector<Solid> collider_;
    Spot spot_;
};

}  // namespace

Spot aim_free_piece(const Game& game, const World& world, const PieceKind& kind, const Hit& hit,
                    const FreeAimOptions& aim) {
    const std::optional<Spot> joined = aim.snaps && !kind.sockets.empty()
                                           ? aim_at_socket(world, kind, hit.point, game.rules.snap_distance, aim)
                                           : std::nullopt;
    return joined ? *joined : FaceAim(game, world, kind, hit, aim).find();
}

}  // namespace trowel
