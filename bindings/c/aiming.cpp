#include "formats/script/reading.hpp"
#include "keeper.hpp"
#include "rules/footing.hpp"
#include "rules/targets.hpp"
#include "tools/increments.hpp"

#include <trowel/tools/dragger.hpp>
#include <trowel/tools/ghost.hpp>
#include <trowel/tools/slot_aim.hpp>

using namespace trowel;
using namespace trowel::c;

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_dragger {
    Dragger dragger;
};

namespace {

std::optional<Hit> hit_by(const World& world, const trowel_ray& ray) {
    return Surroundings(world).cast_ray(from_c(ray), script::aim_distance);
}

double given_increment(double increment) {
    const std::optional<std::string_view> flaw = find_increment_flaw(increment);
    require(!flaw, flaw.value_or(""));
    return increment;
}

std::vector<ObjectId> given_standing_ids(const World& world, const trowel_id* ids, std::size_t count) {
    Result<std::vector<ObjectId>> checked = checked_targets(world, given_ids(ids, count));
    if (!checked) {
        throw std::invalid_argument(checked.refusal().detail);
    }
    return std::move(*checked);
}

}  // namespace

trowel_status trowel_cast_ray(const trowel_world* world, trowel_ray ray, trowel_hit* hit) {
    return reading(world, [&](const World& held) {
        const std::optional<Hit> found = hit_by(held, ray);
        return found ? give(hit, {found->distance, to_c(found->point), to_c(found->normal), to_c(found->object)})
                     : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_aim_part(const trowel_world* world, trowel_ray ray, double increment, trowel_solid* ghost) {
    return reading(world, [&](const World& held) {
        const Solid solid{.shape = given_choice<Shape>(given(ghost, "ghost").shape, shape_count, "shape"),
                          .size = from_c(ghost->size)};
        if (const auto flaw = find_flaw(Part{solid})) {
            return answer(TROWEL_INVALID, *flaw);
        }
        const double step = given_increment(increment);
        const std::optional<Hit> hit = hit_by(held, ray);
        return hit ? give(ghost, to_c(place_ghost(solid, *hit, step))) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_aim_piece(const trowel_world* world, trowel_ray ray, trowel_piece* ghost) {
    return reading(world, [&](const World& held) {
        const Piece piece = from_c(given(ghost, "ghost"));
        const PieceKind* kind = held.grid().kind_named(piece.name);
        if (kind == nullptr) {
            return answer(TROWEL_INVALID, "No such piece: " + piece.name);
        }
        const std::optional<Hit> hit = hit_by(held, ray);
        if (!hit) {
            return answer(TROWEL_NOTHING);
        }
        const Placement placement = aim_piece(world->venue->game(), held, *kind, *hit, piece.placement.turns);
        return give(ghost, to_c(put_down(held, piece, placement), held.lattice()));
    });
}

trowel_status trowel_sweep(const trowel_world* world, const trowel_id* ids, size_t count, trowel_vec3 direction,
                           double max_distance, double* distance) {
    return reading(world, [&](const World& held) {
        require(max_distance >= 0, "The max_distance must not be negative");
        const std::vector<ObjectId> moving = given_standing_ids(held, ids, count);
        const Vec3 way = given_direction(direction);
        const std::optional<Cluster> cluster = held.cluster(moving);
        const auto contact =
            cluster ? Surroundings(held, moving).sweep(*cluster, Vec3{0}, way, max_distance) : std::nullopt;
        return contact ? give(distance, contact->distance) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_dragger_grab(const trowel_world* world, const trowel_id* ids, size_t count, trowel_vec3 point,
                                  trowel_dragger** dragger) {
    return reading(world, [&](const World& held) {
        given(dragger, "place for the dragger") = nullptr;
        auto grabbed = Dragger::grab(held, given_standing_ids(held, ids, count), given_point(point, "point"));
        return grabbed ? give(dragger, new trowel_dragger{std::move(*grabbed)}) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_dragger_follow(trowel_dragger* dragger, trowel_ray pointer, double increment,
                                    trowel_vec3* offset) {
    return guarded([&] {
        const DragOptions options{given_increment(increment), script::aim_distance};
        return give(offset, to_c(given(dragger, "dragger").dragger.follow(from_c(pointer), options)));
    });
}

void trowel_dragger_destroy(trowel_dragger* dragger) {
    delete dragger;
}
