#pragma once

#include "physics/jolt.hpp"

#include <trowel/physics/physics.hpp>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <set>

namespace trowel {

/// The threads that step bodies: the caller's, and helpers that start when they are first of use.
class JobPool {
public:
    /// Call `jolt::start` first.
    explicit JobPool(unsigned helper_count) : helper_count_(helper_count) {}

    [[nodiscard]] JPH::JobSystem& jobs_for(std::uint32_t awake);

private:
    unsigned helper_count_;
    JPH::JobSystemSingleThreaded alone_{JPH::cMaxPhysicsJobs};
    std::optional<JPH::JobSystemThreadPool> together_;
};

/// Makes one body of a pair immovable for the other alone.
class OneWayContacts final : public JPH::ContactListener {
public:
    /// Each is the immovable body, and then the other. They are only read during a step, by any thread.
    std::set<std::pair<JPH::BodyID, JPH::BodyID>> pairs;

    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
};

/// One Jolt world, in our own terms. Its floats are measured from an origin, so that they stay fine far out.
class Bodies {
public:
    using Id = JPH::BodyID;

    /// Floats are good to a quarter of a thousandth within this far of the origin.
    static constexpr double range = 2048;
    static constexpr std::size_t capacity = 1U << 17U;

    /// Call `jolt::start` first.
    Bodies(const Game& game, const Vec3& origin);

    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] std::size_t count() const { return system_.GetNumBodies(); }

    /// Each of these is fixed, and joins the others with the next step. Its id is invalid if there is no room for it.
    Id add(const Solid& solid, Material material, ObjectId loose_part = ObjectId::none);
    Id add(std::span<const Triangle> triangles);
    Id add_plane(double height);
    void remove(Id id);

    void set_material(Id id, Material material);
    /// One that is free still lies asleep, until it is woken or struck.
    void set_free(Id id, bool is_free);
    /// One that is fixed stays so.
    void wake(Id id);
    void put_to_sleep(Id id);
    /// The share of its spin that it loses in a second.
    void set_spin_loss(Id id, double loss);

    /// For the next step, `other` bounces off the body as if that were fixed.
    void shield_from(Id id, Id other) { one_way_.pairs.emplace(id, other); }

    /// Until then, a new body that has been woken does not count as awake.
    void admit_newcomers();
    /// `neighbours` is the sum of those of all free bodies, which says how many contacts there may be.
    void step(JobPool& jobs, std::size_t neighbours);

    [[nodiscard]] bool is_awake(Id id) const { return body(id).IsActive(); }
    /// None unless it is a loose part's.
    [[nodiscard]] ObjectId loose_part_of(Id id) const { return ObjectId{body(id).GetUserData()}; }
    /// The admitted bodies whose bounds meet these, in no useful order. It stops once it has more than `most`.
    [[nodiscard]] std::vector<Id> meeting(const Bounds& bounds, std::size_t most) const;
    [[nodiscard]] Spot spot(Id id) const;
    [[nodiscard]] Bounds bounds(Id id) const;
    [[nodiscard]] Vec3 velocity(Id id) const { return jolt::from_jolt(body(id).GetLinearVelocity()); }

private:
    [[nodiscard]] JPH::Body& body(Id id) const { return *system_.GetBodyLockInterfaceNoLock().TryGetBody(id); }
    [[nodiscard]] JPH::BodyInterface& interface() { return system_.GetBodyInterfaceNoLock(); }
    Id add(const JPH::Shape* shape, const Spot& spot, Material material, ObjectId loose_part);

    Vec3 origin_;
    double scale_;
    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_pair_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    OneWayContacts one_way_;
    JPH::PhysicsSystem system_;
    /// Jolt's tree stays in shape only if bodies enter it in batches.
    std::vector<Id> newcomers_;
    std::vector<Id> woken_;
};

}  // namespace trowel
