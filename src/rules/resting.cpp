#include "rules/resting.hpp"

#include "rules/plan.hpp"

#include <trowel/geometry/contact.hpp>
#include <trowel/geometry/ray_cast.hpp>
#include <trowel/rules/free_pieces.hpp>
#include <trowel/world/ground.hpp>

namespace trowel {
namespace {

/// The upward part of the normal of a face tilted by 60 degrees, less rounding.
constexpr double least_floor_normal = 0.5 - 1e-6;
/// The cosine of the angle by which a piece may be askew on a wall, which is a quarter of a degree.
constexpr double least_wall_alignment = 1 - 1e-5;
constexpr std::uint64_t steps_of_rest_test = 16;

/// The direction from a piece into the face that it rests on.
Vec3 toward_face(const Body& body, RestFace face) {
    if (face == RestFace::wall) {
        return -glm::normalize(body.frame.rotation.matrix()[2]);
    }
    return face == RestFace::floor ? -up : up;
}

bool is_flush(const std::optional<Contact>& contact, RestFace face, const Vec3& toward) {
    if (!contact || contact->overlapping || face_with_normal(contact->normal) != face) {
        return false;
    }
    return face != RestFace::wall ||
           -glm::dot(glm::normalize(contact->normal * Vec3{1, 0, 1}), toward) >= least_wall_alignment;
}

/// One object that a piece rests on. The least is the one that the piece is on.
struct Rest {
    bool may_be_mutual = false;  ///< Whether the other might as well be resting on the piece.
    bool is_off_base = true;     ///< Whether the contact is only higher up, as a table's is with a chair under it.
    bool is_off_middle = true;
    ObjectId id = ObjectId::none;

    auto operator<=>(const Rest&) const = default;
};

/// Tests one piece against what is near it, for one kind of face.
class RestTest {
public:
    RestTest(const Body& body, RestFace face, WorkMeter& meter)
        : body_(body), face_(face), toward_(toward_face(body, face)), meter_(meter) {
        for (const Solid& solid : body.solids) {
            base_ = std::max(base_, reach_of(solid, toward_));
        }
    }

    [[nodiscard]] std::optional<Rest> on(const Body& other) const {
        std::optional<Rest> best;
        const Bounds near = body_.bounds.grown(resting_gap);
        for (const Solid& obstacle : std::span(other.solids).first(other.steady_solids)) {
            const Bounds reach = bounds_of(obstacle).grown(resting_gap);
            for (const Solid& solid : reach.meets(near) ? body_.solids : std::span<const Solid>()) {
                if (touches(solid, obstacle, reach)) {
                    const Rest rest{may_be_mutual(other), reach_of(solid, toward_) < base_ - resting_gap,
                                    !is_behind_middle(obstacle), other.id};
                    best = best ? std::min(*best, rest) : rest;
                }
            }
        }
        return best;
    }

private:
    [[nodiscard]] bool touches(const Solid& solid, const Solid& obstacle, const Bounds& reach) const {
        return meter_.spend(1) && bounds_of(solid).meets(reach) && meter_.spend(steps_of_rest_test) &&
               is_flush(sweep(solid, toward_, resting_gap, obstacle), face_, toward_);
    }

    [[nodiscard]] bool may_be_mutual(const Body& other) const {
        const RestFace level = face_ == RestFace::floor ? RestFace::ceiling : RestFace::floor;
        return other.is_carried() && may_rest_on(*other.kind, face_ == RestFace::wall ? face_ : level);
    }

    [[nodiscard]] bool is_behind_middle(const Solid& obstacle) const {
        return cast_ray({body_.bounds.center(), toward_}, unlimited, obstacle).has_value();
    }

