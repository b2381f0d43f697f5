#include "base/existing.hpp"
#include "rules/carrying.hpp"
#include "rules/footing.hpp"
#include "rules/targets.hpp"
#include "tools/increments.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/tools/ghost.hpp>
#include <trowel/tools/queries.hpp>
#include <trowel/tools/slot_aim.hpp>

namespace trowel::query {
namespace {

/// Far enough to cross the whole world from any point that a query may start at.
constexpr double ray_length = 4 * max_point;

std::optional<Refusal> invalid_if(const std::optional<std::string_view>& flaw) {
    return flaw ? std::optional(Refusal(Reason::invalid, *flaw)) : std::nullopt;
}

std::optional<Refusal> check_turns(int turns) {
    return quarter_turn_range.contains(turns) ? std::nullopt : invalid_if("Turns must be from 0 to 3");
}

Result<Vec3> unit_direction(const Vec3& direction) {
    const std::optional<Vec3> unit = direction_of(direction);
    return unit ? Result<Vec3>(*unit) : Refusal(Reason::invalid, "A direction must be finite, and not zero");
}

Result<Ray> unit_ray(const Ray& ray) {
    if (const auto refusal = check_point(ray.origin, "origin")) {
        return *refusal;
    }
    const Result<Vec3> direction = unit_direction(ray.direction);
    return direction ? Result<Ray>({ray.origin, *direction}) : direction.refusal();
}

/// Answers `place(hit)`, or nothing if the ray meets nothing.
template <class Ghost, class Place>
Result<std::optional<Ghost>> aim(const World& world, const Ray& ray, Place place) {
    const Result<std::optional<Hit>> cast = cast_ray(world, ray);
    if (!cast) {
        return cast.refusal();
    }
    const std::optional<Hit>& hit = *cast;
    return hit ? std::optional<Ghost>(place(*hit)) : std::nullopt;
}

}  // namespace

std::optional<Refusal> check_point(const Vec3& point, std::string_view name) {
    if (is_in_range(point, {-max_point, max_point})) {
        return std::nullopt;
    }
    return Refusal(Reason::invalid, "The " + std::string(name) + " must be within 1000000 either way");
}

Result<std::optional<Hit>> cast_ray(const World& world, const Ray& ray) {
    const Result<Ray> unit = unit_ray(ray);
    if (!unit) {
        return unit.refusal();
    }
    return Surroundings(world).cast_ray(*unit, ray_length);
}

Result<std::optional<Solid>> aim_part(const World& world, const Ray& ray, const Solid& ghost, double increment) {
    const Solid solid{.shape = ghost.shape, .size = ghost.size};
    const std::optional<std::string_view> flaw = find_increment_flaw(increment);
    if (const auto refusal = invalid_if(flaw ? flaw : find_flaw(Part{solid}))) {
        return *refusal;
    }
    return aim<Solid>(world, ray, [&](const Hit& hit) { return place_ghost(solid, hit, increment); });
}

Result<std::optional<Piece>> aim_piece(const Game& game, const World& world, const Ray& ray, const Piece& ghost) {
    if (const auto refusal = check_turns(ghost.placement.turns)) {
        return *refusal;
    }
    const PieceKind* kind = world.grid().kind_named(ghost.name);
    if (kind == nullptr) {
        return Refusal(Reason::invalid, "No such piece: " + ghost.name);
    }
    return aim<Piece>(world, ray, [&](const Hit& hit) {
        return put_down(world, ghost, trowel::aim_piece(game, world, *kind, hit, ghost.placement.turns));
    });
}

Result<std::optional<Spot>> aim_free_piece(const Game& game, const World& world, const Ray& ray, std::string_view name,
                                           const FreeAimOptions& wanted) {
    const PieceKind* kind = world.grid().kind_named(name);
    if (kind == nullptr || kind->form.slot != SlotKind::free) {
        return Refusal(Reason::invalid, "No such free piece: " + std::string(name));
    }
    const Result<Ray> unit = unit_ray(ray);
    if (!unit) {
        return unit.refusal();
    }
    const std::optional<Hit> hit = Surroundings(world, wanted.ignored).cast_ray(*unit, ray_length);
    return hit ? std::optional(trowel::aim_free_piece(game, world, *kind, *hit, wanted)) : std::nullopt;
}

Result<std::optional<Contact>> sweep(const World& world, std::vector<ObjectId> ids, const Vec3& offset,
                                     const Vec3& direction, double max_distance) {
    const Result<std::vector<ObjectId>> moving = targets_with_carried(world, std::move(ids));
    const Result<Vec3> unit = unit_direction(direction);
    if (!moving || !unit) {
        return moving ? unit.refusal() : moving.refusal();
    }
    if (const auto refusal = check_point(offset, "offset")) {
        return *refusal;
    }
    if (!Range{0, unlimited}.contains(max_distance)) {
        return Refusal(Reason::invalid, "The max_distance must not be negative");
    }
    return Surroundings(world, *moving).sweep(existing(world.cluster(*moving)), offset, *unit, max_distance);
}

Result<Dragger> grab(const World& world, std::vector<ObjectId> ids, const Vec3& point) {
    Result<std::vector<ObjectId>> standing = checked_targets(world, std::move(ids));
    if (const auto refusal = standing ? check_point(point, "grab point") : standing.refusal()) {
        return *refusal;
    }
    return existing(Dragger::grab(world, std::move(*standing), point));
}

Result<Vec3> follow(Dragger& dragger, const Ray& pointer, double increment) {
    const Result<Ray> unit = unit_ray(pointer);
    if (const auto refusal = unit ? invalid_if(find_increment_flaw(increment)) : unit.refusal()) {
        return *refusal;
    }
    return dragger.follow(*unit, {increment, ray_length});
}

Result<std::vector<ObjectId>> find(const World& world, const Bounds& box) {
    for (const auto& refusal : {check_point(box.low, "low"), check_point(box.high, "high")}) {
        if (refusal) {
            return *refusal;
        }
    }
    std::vector<ObjectId> ids = world.objects_near(box);
    std::erase_if(ids, [&](ObjectId id) { return !world.bounds(id).meets(box); });
    return ids;
}

Result<ObjectId> piece_at(const World& world, const Cell& cell, SlotKind slot, int turns) {
    if (const auto refusal = check_turns(turns)) {
        return *refusal;
    }
    if (slot == SlotKind::free) {
        return Refusal(Reason::invalid, "A free piece is in no slot");
    }
    return world.piece_at(Slot::at(cell, slot, turns));
}

}  // namespace trowel::query
