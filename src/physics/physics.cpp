#include "physics/arena.hpp"

#include <list>

namespace trowel {
namespace {

constexpr std::size_t most_arenas = 8;
/// Waking a part costs several times what a tick of it does.
constexpr std::size_t most_woken_a_tick = 125;
constexpr std::uint64_t ticks_between_settlings = 15;
constexpr std::uint64_t ticks_between_unloadings = 60;
/// Parts this near may be resting on one another.
constexpr double gap = 0.02;
/// Past this many, the places that an edit has touched are taken as one.
constexpr std::size_t most_places = 256;

bool has_support(const World& world, ObjectId id) {
    const Solid sunk = moved(world.solid(id).value_or(Solid()), -up * gap);
    const auto is_under = [&](ObjectId other) {
        const std::vector<Solid> solids = world.solids_of(world.object(other).value_or(Part()));
        return other != id && std::ranges::any_of(solids, [&](const Solid& solid) { return overlaps(sunk, solid); });
    };
    return world.ground().distance_to_leave(Cluster({sunk}), Vec3{0}, up) || world.meets_scenery(sunk) ||
           std::ranges::any_of(world.objects_near(bounds_of(sunk)), is_under);
}

bool is_same_body(const Part& before, const Part& after) {
    return before.solid == after.solid && before.anchored == after.anchored && before.material == after.material;
}

bool is_same_body(Piece before, const Piece& after) {
    before.variant = after.variant;
    before.group = after.group;
    return before == after;
}

}  // namespace

/// Decides which parts are awake, and in which arena.
class Physics::Workings {
public:
    Workings(const Game& game, unsigned helper_threads) : commons_{game, game.void_height()}, crew_(helper_threads) {}

    void notice(const World& world, const Changes& changes) {
        if (world.loose_part_count() == 0 && arenas_.empty()) {
            return;
        }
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
        drop_idle_arenas();
    }

    [[nodiscard]] std::optional<Command> step(const World& world) {
        if (ticks_++ == 0) {
            disturb_unsettled(world);
        }
        queue_disturbed(world);
        wake_some(world);
        Settle settle;
        for (Arena& arena : arenas_) {
            arena.step(world, crew_);
            if (ticks_ % ticks_between_settlings == 0) {
                arena.collect_rests(settle.rests);
            }
            if (ticks_ % ticks_between_unloadings == 1) {
                arena.unload_unwanted();
            }
        }
        drop_idle_arenas();
        return settle.rests.empty() ? std::nullopt : std::optional<Command>(std::move(settle));
    }

    [[nodiscard]] const std::list<Arena>& arenas() const { return arenas_; }
    [[nodiscard]] std::size_t awake_count() const { return commons_.free.size(); }
    [[nodiscard]] std::size_t waiting_count() const { return commons_.waiting.count() + commons_.disturbed.size(); }

private:
    template <class Kind>
    static bool is_physical(const Change<ObjectId, Kind>& change) {
        return !change.before || !change.after || !is_same_body(*change.before, *change.after);
    }

    void drop_idle_arenas() {
        arenas_.remove_if([](const Arena& arena) { return arena.is_idle(); });
    }

    bool absorb(const Change<ObjectId, Part>& change) {
        const auto own = std::ranges::find_if(arenas_, [&](const Arena& arena) { return arena.moves(change.id); });
        if (own == arenas_.end() || !own->absorb(change)) {
            return false;
        }
        for (Arena& arena : arenas_) {
            if (&arena != &*own) {
                arena.forget(change.id);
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
        for (Arena& arena : arenas_) {
            if (arena.moves(change.id)) {
                places.push_back(arena.bounds_of_mover(change.id));
            }
            arena.forget(change.id);
        }
    }

    void disturb(const World& world, std::span<const Bounds> places) {
        Bounds all;
        for (const Bounds& place : places) {
            all.include(place);
        }
        for (const Bounds& place : places.size() > most_places ? std::span<const Bounds>(&all, 1) : places) {
            std::ranges::copy_if(world.objects_near(place), std::back_inserter(commons_.disturbed),
                                 [&](ObjectId id) { return world.is_loose(id); });
            for (Arena& arena : arenas_) {
                arena.look_again(place);
            }
        }
    }

    /// The world may have been saved while they fell. The others stay exactly as they lie.
    void disturb_unsettled(const World& world) {
        for (const ObjectId id : world.loose_part_ids()) {
            if (!world.part(id).value_or(Part()).put_at || !has_support(world, id)) {
                commons_.disturbed.push_back(id);
            }
        }
    }

    void queue_disturbed(const World& world) {
        for (const ObjectId id : std::exchange(commons_.disturbed, {})) {
            if (commons_.free.contains(id)) {
                wake(world, id);
            } else {
                commons_.waiting.add(world, id);
            }
        }
    }

    void wake_some(const World& world) {
        Turns& waiting = commons_.waiting;
        std::size_t put_off = 0;
        for (std::size_t tries = 0;
             tries < most_woken_a_tick && put_off < waiting.builder_count() && commons_.has_room(); ++tries) {
            const ObjectId id = waiting.next();
            if (!world.is_loose(id) || wake(world, id) == Arena::Waking::done) {
                waiting.taken();
            } else {
                ++put_off;
            }
        }
    }

    Arena::Waking wake(const World& world, ObjectId id) {
        const bool is_free = commons_.free.contains(id);
        const Vec3 position = world.bounds(id).center();
        const auto is_its_own = [&](const Arena& arena) { return is_free ? arena.moves(id) : arena.is_near(position); };
        auto arena = std::ranges::find_if(arenas_, is_its_own);
        if (arena == arenas_.end() && arenas_.size() < most_arenas) {
            arena = arenas_.emplace(arenas_.end(), commons_, glm::round(position));
        }
        return arena != arenas_.end() ? arena->wake(world, id) : Arena::Waking::later;
    }

    Arena::Commons commons_;
    Crew crew_;
    std::list<Arena> arenas_;
    std::uint64_t ticks_ = 0;
};

Physics::Physics(const Game& game, unsigned helper_threads) {
    jolt::start();
    workings_ = std::make_unique<Workings>(game, helper_threads);
}

Physics::~Physics() = default;

void Physics::notice(const World& world, const Changes& changes) {
    workings_->notice(world, changes);
}

std::optional<Command> Physics::step(const World& world) {
    return workings_->step(world);
}

void Physics::show(Stir& stir) const {
    for (const Arena& arena : workings_->arenas()) {
        arena.show(stir);
    }
}

Physics::Load Physics::load() const {
    Load load{workings_->awake_count(), workings_->waiting_count()};
    for (const Arena& arena : workings_->arenas()) {
        load.bodies += arena.body_count();
    }
    return load;
}

}  // namespace trowel
