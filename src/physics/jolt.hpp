#pragma once

#include <trowel/world/obstacles.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

// Our values as Jolt's, and back.
namespace trowel::jolt {

/// Registers Jolt's types, unless the game has. To be called before anything else of Jolt's.
void start();

[[nodiscard]] JPH::Vec3 to_jolt(const Vec3& vector);
[[nodiscard]] JPH::Quat to_jolt(const Rotation& rotation);
[[nodiscard]] Vec3 from_jolt(JPH::Vec3Arg vector);
[[nodiscard]] Rotation from_jolt(JPH::QuatArg rotation);

/// About its box's centre, unturned.
[[nodiscard]] JPH::ShapeRefC shape_of(const Solid& solid);
/// About `origin`. Null if no triangle has any area.
[[nodiscard]] JPH::ShapeRefC shape_of(std::span<const Triangle> triangles, const Vec3& origin);

}  // namespace trowel::jolt
