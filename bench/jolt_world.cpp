#include "jolt_world.hpp"

#include "physics/jolt.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <map>

namespace trowel::bench {
namespace {

using jolt::to_jolt;

/// Casts each body that the broad phase finds backward against the compound.
class BackwardCaster final : public JPH::CastShapeBodyCollector {
public:
    BackwardCaster(const JPH::PhysicsSystem& system, const JPH::Shape& compound, const JPH::Vec3& center,
                   const JPH::Vec3& travel)
        : bodies_(system.GetBodyLockInterfaceNoLock()), compound_(compound), center_(center), travel_(travel) {}

    void AddHit(const JPH::BroadPhaseCastResult& found) override {
        const JPH::Body& body = *bodies_.TryGetBody(found.mBodyID);
        // Measured from the compound, which keeps the floats fine and the compound's transform the identity.
        const JPH::ShapeCast cast(body.GetShape(), JPH::Vec3::sOne(),
                                  body.GetCenterOfMassTransform().PostTranslated(-center_), -travel_);
        JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings_, &compound_, JPH::Vec3::sOne(), {},
                                                            JPH::Mat44::sIdentity(), {}, {}, nearest_);
        if (nearest_.HadHit() && nearest_.GetEarlyOutFraction() < GetEarlyOutFraction()) {
            UpdateEarlyOutFraction(nearest_.GetEarlyOutFraction());
        }
    }

    [[nodiscard]] double fraction() const { return nearest_.HadHit() ? nearest_.mHit.mFraction : 1; }

private:
    const JPH::BodyLockInterfaceNoLock& bodies_;
    const JPH::Shape& compound_;
    JPH::Vec3 center_;
    JPH::Vec3 travel_;
    JPH::ShapeCastSettings settings_;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest_;
};

}  // namespace

struct JoltWorld::State {
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;
    std::map<std::tuple<Shape, double, double, double>, JPH::ShapeRefC> shapes;
    JPH::ShapeRefC compound;

    /// A cylinder comes wrapped in a quarter turn, which would slow every query. The turn goes to its body instead.
    std::pair<const JPH::Shape*, JPH::Quat> shape_and_rotation_of(const Solid& solid) {
        JPH::ShapeRefC& shape = shapes[{solid.shape, solid.size.x, solid.size.y, solid.size.z}];
        shape = shape != nullptr ? shape : jolt::shape_of(solid);
        if (solid.shape != Shape::cylinder) {
            return {shape, to_jolt(solid.rotation)};
        }
        const JPH::RefConst wrapper = JPH::StaticCast<JPH::RotatedTranslatedShape>(shape);
        return {wrapper->GetInnerShape(), to_jolt(solid.rotation) * wrapper->GetRotation()};
    }
};

JoltWorld::JoltWorld(std::span<const Solid> solids) {
    jolt::start();
    state_ = std::make_unique<State>();
    state_->system.Init(static_cast<JPH::uint>(solids.size()), 0, 1024, 1024, state_->layers, state_->broad_filter,
                        state_->pair_filter);
    JPH::BodyInterface& bodies = state_->system.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (const Solid& solid : solids) {
        const auto [shape, rotation] = state_->shape_and_rotation_of(solid);
        const JPH::BodyCreationSettings settings(shape, to_jolt(solid.position), rotation, JPH::EMotionType::Static, 0);
        ids.push_back(bodies.CreateBody(settings)->GetID());
    }
    const int count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
    state_->system.OptimizeBroadPhase();
}

JoltWorld::~JoltWorld() = default;

void JoltWorld::grab(std::span<const Solid> solids) {
    JPH::StaticCompoundShapeSettings settings;
    for (const Solid& solid : solids) {
        const auto [shape, rotation] = state_->shape_and_rotation_of(solid);
        settings.AddShape(to_jolt(solid.position), rotation, shape);
    }
    state_->compound = settings.Create().Get();
}

double JoltWorld::sweep(const Vec3& offset, const Vec3& direction, double max_distance) const {
    const JPH::Shape& compound = *state_->compound;
    const JPH::Vec3 center = compound.GetCenterOfMass() + to_jolt(offset);
    JPH::AABoxCast cast{compound.GetLocalBounds(), to_jolt(direction * max_distance)};
    cast.mBox.Translate(center);
    BackwardCaster caster(state_->system, compound, center, cast.mDirection);
    state_->system.GetBroadPhaseQuery().CastAABox(cast, caster);
    return caster.fraction() * max_distance;
}

double JoltWorld::cast_ray(const Ray& ray, double max_distance) const {
    JPH::RayCastResult hit;
    const JPH::RRayCast cast(to_jolt(ray.origin), to_jolt(ray.direction * max_distance));
    return state_->system.GetNarrowPhaseQueryNoLock().CastRay(cast, hit) ? hit.mFraction * max_distance : max_distance;
}

}  // namespace trowel::bench
