#pragma once

#include <trowel/rules/game.hpp>
#include <trowel/tools/dragger.hpp>
#include <trowel/tools/free_aim.hpp>

// Questions about a world whose arguments come from outside the program. Scripts, C and JavaScript all ask through
// these functions. A bad argument is refused as `invalid`, and a direction may have any length above zero.
namespace trowel::query {

/// A point of a query may be this far from the origin along each axis, so a ray can start outside the world.
inline constexpr double max_point = 10 * max_coordinate;

/// Refuses a point that is not finite or is past `max_point`. The refusal calls the point by this name.
[[nodiscard]] std::optional<Refusal> check_point(const Vec3& point, std::string_view name);

/// The first object, scenery or ground that the ray meets, if any.
[[nodiscard]] Result<std::optional<Hit>> cast_ray(const World& world, const Ray& ray);

/// Lays a ghost of this shape and size against the face that the ray meets, if it meets one.
[[nodiscard]] Result<std::optional<Solid>> aim_part(const World& world, const Ray& ray, const Solid& ghost,
                                                    double increment);

/// Puts a ghost, which has a name and the turns that the player wants, in the slot that the ray points to, if any.
[[nodiscard]] Result<std::optional<Piece>> aim_piece(const Game& game, const World& world, const Ray& ray,
                                                     const Piece& ghost);

/// Where the free piece of this name goes for the face or the socket that the ray points to, if it meets anything.
[[nodiscard]] Result<std::optional<Spot>> aim_free_piece(const Game& game, const World& world, const Ray& ray,
                                                         std::string_view name, const FreeAimOptions& wanted);

/// The first contact of objects that start at `offset` from where they stand and move along `direction`, if any.
[[nodiscard]] Result<std::optional<Contact>> sweep(const World& world, std::vector<ObjectId> ids, const Vec3& offset,
                                                   const Vec3& direction, double max_distance);

/// Starts a drag of objects that stand, held by a point on them.
[[nodiscard]] Result<Dragger> grab(const World& world, std::vector<ObjectId> ids, const Vec3& point);

/// The offset at which the dragged objects would rest.
[[nodiscard]] Result<Vec3> follow(Dragger& dragger, const Ray& pointer, double increment);

/// The objects that stand and whose bounds meet or touch the box, in ascending order.
[[nodiscard]] Result<std::vector<ObjectId>> find(const World& world, const Bounds& box);

/// The piece in one of a cell's slots, or `ObjectId::none`. A wall's turns say which edge of the cell it is on.
[[nodiscard]] Result<ObjectId> piece_at(const World& world, const Cell& cell, SlotKind slot, int turns);

}  // namespace trowel::query
