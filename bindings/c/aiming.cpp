#include "world_owner.hpp"

#include <trowel/tools/on_foot.hpp>
#include <trowel/tools/queries.hpp>

using namespace trowel;
using namespace trowel::c;

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_dragger {
    Dragger dragger;
};

trowel_status trowel_cast_ray(const trowel_world* world, trowel_ray ray, trowel_hit* hit) {
    return reading(world, [&](const World& target) {
        const std::optional<Hit> found = accepted(query::cast_ray(target, from_c(ray)));
        return found ? give(hit, to_c(*found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_aim_part(const trowel_world* world, trowel_ray ray, double increment, trowel_solid* ghost) {
    return reading(world, [&](const World& target) {
        const Solid wanted{.shape = given_choice<Shape>(given(ghost, "ghost").shape, shape_count, "shape"),
                           .size = from_c(ghost->size)};
        const std::optional<Solid> aimed = accepted(query::aim_part(target, from_c(ray), wanted, increment));
        return aimed ? give(ghost, to_c(*aimed)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_aim_piece(const trowel_world* world, trowel_ray ray, trowel_piece* ghost) {
    return reading(world, [&](const World& target) {
        const Piece wanted = from_c(given(ghost, "ghost"));
        const auto aimed = accepted(query::aim_piece(world->interpreter->game(), target, from_c(ray), wanted));
        return aimed ? give(ghost, to_c(*aimed, target.lattice())) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_aim_free_piece(const trowel_world* world, trowel_ray ray, const char* name, int32_t turns,
                                    uint8_t snaps, trowel_spot* spot) {
    return reading(world, [&](const World& target) {
        const auto aimed =
            accepted(query::aim_free_piece(world->interpreter->game(), target, from_c(ray), given_text(name, "name"),
                                           {.turns = turns, .snaps = snaps != 0}));
        return aimed ? give(spot, to_c(*aimed)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_sweep(const trowel_world* world, const trowel_id* ids, size_t count, trowel_vec3 direction,
                           double max_distance, double* distance) {
    return reading(world, [&](const World& target) {
        const auto contact =
            accepted(query::sweep(target, given_ids(ids, count), Vec3{0}, from_c(direction), max_distance));
        return contact ? give(distance, contact->distance) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_camera_distance(const trowel_world* world, trowel_ray ray, double wanted, double margin,
                                     double* distance) {
    return reading(world, [&](const World& target) {
        const std::optional<Vec3> direction = direction_of(from_c(ray.direction));
        require(direction.has_value(), "The direction must be finite, and not zero");
        require(wanted >= 0 && wanted <= max_coordinate, "The wanted distance must be from 0 to 100,000");
        require(margin >= min_part_size && margin <= max_part_size, "The margin must be from 0.001 to 2,048");
        const Ray along{given_point(ray.origin, "origin"), direction.value_or(up)};
        return give(distance, room_for_camera(target, along, wanted, margin));
    });
}

trowel_status trowel_dragger_grab(const trowel_world* world, const trowel_id* ids, size_t count, trowel_vec3 point,
                                  trowel_dragger** dragger) {
    return reading(world, [&](const World& target) {
        given(dragger, "place for the dragger") = nullptr;
        return give(dragger, new trowel_dragger{accepted(query::grab(target, given_ids(ids, count), from_c(point)))});
    });
}

trowel_status trowel_dragger_follow(trowel_dragger* dragger, trowel_ray pointer, double increment,
                                    trowel_vec3* offset) {
    return guarded([&] {
        return give(offset,
                    to_c(accepted(query::follow(given(dragger, "dragger").dragger, from_c(pointer), increment))));
    });
}

void trowel_dragger_destroy(trowel_dragger* dragger) {
    delete dragger;
}
