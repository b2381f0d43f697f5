#include "physics/jolt.hpp"

#include "geometry/convex.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace trowel::jolt {
namespace {

/// Jolt finds a contact far faster between shapes whose edges are a little rounded.
float rounding_of(const Convex& convex) {
    return static_cast<float>(std::min({0.1, convex.half.x, convex.half.y, convex.half.z}) / 5);
}

JPH::ShapeRefC box_of(const Convex& convex) {
    return new JPH::BoxShape(to_jolt(convex.half), rounding_of(convex));
}

JPH::ShapeRefC cylinder_of(const Convex& convex) {
    const JPH::Vec3 half = to_jolt(convex.half);
    const JPH::ShapeRefC upright = new JPH::CylinderShape(half.GetX(), half.GetY(), rounding_of(convex));
    return new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), to_jolt(Rotation::about({0, 0, 1}, 90)), upright);
}

/// One that is too thin for Jolt to tell its faces apart is its box.
JPH::ShapeRefC hull_of(const Convex& convex) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding_of(convex);
    settings.mMaxErrorConvexRadius = rounding_of(convex);
    for (const Vec3& corner : convex.corners()) {
        settings.mPoints.push_back(to_jolt(corner));
    }
    const JPH::ShapeSettings::ShapeResult hull = settings.Create();
    const bool is_solid = hull.IsValid() && hull.Get()->GetVolume() > convex.half.x * convex.half.y * convex.half.z;
    return is_solid ? JPH::ShapeRefC(hull.Get()) : box_of(convex);
}

}  // namespace

void start() {
    static std::once_flag once;
    std::call_once(once, [] {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
    });
}

JPH::Vec3 to_jolt(const Vec3& vector) {
    const glm::vec3 single(vector);
    return {single.x, single.y, single.z};
}

JPH::Quat to_jolt(const Rotation& rotation) {
    const glm::quat single(rotation.quaternion());
    return JPH::Quat(single.x, single.y, single.z, single.w).Normalized();
}

Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

Rotation from_jolt(JPH::QuatArg rotation) {
    return Rotation::from_quaternion({rotation.GetW(), from_jolt(rotation.GetXYZ())}).value_or(Rotation());
}

JPH::ShapeRefC shape_of(const Solid& solid) {
    const Convex convex(solid);
    switch (convex.shape) {
    case Shape::ball:
        return new JPH::SphereShape(static_cast<float>(convex.half.y));
    case Shape::cylinder:
        return cylinder_of(convex);
    case Shape::wedge:
    case Shape::corner_wedge:
        return hull_of(convex);
    default:
        return box_of(convex);
    }
}

JPH::ShapeRefC shape_of(std::span<const Triangle> triangles, const Vec3& origin) {
    JPH::TriangleList list;
    for (const auto& [first, second, third] : triangles) {
        list.emplace_back(to_jolt(first - origin), to_jolt(second - origin), to_jolt(third - origin));
    }
    const JPH::ShapeSettings::ShapeResult mesh = JPH::MeshShapeSettings(list).Create();
    return mesh.IsValid() ? JPH::ShapeRefC(mesh.Get()) : nullptr;
}

}  // namespace trowel::jolt
