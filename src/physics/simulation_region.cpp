#include "physics/simulation_region.hpp"

#include "base/existing.hpp"
#include "physics/disturbances.hpp"
#include "world/quantization.hpp"

#include <ranges>

namespace trowel {
namespace {

/// A part that ends up within this of its saved place has not moved, so waking a stack writes nothing.
constexpr double unnoticed_shift = 0.005;
constexpr std::size_t most_fresh_rests = 64;
/// What an object in a patch costs in each tick, with its share of the work of unloading.
constexpr std::uint64_t steps_of_keeping = 8;
/// A patch this small is loaded however much work the tick has taken.
constexpr std::size_t small_patch = 8;

// In metres, which the game's scale turns into its own unit.
constexpr double strike_margin = 0.1;
constexpr double jitter = 0.25;
constexpr double neighbourhood = 64;
/// A part that gets this much lower in a turn, or between calmings, is still on its way.
constexpr double least_fall = 2;
/// A second. Of two parts whose speeds differ by less, neither is clearly the one that strikes.
constexpr double speed_of_blow = 0.5;

constexpr double seconds_looked_ahead = 0.25;
constexpr int ticks_between_calmings = 3 * ticks_per_second;
/// Nothing else would stop a ball on level ground. It grows by as much at each calming.
constexpr double rolling_loss = 0.3;

Bounds swept(Bounds bounds, const Vec3& travel) {
    bounds.include({bounds.low + travel, bounds.high + travel});
    return bounds;
}

/// At least as far as any of its points has moved.
double shift_of(const Solid& solid, const Spot& spot) {
    const Quaternion turn = (spot.rotation * solid.rotation.inverse()).quaternion();
    return glm::distance(solid.position, spot.position) +
           glm::length(Vec3{turn.x, turn.y, turn.z}) * glm::length(solid.size);
}

}  // namespace

SimulationRegion::SimulationRegion(Shared& shared, const Vec3& origin)
    : shared_(shared), scale_(shared.game.character.scale()), bodies_(shared.game, origin) {}

bool SimulationRegion::is_near(const Vec3& point) const {
    const double distance = glm::distance(point, bodies_.origin());
    const auto is_beside = [&](const Mover& mover) {
        return mover.patch.bounds.grown(neighbourhood * scale_).holds({point, point});
    };
    return distance < Bodies::range / 2 ||
           (distance < Bodies::range * 0.9 && std::ranges::any_of(std::views::values(movers_), is_beside));
}

bool SimulationRegion::set_moving(const World& world, ObjectId id, std::size_t box_overlaps, WorkMeter& meter) {
    std::optional<StaticBodyCache::Patch> patch =
        static_bodies_.load(world, world.bounds(id).grown(patch_margin * scale_), most_objects_near_part, meter);
    if (!patch || static_bodies_.body_of(id).IsInvalid()) {
        return false;
    }
    Mover& mover = set_free(world, id);
    mover.patch = std::move(*patch);
    mover.is_patch_stale = false;
    mover.box_overlaps = box_overlaps;
    shared_.box_overlaps += box_overlaps;
    bodies_.wake(mover.body);
    return true;
}

SimulationRegion::Mover& SimulationRegion::set_free(const World& world, ObjectId id, std::optional<PlayerId> driver) {
    const Bodies::Id body = static_bodies_.body_of(id);
    bodies_.set_free(body, true);
    bodies_.set_spin_loss(body, rolling_loss);
    shared_.free.insert(id);
    const Part part = existing(world.part(id));
    const Pusher pusher{part.placed_by, driver.value_or(part.placed_by)};
    return movers_.emplace(id, Mover{body, part.solid, pusher, {bounds_of(part.solid), {id}}}).first->second;
}

SimulationRegion::Movers::iterator SimulationRegion::fix(Movers::iterator mover) {
    if (mover->second.halt == Halt::for_now) {
        const Mover& halted = mover->second;
        const bool has_fallen = halted.spot.position.y < halted.saved.position.y - least_fall * scale_;
        shared_.fruitless_turns[mover->first] += has_fallen ? 0 : 1;
        shared_.disturbed.push_back(mover->first);
    }
    bodies_.set_free(mover->second.body, false);
    shared_.free.erase(mover->first);
    shared_.box_overlaps -= mover->second.box_overlaps;
    return movers_.erase(mover);
}

/// Merely asleep, it would be woken again by whatever touched it, in the middle of a step.
void SimulationRegion::halt(Mover& mover, Halt halt) {
    mover.halt = halt;
    bodies_.set_free(mover.body, false);
}

void SimulationRegion::step(const World& world, JobPool& jobs) {
    bodies_.admit_newcomers();
    for (auto& [id, mover] : movers_) {
        keep_patch(world, id, mover);
    }
    fresh_rests_.clear();
    bodies_.admit_newcomers();
    bodies_.step(jobs, meet_all_neighbours(world));
    const bool is_calming = ++ticks_ % ticks_between_calmings == 0;
    for (auto& [id, mover] : movers_) {
        if (bodies_.is_awake(mover.body)) {
            follow(world, mover);
        }
        if (is_calming && mover.halt == Halt::none) {
            calm(id, mover);
        }
    }
}

/// All that it could touch in this tick. A bounce may send it any way.
Bounds SimulationRegion::reach_of(const Mover& mover) const {
    const double stride = glm::length(bodies_.velocity(mover.body)) * tick_seconds + strike_margin * scale_;
    return bodies_.bounds(mover.body).grown(stride);
}

/// Sees to it that all is loaded that it could reach.
void SimulationRegion::keep_patch(const World& world, ObjectId id, Mover& mover) {
    const auto is_in_patch = [&](const Bounds& rest) { return rest.meets(mover.patch.bounds); };
    mover.is_patch_stale = mover.is_patch_stale || std::ranges::any_of(fresh_rests_, is_in_patch);
    if (!bodies_.is_awake(mover.body)) {
        return;
    }
    if (!shared_.tick_work.spend(mover.patch.weight * steps_of_keeping) && mover.patch.weight > usual_neighbours) {
        halt(mover, Halt::for_now);
    } else if (mover.is_patch_stale || !mover.patch.bounds.holds(reach_of(mover))) {
        reload_patch(world, id, mover);
    }
}

void SimulationRegion::reload_patch(const World& world, ObjectId id, Mover& mover) {
    const bool is_short_of_time = shared_.tick_work.is_exhausted();
    const std::size_t most_objects = is_short_of_time ? small_patch : most_objects_near_part;
    const Bounds reach = reach_of(mover);
    const Bounds ahead = swept(reach.grown(patch_margin * scale_), bodies_.velocity(mover.body) * seconds_looked_ahead);
    std::optional<StaticBodyCache::Patch> patch = static_bodies_.load(world, ahead, most_objects, shared_.tick_work);
    if (!patch) {
        patch = static_bodies_.load(world, reach, most_objects, shared_.tick_work);
    }
    if (!patch) {
        halt(mover, is_short_of_time ? Halt::for_now : Halt::for_good);
        return;
    }
    mover.patch = std::move(*patch);
    mover.patch.objects.push_back(id);
    mover.is_patch_stale = false;
}

/// Answers how many neighbours they have in all. Those that are asleep count too, since a step may wake them.
std::size_t SimulationRegion::meet_all_neighbours(const World& world) {
    const auto ids = std::views::keys(movers_);
    std::vector<ObjectId> unmet(ids.begin(), ids.end());
    std::size_t neighbours = 0;
    // The list grows as parts are struck.
    for (std::size_t index = 0; index < unmet.size(); ++index) {
        neighbours += movers_.at(unmet[index]).halt == Halt::none ? meet_neighbours(world, unmet[index], unmet) : 0;
    }
    return neighbours;
}

/// Halts it if it has more than there is time for. Otherwise frees the loose parts that it could strike.
std::size_t SimulationRegion::meet_neighbours(const World& world, ObjectId id, std::vector<ObjectId>& unmet) {
    Mover& mover = movers_.at(id);
    const std::size_t spare = most_excess_neighbours - std::min(shared_.excess_neighbours, most_excess_neighbours);
    const std::vector<Bodies::Id> neighbours = bodies_.meeting(reach_of(mover), usual_neighbours + spare);
    shared_.excess_neighbours += neighbours.size() - std::min(neighbours.size(), usual_neighbours);
    if (neighbours.size() > usual_neighbours + spare) {
        halt(mover, Halt::for_now);
        return 0;
    }
    std::vector<ObjectId> loose(neighbours.size());
    std::ranges::transform(neighbours, loose.begin(), [&](Bodies::Id body) { return bodies_.loose_part_of(body); });
    std::erase_if(loose, [&](ObjectId other) { return other == ObjectId::none || other == id; });
    std::ranges::sort(loose);
    for (const ObjectId other : loose) {
        if (strikes(world, mover, other)) {
            set_free(world, other, mover.pusher.driver);
            unmet.push_back(other);
        }
        if (const auto free = movers_.find(other); free != movers_.end() && free->second.pusher != mover.pusher) {
            shield_if_forbidden(world, std::min(id, other), std::max(id, other));
        }
    }
    return neighbours.size();
}

bool SimulationRegion::strikes(const World& world, const Mover& mover, ObjectId other) {
    const bool is_at_rest = !shared_.free.contains(other) && !shared_.waiting.contains(other);
    return is_at_rest && !shared_.has_given_up(other) && shared_.has_room() && bodies_.is_awake(mover.body) &&
           shared_.rights.allow(world, mover.pusher, other, shared_.rights_work);
}

/// For two free parts that could meet. Only one can be immovable, or they would pass through each other. So the slower
/// counts as struck, and the faster takes the consequences.
void SimulationRegion::shield_if_forbidden(const World& world, ObjectId first_id, ObjectId second_id) {
    const auto speed_of = [&](ObjectId id) {
        const Mover& mover = movers_.at(id);
        return mover.has_left_its_place ? glm::length(bodies_.velocity(mover.body)) : -touch_tolerance;
    };
    const auto [struck_id, striker_id] =
        speed_of(first_id) <= speed_of(second_id) ? std::pair(first_id, second_id) : std::pair(second_id, first_id);
    const Mover& struck = movers_.at(struck_id);
    const Mover& striker = movers_.at(striker_id);
    if (struck.halt != Halt::none || striker.halt != Halt::none) {
        return;
    }
    const bool is_clear_blow = speed_of(striker_id) - speed_of(struck_id) > speed_of_blow * scale_;
    if (!shared_.rights.allow(world, striker.pusher, struck_id, shared_.rights_work)) {
        bodies_.shield_from(struck.body, striker.body);
    } else if (!is_clear_blow && !shared_.rights.allow(world, struck.pusher, striker_id, shared_.rights_work)) {
        bodies_.shield_from(striker.body, struck.body);
    }
}

void SimulationRegion::follow(const World& world, Mover& mover) {
    const Spot spot = bodies_.spot(mover.body);
    mover.spot = spot;
    mover.trail.include({spot.position, spot.position});
    ++mover.ticks_in_trail;
    ++mover.ticks_awake;
    if (!mover.has_left_its_place && !(shift_of(mover.saved, spot) <= unnoticed_shift)) {
        mover.has_left_its_place = true;
        disturb_neighbours(world, mover);
    }
    if (has_left_world(mover)) {
        halt(mover, Halt::for_good);
    } else if (glm::distance(spot.position, bodies_.origin()) > Bodies::range) {
        // Another region must take it on.
        halt(mover, Halt::for_now);
    }
}

bool SimulationRegion::has_left_world(const Mover& mover) const {
    return !is_within_limits(mover.spot.position) || bodies_.bounds(mover.body).high.y < shared_.void_height;
}

/// They may have been resting on it.
void SimulationRegion::disturb_neighbours(const World& world, const Mover& mover) {
    const Bounds place = bounds_of(mover.saved).grown(strike_margin * scale_);
    for (const ObjectId other : mover.patch.loose) {
        const auto free = movers_.find(other);
        const bool is_awake = free != movers_.end() && bodies_.is_awake(free->second.body);
        if (!is_awake && place.meets(world.bounds(other))) {
            shared_.disturbed.push_back(other);
        }
    }
}

/// So that nothing rolls or shivers for ever, and keeps another part from its turn. It is done to all in one tick,
/// since the parts of a heap would wake each other again.
void SimulationRegion::calm(ObjectId id, Mover& mover) {
    const bool is_falling = mover.trail.size().y > least_fall * scale_ && bodies_.velocity(mover.body).y < 0;
    shared_.fruitless_turns[id] += is_falling || !bodies_.is_awake(mover.body) ? 0 : 1;
    if (shared_.has_given_up(id)) {
        halt(mover, Halt::for_good);
        return;
    }
    const int calmings = mover.ticks_awake / ticks_between_calmings;
    const bool has_stayed = glm::length(std::exchange(mover.trail, {}).size()) < jitter * scale_;
    bodies_.set_spin_loss(mover.body, rolling_loss * (1 + calmings));
    if (std::exchange(mover.ticks_in_trail, 0) > ticks_between_calmings / 2 && has_stayed && calmings > 0) {
        bodies_.put_to_sleep(mover.body);
    }
}

void SimulationRegion::collect_rests(std::vector<Settle::Rest>& rests) {
    for (auto entry = movers_.begin(); entry != movers_.end();) {
        auto& [id, mover] = *entry;
        const bool is_asleep = !bodies_.is_awake(mover.body);
        if (is_asleep && !mover.has_left_its_place) {
            entry = fix(entry);
            continue;
        }
        if (is_asleep) {
            const Spot spot = bodies_.spot(mover.body);
            mover.rest = {quantize(spot.position), spot.rotation};
            rests.push_back({id, mover.saved.spot(), has_left_world(mover) ? std::nullopt : mover.rest});
        }
        ++entry;
    }
}

void SimulationRegion::unload_unwanted() {
    std::vector<const StaticBodyCache::Patch*> patches;
    patches.reserve(movers_.size());
    for (const auto& [id, mover] : movers_) {
        patches.push_back(&mover.patch);
    }
    static_bodies_.keep_only(patches);
}

void SimulationRegion::show(MotionState& motion_state) const {
    for (const auto& [id, mover] : movers_) {
        if (mover.has_left_its_place && is_finite(mover.spot.position)) {
            motion_state.parts.emplace_hint(motion_state.parts.end(), id, mover.spot);
        }
    }
}

bool SimulationRegion::absorb(const Change<ObjectId, Part>& change) {
    const auto entry = movers_.find(change.id);
    if (entry == movers_.end() || !change.after || change.after->anchored) {
        return false;
    }
    const Mover& mover = entry->second;
    const Part& part = *change.after;
    if (part.solid == mover.saved) {
        bodies_.set_material(mover.body, part.material);
        bodies_.wake(mover.body);
        return true;
    }
    if (!mover.rest || part.solid != mover.saved.at(*mover.rest)) {
        return false;
    }
    add_place(fresh_rests_, bodies_.bounds(mover.body), most_fresh_rests);
    fix(entry);
    return true;
}

void SimulationRegion::forget(ObjectId id) {
    if (const auto entry = movers_.find(id); entry != movers_.end()) {
        fix(entry);
    }
    static_bodies_.unload(id);
}

Bounds SimulationRegion::bounds_of_mover(ObjectId id) const {
    const auto entry = movers_.find(id);
    return entry != movers_.end() ? bodies_.bounds(entry->second.body) : Bounds();
}

void SimulationRegion::look_again(const Bounds& bounds) {
    for (auto& [id, mover] : movers_) {
        mover.is_patch_stale = mover.is_patch_stale || bounds.meets(mover.patch.bounds);
        // The world does not yet have it where it lies, and so cannot tell that it has been disturbed.
        if (mover.has_left_its_place && bounds.grown(strike_margin * scale_).meets(bodies_.bounds(mover.body))) {
            bodies_.wake(mover.body);
        }
    }
}

}  // namespace trowel
