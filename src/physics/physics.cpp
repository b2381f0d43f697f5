#include "geometry/preconditions.hpp"
#include "physics/disturbances.hpp"
#include "physics/simulation_region.hpp"

#include <list>

namespace trowel {
namespace {

constexpr std::size_t most_regions = 8;
/// Waking a part costs several times what a tick of it does.
constexpr std::size_t most_woken_a_tick = 125;
constexpr std::size_t box_overlaps_for_each_awake = 4;
constexpr std::uint64_t ticks_between_settlings = 15;
constexpr std::uint64_t ticks_between_unloadings = 60;
/// Parts this near may be resting on one another.
constexpr double gap = 0.02;
/// Past this many, the places that edits have touched are taken as one.
constexpr std::size_t most_places = 256;

// In steps of work, for one tick.
constexpr std::uint64_t steps_of_waking = 300'000;
constexpr std::uint64_t steps_of_checking_support = 60'000;
constexpr std::uint64_t steps_of_rights = 200'000;
constexpr std::uint64_t steps_for_each_awake = 1000;

bool is_same_body(const Part& before, const Part& after) {
    return before.solid == after.solid && before.anchored == after.anchored && before.material == after.material;
}

bool is_same_body(Piece before, const Piece& after) {
    before.variant = after.variant;
    before.group = after.group;
    before.group_path = after.group_path;
    before.attachments = after.attachments;
    return before == after;
}

}  // namespace

/// Decides which parts are awake, and in which region.
class Physics::Impl {
public:
    Impl(const Game& game, unsigned helper_threads)
        : shared_{game, game.void_height(), PushRights({game})}, jobs_(helper_threads) {}

    void attach(const Rules& rules) { shared_.rights = PushRights(rules); }

    void notice(const World& world, const Changes& changes) {
        if (world.loose_part_count() == 0 && regions_.empty()) {
            return;
        }
        shared_.rights.forget();
        std::vector<Bounds> places;
        for (const auto& change : changes.parts) {
            if (is_physical(change) && !absorb(change)) {
                forget(world, change, places);
            }
        }
        for (const auto& change : changes.pieces) {
            if (is_physical(change)) {
                forget(world, change, places);
            }
        }
        disturb(world, places);
        drop_idle_regions();
    }

    [[nodiscard]] std::optional<Command> step(const World& world) {
        if (ticks_++ == 0) {
            unchecked_ = world.loose_part_ids();
        }
        check_some_supports(world);
        look_again();
        queue_disturbed(world);
        wake_some(world);
        Settle settle = step_regions(world);
        if (ticks_ % ticks_between_settlings == 0) {
            std::ranges::copy(std::exchange(stops_, {}), std::back_inserter(settle.rests));
        }
        drop_idle_regions();
        if (regions_.empty() && waiting_count() == 0 && !shared_.fruitless_turns.empty()) {
            shared_.fruitless_turns = {};
        }
        return settle.rests.empty() ? std::nullopt : std::optional<Command>(std::move(settle));
    }

    [[nodiscard]] const std::list<SimulationRegion>& regions() const { return regions_; }
    [[nodiscard]] std::size_t awake_count() const { return shared_.free.size(); }
    [[nodiscard]] std::size_t waiting_count() const {
        return shared_.waiting.count() + shared_.disturbed.size() + disturbances_.count() + stops_.size();
    }

private:
    template <class Kind>
    static bool is_physical(const Change<ObjectId, Kind>& change) {
        return !change.before || !change.after || !is_same_body(*change.before, *change.after);
    }

    void drop_idle_regions() {
        regions_.remove_if([](const SimulationRegion& region) { return region.is_idle(); });
    }

    bool absorb(const Change<ObjectId, Part>& change) {
        const auto own = region_moving(change.id);
        if (own == regions_.end() || !own->absorb(change)) {
            return false;
        }
        for (SimulationRegion& region : regions_) {
            if (&region != &*own) {
                region.forget(change.id);
            }
        }
        return true;
    }

    /// Adds the places where it was and where it is.
    template <class Kind>
    void forget(const World& world, const Change<ObjectId, Kind>& change, std::vector<Bounds>& places) {
        for (const std::optional<Kind>* object : {&change.before, &change.after}) {
            for (const Solid& solid : *object ? world.solids_of(**object) : std::vector<Solid>()) {
                places.push_back(bounds_of(solid).grown(gap));
            }
        }
        for (SimulationRegion& region : regions_) {
            if (region.moves(change.id)) {
                places.push_back(region.bounds_of_mover(change.id));
            }
            region.forget(change.id);
        }
    }

    void disturb(const World& world, std::span<const Bounds> places) {
        Bounds all;
        for (const Bounds& place : places) {
            all.include(place);
        }
        for (const Bounds& place : places.size() > most_places ? std::span<const Bounds>(&all, 1) : places) {
            disturbances_.add(world, place);
            add_place(changed_places_, place, most_places);
        }
    }

    void look_again() {
        for (const Bounds& place : std::exchange(changed_places_, {})) {
            for (SimulationRegion& region : regions_) {
                region.look_again(place);
            }
        }
    }

    /// The world may have been saved while they fell. The others stay exactly as they lie.
    void check_some_supports(const World& world) {
        constexpr std::uint64_t steps_of_part = 15;
        WorkMeter meter;
        for (; !unchecked_.empty() && meter.spent() < steps_of_checking_support; unchecked_.pop_back()) {
            meter.spend(steps_of_part);
            const std::optional<Part> part = world.part(unchecked_.back());
            if (part && (!part->put_at || !has_support(world, unchecked_.back(), gap, meter))) {
                shared_.disturbed.push_back(unchecked_.back());
            }
        }
    }

