#include "jolt_world.hpp"

#include "physics/jolt.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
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
    std::map<std::array<double, 3>, JPH::ShapeRefC> boxes;
    JPH::ShapeRefC compound;

    const JPH::Shape* box_of(const Vec3& size) {
        JPH::ShapeRefC& box = boxes[{size.x, size.y, size.z}];
        if (box == nullptr) {
            box = new JPH::BoxShape(to_jolt(size / 2.0), 0);
        }
        return box;
    }
};

JoltWorld::JoltWorld(std::span<const Solid> blocks) {
    jolt::start();
    state_ = std::make_unique<State>();
    state_->system.Init(static_cast<JPH::uint>(blocks.size()), 0, 1024, 1024, state_->layers, state_->broad_filter,
                        state_->pair_filter);
    JPH::BodyInterface& bodies = state_->system.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (const Solid& block : blocks) {
        const JPH::BodyCreationSettings settings(state_->box_of(block.size), to_jolt(block.position),
                                                 to_jolt(block.rotation), JPH::EMotionType::Static, 0);
        ids.push_back(bodies.CreateBody(settings)->GetID());
    }
    const int count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
    state_->system.OptimizeBroadPhase();
}

JoltWorld::~JoltWorld() = default;

void JoltWorld::grab(std::span<const Solid> blocks) {
    JPH::StaticCompoundShapeSettings settings;
    for (const Solid& block : blocks) {
        settings.AddShape(to_jolt(block.position), to_jolt(block.rotation), state_->box_of(block.size));
    }
    state_->compound = settings.Create().Get();
}

double JoltWorld::drop(const Vec3& offset, double max_distance) const {
    const JPH::Shape& compound = *state_->compound;
    const JPH::Vec3 center = compound.GetCenterOfMass() + to_jolt(offset);
    JPH::AABoxCast cast{compound.GetLocalBounds(), to_jolt(-up * max_distance)};
    cast.mBox.Translate(center);
    BackwardCaster caster(state_->system, compound, center, cast.mDirection);
    state_->system.GetBroadPhaseQuery().CastAABox(cast, caster);
    return caster.fraction() * max_distance;
}

}  // namespace trowel::bench
