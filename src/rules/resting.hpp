#pragma once

#include "rules/bodies.hpp"

// How a free piece rests on objects and on the land.
namespace trowel {

/// A piece rests on a face that it is within this distance of, and does not overlap.
inline constexpr double resting_gap = 1.5 * touch_tolerance;

[[nodiscard]] RestFace face_with_normal(const Vec3& normal);

[[nodiscard]] inline bool may_rest_on(const PieceKind& kind, RestFace face) {
    return std::ranges::count(kind.rests_on, face) > 0;
}

/// Whether `holder` has one of the tags that the kind needs, if it needs any.
[[nodiscard]] bool meets_needs(const PieceKind& kind, const Body& holder);

/// The body by which a free piece rests. A door rests as it does when it is shut.
[[nodiscard]] Body resting_body_of(ObjectId id, Piece piece, const Grid& grid);

/// The ground under the middle and the corners of a free piece's collider.
struct GroundSurvey {
    double lowest = unlimited;
    double highest = -unlimited;
    std::optional<Hit> middle{};
};

[[nodiscard]] GroundSurvey survey_ground(const World& world, const Body& body);

/// Whether the piece is on the ground or partly in it.
[[nodiscard]] bool touches_ground(const World& world, const Body& body, const GroundSurvey& survey);

/// Whether the piece rests on the ground or on scenery. On a slope its base may be anywhere between the lowest and the
/// highest ground under it, since it stays upright.
[[nodiscard]] bool rests_on_land(const World& world, const Body& body);

/// Whether the piece rests on one of the other's faces, whatever it `needs`.
[[nodiscard]] bool rests_against(const Body& body, const Body& other, WorkMeter& meter);

/// The objects that the piece rests on, in no useful order.
[[nodiscard]] std::vector<ObjectId> objects_under(const BodyIndex& index, const Body& body);

/// The one of those that the piece counts as being on, or none if the land has a better claim.
[[nodiscard]] ObjectId carrier_of(const BodyIndex& index, const Body& body);

}  // namespace trowel