    const Body& body_;
    RestFace face_;
    Vec3 toward_;
    double base_ = -unlimited;
    WorkMeter& meter_;
};

std::vector<Rest> rests_of(const BodyIndex& index, const Body& body) {
    std::vector<Rest> rests;
    for (const RestFace face : body.kind->rests_on) {
        const RestTest test(body, face, index.meter());
        index.for_each_near(body.bounds.grown(resting_gap), BodyIndex::Among::objects, [&](const Body& other) {
            if (const auto rest =
                    other.id != body.id && meets_needs(*body.kind, other) ? test.on(other) : std::nullopt) {
                rests.push_back(*rest);
            }
            return true;
        });
    }
    return rests;
}

bool rests_on_ground(const World& world, const Body& body) {
    const GroundSurvey survey = survey_ground(world, body);
    return survey.lowest <= body.bounds.low.y + resting_gap && touches_ground(world, body, survey);
}

}  // namespace

RestFace face_with_normal(const Vec3& normal) {
    if (std::abs(normal.y) < least_floor_normal) {
        return RestFace::wall;
    }
    return normal.y > 0 ? RestFace::floor : RestFace::ceiling;
}

bool meets_needs(const PieceKind& kind, const Body& holder) {
    return kind.needs.empty() ||
           (holder.kind != nullptr && std::ranges::find_first_of(kind.needs, holder.kind->tags) != kind.needs.end());
}

Body resting_body_of(ObjectId id, Piece piece, const Grid& grid) {
    piece.swing = 0;
    return body_of(id, std::move(piece), grid);
}

GroundSurvey survey_ground(const World& world, const Body& body) {
    const Mat3 axes = body.frame.rotation.matrix();
    const auto ends_along = [&](const Vec3& axis) {
        std::array ends{unlimited, -unlimited};
        for (const Solid& solid : body.solids) {
            ends = {std::min(ends[0], -reach_of(solid, -axis)), std::max(ends[1], reach_of(solid, axis))};
        }
        return ends;
    };
    const std::array xs = ends_along(axes[0]);
    const std::array zs = ends_along(axes[2]);
    GroundSurvey survey;
    const auto sample = [&](double x, double z) {
        const std::optional<Hit> hit = ground_under(world.ground(), axes[0] * x + axes[2] * z);
        survey.lowest = hit ? std::min(survey.lowest, hit->point.y) : survey.lowest;
        survey.highest = hit ? std::max(survey.highest, hit->point.y) : survey.highest;
        return hit;
    };
    for (const double x : xs) {
        sample(x, zs[0]);
        sample(x, zs[1]);
    }
    survey.middle = sample((xs[0] + xs[1]) / 2, (zs[0] + zs[1]) / 2);
    return survey;
}

bool touches_ground(const World& world, const Body& body, const GroundSurvey& survey) {
    if (survey.highest >= body.bounds.low.y - resting_gap) {
        return true;
    }
    // A drag puts a piece down on the highest ground under it, which may be between the points of the survey.
    return survey.highest > -unlimited &&
           world.ground().sweep(Cluster(body.solids), Vec3{0}, -up, resting_gap).has_value();
}

bool rests_on_land(const World& world, const Body& body) {
    if (!body.kind->needs.empty()) {
        return false;
    }
    if (may_rest_on(*body.kind, RestFace::floor) && rests_on_ground(world, body)) {
        return true;
    }
    const Cluster cluster(body.solids);
    bool rests = false;
    WorldInternals::for_each_land(world, [&](const Obstacles& land) {
        for (const RestFace face : body.kind->rests_on) {
            const Vec3 toward = toward_face(body, face);
            rests = rests || is_flush(land.sweep(cluster, Vec3{0}, toward, resting_gap), face, toward);
        }
    });
    return rests;
}

std::vector<ObjectId> objects_under(const BodyIndex& index, const Body& body) {
    const std::vector<Rest> rests = rests_of(index, body);
    std::vector<ObjectId> ids(rests.size());
    std::ranges::transform(rests, ids.begin(), &Rest::id);
    return ids;
}

bool rests_against(const Body& body, const Body& other, WorkMeter& meter) {
    return std::ranges::any_of(body.kind->rests_on,
                               [&](RestFace face) { return RestTest(body, face, meter).on(other).has_value(); });
}

ObjectId carrier_of(const BodyIndex& index, const Body& body) {
    const std::vector<Rest> rests = rests_of(index, body);
    if (rests.empty()) {
        return ObjectId::none;
    }
    const Rest best = std::ranges::min(rests);
    const bool is_doubtful = best.may_be_mutual || best.is_off_base || best.is_off_middle;
    return is_doubtful && rests_on_land(index.world(), body) ? ObjectId::none : best.id;
}

ObjectId resting_on(const World& world, ObjectId piece) {
    const std::optional<Piece> found = world.piece(piece);
    if (!found || !found->is_free() || found->storage) {
        return ObjectId::none;
    }
    WorkMeter meter(steps_allowed_for(1, 0));
    return carrier_of(BodyIndex(world, std::vector<ObjectId>(), meter), resting_body_of(piece, *found, world.grid()));
}

}  // namespace trowel
