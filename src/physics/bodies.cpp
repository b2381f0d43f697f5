#include "physics/bodies.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

namespace trowel {
namespace {

using jolt::from_jolt;
using jolt::to_jolt;

/// Jolt rebuilds the tree of a layer whenever anything in it has moved.
enum Layer : std::uint8_t { anchored_layer, loose_layer };

/// Fewer are stepped sooner than other threads could be woken.
constexpr std::uint32_t awake_worth_sharing = 100;

// A tall stack sways unless the solver goes round it many times, so a few awake parts get the rounds that many would
// share.
constexpr std::uint32_t solver_budget = 10'000;
constexpr std::uint32_t fewest_rounds = 10;
constexpr std::uint32_t most_rounds = 100;
/// A part with many neighbours takes as long to solve as several.
constexpr std::size_t neighbours_worth_a_part = 12;

// For each part that may be awake. In a heap, it touches about six others.
constexpr std::uint32_t pairs_each = 32;
constexpr std::uint32_t contacts_each = 12;
constexpr std::uint32_t scratch_bytes_each = 16 << 10U;

std::uint32_t room_for(const Game& game) {
    return game.physics.max_awake + 200;
}

float mean_elasticity(const JPH::Body& first, const JPH::SubShapeID& /*first_shape*/, const JPH::Body& second,
                      const JPH::SubShapeID& /*second_shape*/) {
    return (first.GetRestitution() + second.GetRestitution()) / 2;
}

/// A needle spins so much more easily about its length that the solver would fling it away.
JPH::MassProperties mass_of(const JPH::Shape& shape) {
    constexpr float least_share = 2e-4F;
    JPH::MassProperties mass = shape.GetMassProperties();
    const JPH::Vec3 moments = mass.mInertia.GetDiagonal3();
    mass.mInertia.SetDiagonal3(moments + JPH::Vec3::sReplicate(least_share * moments.ReduceMax()));
    return mass;
}

JPH::PhysicsSettings settings_for(double scale) {
    JPH::PhysicsSettings settings;
    // So that a part at rest touches what it lies on, and does not overlap it.
    settings.mPenetrationSlop = static_cast<float>(touch_tolerance / 2);
    settings.mMinVelocityForRestitution *= static_cast<float>(scale);
    settings.mPointVelocitySleepThreshold *= static_cast<float>(scale);
    settings.mSpeculativeContactDistance *= static_cast<float>(scale);
    return settings;
}

class BoundedCollector final : public JPH::CollideShapeBodyCollector {
public:
    BoundedCollector(const JPH::BodyLockInterface& bodies, const JPH::AABox& box, std::size_t most)
        : bodies_(bodies), box_(box), most_(most) {}

    void AddHit(const JPH::BodyID& id) override {
        // The broad phase's own boxes are wider, by how much depending on the timing of threads.
        if (bodies_.TryGetBody(id)->GetWorldSpaceBounds().Overlaps(box_)) {
            hits.push_back(id);
        }
        if (hits.size() > most_) {
            ForceEarlyOut();
        }
    }

    std::vector<JPH::BodyID> hits;

private:
    const JPH::BodyLockInterface& bodies_;
    JPH::AABox box_;
    std::size_t most_;
};

}  // namespace

void OneWayContacts::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                                    const JPH::ContactManifold& /*manifold*/, JPH::ContactSettings& settings) {
    if (pairs.contains({first.GetID(), second.GetID()})) {
        settings.mInvMassScale1 = 0;
        settings.mInvInertiaScale1 = 0;
    } else if (pairs.contains({second.GetID(), first.GetID()})) {
        settings.mInvMassScale2 = 0;
        settings.mInvInertiaScale2 = 0;
    }
}

void OneWayContacts::OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                                        const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    OnContactAdded(first, second, manifold, settings);
}

JPH::JobSystem& JobPool::jobs_for(std::uint32_t awake) {
    if (helper_count_ == 0 || awake < awake_worth_sharing) {
        return alone_;
    }
    if (!together_) {
        together_.emplace(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(helper_count_));
    }
    return *together_;
}

Bodies::Bodies(const Game& game, const Vec3& origin)
    : origin_(origin), scale_(game.character.scale()), scratch_(scratch_bytes_each * room_for(game)) {
    layers_.MapObjectToBroadPhaseLayer(anchored_layer, JPH::BroadPhaseLayer(anchored_layer));
    layers_.MapObjectToBroadPhaseLayer(loose_layer, JPH::BroadPhaseLayer(loose_layer));
    system_.Init(capacity, 1, pairs_each * room_for(game), contacts_each * room_for(game), layers_, any_broad_pair_,
                 any_pair_);
    system_.SetGravity(to_jolt(-up * game.physics.gravity));
    system_.SetCombineRestitution(mean_elasticity);
    system_.SetPhysicsSettings(settings_for(scale_));
}

Bodies::Id Bodies::add(const Solid& solid, Material material, ObjectId loose_part) {
    return add(jolt::shape_of(solid), solid.spot(), material, loose_part);
}

