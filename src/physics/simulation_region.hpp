#pragma once

#include "physics/crowding.hpp"
#include "physics/push_rights.hpp"
#include "physics/static_body_cache.hpp"
#include "physics/wake_queue.hpp"

#include <unordered_map>
#include <unordered_set>

namespace trowel {

/// The loose parts that are free to move in one neighbourhood, with what they could hit.
class SimulationRegion {
public:
    static constexpr int most_fruitless_turns = 6;

    /// What every region of a world shares.
    struct Shared {
        Game game;
        double void_height = 0;
        PushRights rights;
        std::unordered_set<ObjectId> free{};
        std::size_t box_overlaps = 0;       ///< Those that the free parts had when they woke.
        std::size_t excess_neighbours = 0;  ///< Those that they have in this tick.
        WorkMeter tick_work{};              ///< Of loading and keeping their patches, in this tick.
        WorkMeter rights_work{};
        std::vector<ObjectId> disturbed{};  ///< They are yet to join those that are waiting their turn.
        WakeQueue waiting{};

        /// By part: the turns that have been cut short, and the calmings at which it had got no lower.
        std::unordered_map<ObjectId, int> fruitless_turns{};

        /// Such a part stays where it is until an edit disturbs it, so that no heap churns for ever.
        [[nodiscard]] bool has_given_up(ObjectId id) const {
            const auto found = fruitless_turns.find(id);
            return found != fruitless_turns.end() && found->second >= most_fruitless_turns;
        }

        [[nodiscard]] bool has_room() const { return free.size() < game.physics.max_awake; }
    };

    /// Among all free parts. With the usual neighbours of each, it bounds the pairs that Jolt tests in a tick.
    static constexpr std::size_t most_excess_neighbours = 2 * most_objects_near_part;
    /// In metres: how far round a part its patch reaches.
    static constexpr double patch_margin = 0.5;

    SimulationRegion(Shared& shared, const Vec3& origin);

    [[nodiscard]] bool is_near(const Vec3& point) const;
    [[nodiscard]] bool is_idle() const { return movers_.empty(); }
    [[nodiscard]] bool moves(ObjectId id) const { return movers_.contains(id); }
    /// Empty unless this region moves it.
    [[nodiscard]] Bounds bounds_of_mover(ObjectId id) const;
    [[nodiscard]] std::size_t body_count() const { return bodies_.count(); }

    /// Sets free a part that is not. False if too much is round it to load.
    [[nodiscard]] bool set_moving(const World& world, ObjectId id, std::size_t box_overlaps, WorkMeter& meter);
    /// One that this region moves.
    void wake(ObjectId id) { bodies_.wake(movers_.at(id).body); }
    void step(const World& world, JobPool& jobs);
    /// Adds the parts that have come to rest somewhere new. They stay free until that is absorbed.
    void collect_rests(std::vector<Settle::Rest>& rests);
    void unload_unwanted();
    void show(MotionState& motion_state) const;

    /// Takes in a change that leaves a free part where it is, and answers true: its rest, or a new material.
    bool absorb(const Change<ObjectId, Part>& change);
    void forget(ObjectId id);
    /// Something there has come or gone.
    void look_again(const Bounds& bounds);

private:
    /// A part that halts is fixed at once, and saved where it is.
    enum class Halt : std::uint8_t {
        none,
        for_now,   ///< It then waits for another turn, and starts again from rest.
        for_good,  ///< Until something disturbs it.
    };

    /// A part that is free. It may be asleep, beside one that could strike it.
    struct Mover {
        Bodies::Id body;
        Solid saved;
        Pusher pusher;
        StaticBodyCache::Patch patch{};
        Spot spot = saved.spot();
        std::size_t box_overlaps = 0;
        int ticks_awake = 0;
        Bounds trail{};  ///< Of its centre, since the last calming.
        int ticks_in_trail = 0;
        bool has_left_its_place = false;
        bool is_patch_stale = true;
        Halt halt = Halt::none;
        std::optional<Spot> rest{};
    };

    using Movers = std::map<ObjectId, Mover>;

    Mover& set_free(const World& world, ObjectId id, std::optional<PlayerId> driver = std::nullopt);
    Movers::iterator fix(Movers::iterator mover);
    void halt(Mover& mover, Halt halt);
    [[nodiscard]] Bounds reach_of(const Mover& mover) const;
    void keep_patch(const World& world, ObjectId id, Mover& mover);
    void reload_patch(const World& world, ObjectId id, Mover& mover);
    [[nodiscard]] std::size_t meet_all_neighbours(const World& world);
    [[nodiscard]] std::size_t meet_neighbours(const World& world, ObjectId id, std::vector<ObjectId>& unmet);
    [[nodiscard]] bool strikes(const World& world, const Mover& mover, ObjectId other);
    void shield_if_forbidden(const World& world, ObjectId first_id, ObjectId second_id);
    void follow(const World& world, Mover& mover);
    [[nodiscard]] bool has_left_world(const Mover& mover) const;
    void disturb_neighbours(const World& world, const Mover& mover);
    void calm(ObjectId id, Mover& mover);

    Shared& shared_;
    double scale_;
    Bodies bodies_;
    StaticBodyCache static_bodies_{bodies_, scale_};
    Movers movers_;
    std::uint64_t ticks_ = 0;
    std::vector<Bounds> fresh_rests_;  ///< Patches that were loaded earlier lack the parts that lie there.
};

}  // namespace trowel
