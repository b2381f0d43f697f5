#include "physics/arena.hpp"

#include "world/grains.hpp"

#include <ranges>

namespace trowel {
namespace {

/// A part that ends up within this of its saved place has not moved, so waking a stack writes nothing.
constexpr double unnoticed_shift = 0.005;
constexpr std::size_t neighbours_worth_a_tangle = 10;
constexpr std::size_t tangles_for_each_awake = 4;

// In metres, which the game's scale turns into its own unit.
constexpr double patch_margin = 0.5;
constexpr double strike_margin = 0.1;
constexpr double jitter = 0.25;
constexpr double neighbourhood = 64;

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

std::size_t count_tangles(const World& world, ObjectId id, const Solid& solid, std::span<const ObjectId> near) {
    const Bounds core = bounds_of(solid).grown(-glm::length(solid.size) / 100);
    const auto is_tangled = [&](ObjectId other) { return other != id && core.meets(world.bounds(other)); };
    return static_cast<std::size_t>(std::ranges::count_if(near, is_tangled)) + near.size() / neighbours_worth_a_tangle;
}

}  // namespace

Arena::Arena(Commons& commons, const Vec3& origin)
    : commons_(commons), scale_(commons.game.character.scale()), bodies_(commons.game, origin) {}

bool Arena::is_near(const Vec3& point) const {
    const double distance = glm::distance(point, bodies_.origin());
    const auto is_beside = [&](const Mover& mover) {
        return mover.patch.bounds.grown(neighbourhood * scale_).holds({point, point});
    };
    return distance < Bodies::range / 2 ||
           (distance < Bodies::range * 0.9 && std::ranges::any_of(std::views::values(movers_), is_beside));
}

Arena::Waking Arena::wake(const World& world, ObjectId id) {
    if (const auto mover = movers_.find(id); mover != movers_.end()) {
        bodies_.wake(mover->second.body);
        return Waking::done;
    }
    const Solid solid = world.solid(id).value_or(Solid());
    std::optional<Backdrop::Patch> patch = backdrop_.load(world, bounds_of(solid).grown(patch_margin * scale_));
    if (!patch || backdrop_.body_of(id).IsInvalid()) {
        return Waking::done;
    }
    const std::size_t tangles = count_tangles(world, id, solid, patch->objects);
    if (tangles > 0 && commons_.tangles > 0 &&
        commons_.tangles + tangles > tangles_for_each_awake * commons_.game.physics.max_awake) {
        return Waking::later;
    }
    Mover& mover = set_free(world, id);
    mover.patch = std::move(*patch);
    mover.is_patch_stale = false;
    mover.tangles = tangles;
    commons_.tangles += tangles;
    bodies_.wake(mover.body);
    return Waking::done;
}

Arena::Mover& Arena::set_free(const World& world, ObjectId id) {
    const Bodies::Id body = backdrop_.body_of(id);
    bodies_.set_free(body, true);
    bodies_.set_spin_loss(body, rolling_loss);
    commons_.free.insert(id);
    const Bounds bounds = world.bounds(id);
    return movers_.emplace(id, Mover{body, world.solid(id).value_or(Solid()), {bounds, {id}}}).first->second;
}

Arena::Movers::iterator Arena::fix(Movers::iterator mover) {
    bodies_.set_free(mover->second.body, false);
    commons_.free.erase(mover->first);
    commons_.tangles -= mover->second.tangles;
    return movers_.erase(mover);
}

void Arena::step(const World& world, Crew& crew) {
    bodies_.admit_newcomers();
    for (auto& [id, mover] : movers_) {
        const Bounds& patch = mover.patch.bounds;
        const auto is_in_patch = [&](const Bounds& rest) { return rest.meets(patch); };
        mover.is_patch_stale = mover.is_patch_stale || std::ranges::any_of(fresh_rests_, is_in_patch);
        if (bodies_.is_awake(mover.body)) {
            prepare(world, id, mover);
        }
    }
    fresh_rests_.clear();
    bodies_.step(crew);
    const bool is_calming = ++ticks_ % ticks_between_calmings == 0;
    for (auto& [id, mover] : movers_) {
        if (bodies_.is_awake(mover.body)) {
            follow(world, mover);
        }
        if (is_calming) {
            calm(mover);
        }
    }
}

/// Loads what it could reach, and frees the loose parts that it could strike.
void Arena::prepare(const World& world, ObjectId id, Mover& mover) {
    const Bounds bounds = bodies_.bounds(mover.body);
    const Vec3 velocity = bodies_.velocity(mover.body);
    // A bounce may send it any way.
    const double stride = glm::length(velocity) * tick_seconds + strike_margin * scale_;
    const Bounds reach = bounds.grown(stride);
    if (mover.is_patch_stale || !mover.patch.bounds.holds(reach)) {
        auto patch = backdrop_.load(world, swept(reach.grown(patch_margin * scale_), velocity * seconds_looked_ahead));
        if (!patch) {
            patch = backdrop_.load(world, reach);
        }
        if (!patch) {
            bodies_.put_to_sleep(mover.body);
            return;
        }
        mover.patch = std::move(*patch);
        mover.patch.objects.push_back(id);
        mover.is_patch_stale = false;
    }
    for (const ObjectId other : mover.patch.loose) {
        const bool is_at_rest = !commons_.free.contains(other) && !commons_.waiting.contains(other);
        if (commons_.has_room() && is_at_rest && !backdrop_.body_of(other).IsInvalid() &&
            reach.meets(bodies_.bounds(backdrop_.body_of(other)))) {
            set_free(world, other);
        }
    }
}

void Arena::follow(const World& world, Mover& mover) {
    const Spot spot = bodies_.spot(mover.body);
    mover.spot = spot;
    mover.trail.include({spot.position, spot.position});
    ++mover.ticks_in_trail;
    ++mover.ticks_awake;
    if (!mover.has_left_its_place && !(shift_of(mover.saved, spot) <= unnoticed_shift)) {
        mover.has_left_its_place = true;
        disturb_neighbours(world, mover);
    }
    mover.has_strayed = glm::distance(spot.position, bodies_.origin()) > Bodies::range;
    if (mover.has_strayed || has_left_world(mover)) {
        bodies_.put_to_sleep(mover.body);
    }
}

bool Arena::has_left_world(const Mover& mover) const {
    return !is_within_limits(mover.spot.position) || bodies_.bounds(mover.body).high.y < commons_.void_height;
}

/// They may have been resting on it.
void Arena::disturb_neighbours(const World& world, const Mover& mover) {
    const Bounds place = bounds_of(mover.saved).grown(strike_margin * scale_);
    for (const ObjectId other : mover.patch.loose) {
        const auto free = movers_.find(other);
        const bool is_awake = free != movers_.end() && bodies_.is_awake(free->second.body);
        if (!is_awake && place.meets(world.bounds(other))) {
            commons_.disturbed.push_back(other);
        }
    }
}

/// So that nothing rolls or shivers for ever, and keeps another part from its turn. It is done to all in one tick,
/// since the parts of a heap would wake each other again.
void Arena::calm(Mover& mover) {
    const int calmings = mover.ticks_awake / ticks_between_calmings;
    const bool has_stayed = glm::length(std::exchange(mover.trail, {}).size()) < jitter * scale_;
    bodies_.set_spin_loss(mover.body, rolling_loss * (1 + calmings));
    if (std::exchange(mover.ticks_in_trail, 0) > ticks_between_calmings / 2 && has_stayed && calmings > 0) {
        bodies_.put_to_sleep(mover.body);
    }
}

void Arena::collect_rests(std::vector<Settle::Rest>& rests) {
    for (auto entry = movers_.begin(); entry != movers_.end();) {
        auto& [id, mover] = *entry;
        const bool is_asleep = !bodies_.is_awake(mover.body);
        if (is_asleep && !mover.has_left_its_place) {
            entry = fix(entry);
            continue;
        }
        if (is_asleep) {
            const Spot spot = bodies_.spot(mover.body);
            mover.rest = {to_grain(spot.position), spot.rotation};
            rests.push_back({id, mover.saved.spot(), has_left_world(mover) ? std::nullopt : mover.rest});
        }
        ++entry;
    }
}

void Arena::unload_unwanted() {
    std::vector<const Backdrop::Patch*> patches;
    patches.reserve(movers_.size());
    for (const auto& [id, mover] : movers_) {
        patches.push_back(&mover.patch);
    }
    backdrop_.keep_only(patches);
}

void Arena::show(Stir& stir) const {
    for (const auto& [id, mover] : movers_) {
        if (mover.has_left_its_place && is_finite(mover.spot.position)) {
            stir.parts.emplace_hint(stir.parts.end(), id, mover.spot);
        }
    }
}

bool Arena::absorb(const Change<ObjectId, Part>& change) {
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
    if (mover.has_strayed) {
        commons_.disturbed.push_back(change.id);
    }
    fresh_rests_.push_back(bodies_.bounds(mover.body));
    fix(entry);
    return true;
}

void Arena::forget(ObjectId id) {
    if (const auto entry = movers_.find(id); entry != movers_.end()) {
        fix(entry);
    }
    backdrop_.unload(id);
}

Bounds Arena::bounds_of_mover(ObjectId id) const {
    const auto entry = movers_.find(id);
    return entry != movers_.end() ? bodies_.bounds(entry->second.body) : Bounds();
}

void Arena::look_again(const Bounds& bounds) {
    for (auto& [id, mover] : movers_) {
        mover.is_patch_stale = mover.is_patch_stale || bounds.meets(mover.patch.bounds);
        // The world does not yet have it where it lies, and so cannot tell that it has been disturbed.
        if (mover.has_left_its_place && bounds.grown(strike_margin * scale_).meets(bodies_.bounds(mover.body))) {
            bodies_.wake(mover.body);
        }
    }
}

}  // namespace trowel