    void queue_disturbed(const World& world) {
        for (const ObjectId id : disturbances_.take_some(world)) {
            shared_.fruitless_turns.erase(id);
            shared_.disturbed.push_back(id);
        }
        for (const ObjectId id : std::exchange(shared_.disturbed, {})) {
            if (const auto own = region_moving(id); own != regions_.end()) {
                own->wake(id);
            } else if (!shared_.waiting.contains(id)) {
                shared_.waiting.add(world, id);
            }
        }
    }

    void wake_some(const World& world) {
        WakeQueue& waiting = shared_.waiting;
        WorkMeter meter;
        std::size_t put_off = 0;
        for (std::size_t tries = 0; tries < most_woken_a_tick && meter.spent() < steps_of_waking &&
                                    put_off < waiting.builder_count() && shared_.has_room();
             ++tries) {
            const ObjectId id = waiting.next();
            if (!world.is_loose(id) || shared_.free.contains(id) || wake_or_stop(world, id, meter)) {
                waiting.taken();
            } else {
                ++put_off;
            }
        }
    }

    /// False if it must wait.
    bool wake_or_stop(const World& world, ObjectId id, WorkMeter& meter) {
        const double margin = SimulationRegion::patch_margin * shared_.game.character.scale();
        const std::optional<Crowding> crowding =
            shared_.has_given_up(id) ? std::nullopt : crowding_of(world, id, margin, shared_.free, meter);
        if (!crowding) {
            stop(world, id);
            return true;
        }
        SimulationRegion* region = has_time_for(*crowding) ? region_near(world.bounds(id).center()) : nullptr;
        if (region == nullptr) {
            return false;
        }
        if (region->set_moving(world, id, crowding->box_overlaps, meter)) {
            shared_.excess_neighbours += crowding->excess_neighbours;
        } else {
            stop(world, id);
        }
        return true;
    }

    /// Half of the spare neighbours are left for the parts that are already free.
    [[nodiscard]] bool has_time_for(const Crowding& crowding) const {
        const auto fits = [](std::size_t used, std::size_t wanted, std::size_t most) {
            return wanted == 0 || used == 0 || used + wanted <= most;
        };
        return fits(shared_.box_overlaps, crowding.box_overlaps,
                    box_overlaps_for_each_awake * shared_.game.physics.max_awake) &&
               fits(shared_.excess_neighbours, crowding.excess_neighbours,
                    SimulationRegion::most_excess_neighbours / 2) &&
               (crowding.excess_neighbours == 0 || !shared_.tick_work.is_exhausted());
    }

    /// It is saved as having come to rest where it is, so that a restart does not try it again.
    void stop(const World& world, ObjectId id) {
        if (const std::optional<Part> part = world.part(id); part && !part->put_at) {
            stops_.push_back({id, part->solid.spot(), part->solid.spot()});
        }
    }

    [[nodiscard]] std::list<SimulationRegion>::iterator region_moving(ObjectId id) {
        return std::ranges::find_if(regions_, [&](const SimulationRegion& region) { return region.moves(id); });
    }

    /// Null if there is none, and no room for another.
    [[nodiscard]] SimulationRegion* region_near(const Vec3& position) {
        const auto found =
            std::ranges::find_if(regions_, [&](const SimulationRegion& region) { return region.is_near(position); });
        if (found != regions_.end()) {
            return &*found;
        }
        return regions_.size() < most_regions ? &regions_.emplace_back(shared_, glm::round(position)) : nullptr;
    }

    [[nodiscard]] Settle step_regions(const World& world) {
        shared_.excess_neighbours = 0;
        shared_.tick_work = WorkMeter(steps_for_each_awake * std::max(shared_.game.physics.max_awake, 1000U));
        shared_.rights_work = WorkMeter(steps_of_rights);
        Settle settle;
        for (SimulationRegion& region : regions_) {
            region.step(world, jobs_);
            if (ticks_ % ticks_between_settlings == 0) {
                region.collect_rests(settle.rests);
            }
            if (ticks_ % ticks_between_unloadings == 1) {
                region.unload_unwanted();
            }
        }
        return settle;
    }

    SimulationRegion::Shared shared_;
    JobPool jobs_;
    std::list<SimulationRegion> regions_;
    Disturbances disturbances_;
    std::vector<Bounds> changed_places_;  ///< Since the last tick.
    std::vector<ObjectId> unchecked_;     ///< The loose parts that the world was opened with.
    std::vector<Settle::Rest> stops_;     ///< Yet to be saved.
    std::uint64_t ticks_ = 0;
};

Physics::Physics(const Game& game, unsigned helper_threads) {
    require_argument(!find_flaw(game), "The game has a value out of range");
    jolt::start();
    impl_ = std::make_unique<Impl>(game, helper_threads);
}

Physics::~Physics() = default;

void Physics::attach(const Rules& rules) {
    impl_->attach(rules);
}

void Physics::notice(const World& world, const Changes& changes) {
    impl_->notice(world, changes);
}

std::optional<Command> Physics::step(const World& world) {
    return impl_->step(world);
}

void Physics::show(MotionState& motion_state) const {
    for (const SimulationRegion& region : impl_->regions()) {
        region.show(motion_state);
    }
}

Physics::Load Physics::load() const {
    Load load{impl_->awake_count(), impl_->waiting_count()};
    for (const SimulationRegion& region : impl_->regions()) {
        load.bodies += region.body_count();
    }
    return load;
}

}  // namespace trowel