Bodies::Id Bodies::add(std::span<const Triangle> triangles) {
    const JPH::ShapeRefC mesh = triangles.empty() ? nullptr : jolt::shape_of(triangles, origin_);
    return mesh != nullptr ? add(mesh, {origin_}, Material::ground, ObjectId::none) : Id();
}

Bodies::Id Bodies::add_plane(double height) {
    const JPH::ShapeRefC plane =
        new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0), nullptr, static_cast<float>(range + 2 * max_part_size));
    return add(plane, {{origin_.x, height, origin_.z}}, Material::ground, ObjectId::none);
}

Bodies::Id Bodies::add(const JPH::Shape* shape, const Spot& spot, Material material, ObjectId loose_part) {
    const bool may_move = loose_part != ObjectId::none;
    JPH::BodyCreationSettings settings(shape, to_jolt(spot.position - origin_), to_jolt(spot.rotation),
                                       JPH::EMotionType::Static, may_move ? loose_layer : anchored_layer);
    settings.mUserData = static_cast<std::uint64_t>(loose_part);
    settings.mAllowDynamicOrKinematic = may_move;
    if (may_move) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride = mass_of(*shape);
    }
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mMaxLinearVelocity *= static_cast<float>(scale_);
    const JPH::Body* made = interface().CreateBody(settings);
    if (made == nullptr) {
        return {};
    }
    set_material(made->GetID(), material);
    newcomers_.push_back(made->GetID());
    return made->GetID();
}

void Bodies::remove(Id id) {
    if (!id.IsInvalid()) {
        admit_newcomers();
        interface().RemoveBody(id);
        interface().DestroyBody(id);
    }
}

void Bodies::set_material(Id id, Material material) {
    const Substance substance = substance_of(material);
    JPH::Body& changed = body(id);
    changed.SetFriction(static_cast<float>(substance.friction));
    changed.SetRestitution(static_cast<float>(substance.elasticity));
    if (JPH::MotionProperties* motion = changed.GetMotionPropertiesUnchecked()) {
        // A shape's own mass is what it would have if it were of water.
        motion->ScaleToMass(changed.GetShape()->GetMassProperties().mMass * static_cast<float>(substance.density));
    }
}

void Bodies::set_free(Id id, bool is_free) {
    interface().SetMotionType(id, is_free ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                              JPH::EActivation::DontActivate);
}

void Bodies::wake(Id id) {
    if (body(id).IsStatic()) {
        return;
    }
    if (body(id).IsInBroadPhase()) {
        interface().ActivateBody(id);
    } else {
        woken_.push_back(id);
    }
}

void Bodies::put_to_sleep(Id id) {
    interface().DeactivateBody(id);
}

void Bodies::set_spin_loss(Id id, double loss) {
    body(id).GetMotionProperties()->SetAngularDamping(static_cast<float>(loss));
}

void Bodies::admit_newcomers() {
    if (newcomers_.empty()) {
        return;
    }
    const int count = static_cast<int>(newcomers_.size());
    interface().AddBodiesFinalize(newcomers_.data(), count, interface().AddBodiesPrepare(newcomers_.data(), count),
                                  JPH::EActivation::DontActivate);
    interface().ActivateBodies(woken_.data(), static_cast<int>(woken_.size()));
    newcomers_.clear();
    woken_.clear();
}

void Bodies::step(JobPool& jobs, std::size_t neighbours) {
    admit_newcomers();
    const std::uint32_t awake = std::max(system_.GetNumActiveBodies(JPH::EBodyType::RigidBody), 1U);
    const auto load = std::max(awake, static_cast<std::uint32_t>(neighbours / neighbours_worth_a_part));
    JPH::PhysicsSettings settings = system_.GetPhysicsSettings();
    settings.mNumVelocitySteps = std::clamp(solver_budget / load, fewest_rounds, most_rounds);
    system_.SetPhysicsSettings(settings);
    system_.SetContactListener(one_way_.pairs.empty() ? nullptr : &one_way_);
    const int substeps = load * most_rounds * 2 <= solver_budget ? 2 : 1;
    // Its only failure is to have left out contacts for lack of room, and the next step finds those again.
    system_.Update(static_cast<float>(tick_seconds), substeps, &scratch_, &jobs.jobs_for(awake));
    one_way_.pairs.clear();
}

std::vector<Bodies::Id> Bodies::meeting(const Bounds& bounds, std::size_t most) const {
    const JPH::AABox box(to_jolt(bounds.low - origin_), to_jolt(bounds.high - origin_));
    BoundedCollector collector(system_.GetBodyLockInterfaceNoLock(), box, most);
    system_.GetBroadPhaseQuery().CollideAABox(box, collector);
    return std::move(collector.hits);
}

Spot Bodies::spot(Id id) const {
    return {origin_ + from_jolt(body(id).GetPosition()), from_jolt(body(id).GetRotation())};
}

Bounds Bodies::bounds(Id id) const {
    const JPH::AABox& box = body(id).GetWorldSpaceBounds();
    return {origin_ + from_jolt(box.mMin), origin_ + from_jolt(box.mMax)};
}

}  // namespace trowel
