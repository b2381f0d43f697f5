#pragma once

#include "physics/backdrop.hpp"
#include "physics/turns.hpp"

#include <unordered_set>

namespace trowel {

/// The loose parts that are free to move in one neighbourhood, with what they could hit.
class Arena {
public:
    /// What every arena of a world shares.
    struct Commons {
        Game game;
        double void_height = 0;
        std::unordered_set<ObjectId> free{};
        /// What the free parts overlapped when they woke, and a share of all else that was near them.
        std::size_t tangles = 0;
        std::vector<ObjectId> disturbed{};  ///< They are yet to join those that are waiting their turn.
        Turns waiting{};

        [[nodiscard]] bool has_room() const { return free.size() < game.physics.max_awake; }
    };

    enum class Waking : std::uint8_t { done, later };

    Arena(Commons& commons, const Vec3& origin);

    [[nodiscard]] bool is_near(const Vec3& point) const;
    [[nodiscard]] bool is_idle() const { return movers_.empty(); }
    [[nodiscard]] bool moves(ObjectId id) const { return movers_.contains(id); }
    /// Empty unless this arena moves it.
    [[nodiscard]] Bounds bounds_of_mover(ObjectId id) const;
    [[nodiscard]] std::size_t body_count() const { return bodies_.count(); }

    /// A part that has too much round it to load stays where it is, and counts as done.
    [[nodiscard]] Waking wake(const World& world, ObjectId id);
    void step(const World& world, Crew& crew);
    /// Adds the parts that have come to rest somewhere new. They stay free until that is absorbed.
    void collect_rests(std::vector<Settle::Rest>& rests);
    void unload_unwanted();
    void show(Stir& stir) const;

    /// Takes in a change that leaves a free part where it is, and answers true: its rest, or a new material.
    bool absorb(const Change<ObjectId, Part>& change);
    void forget(ObjectId id);
    /// Something there has come or gone.
    void look_again(const Bounds& bounds);

private:
    /// A part that is free. It may be asleep, beside one that could strike it.
    struct Mover {
        Bodies::Id body;
        Solid saved;
        Backdrop::Patch patch{};
        Spot spot = saved.spot();
        std::size_t tangles = 0;
        int ticks_awake = 0;
        Bounds trail{};  ///< Of its centre, since the last calming.
        int ticks_in_trail = 0;
        bool has_left_its_place = false;
        bool is_patch_stale = true;
        bool has_strayed = false;  ///< Out of this arena's range, so another must take it on.
        std::optional<Spot> rest{};
    };

    using Movers = std::map<ObjectId, Mover>;

    Mover& set_free(const World& world, ObjectId id);
    Movers::iterator fix(Movers::iterator mover);
    void prepare(const World& world, ObjectId id, Mover& mover);
    void follow(const World& world, Mover& mover);
    [[nodiscard]] bool has_left_world(const Mover& mover) const;
    void disturb_neighbours(const World& world, const Mover& mover);
    void calm(Mover& mover);

    Commons& commons_;
    double scale_;
    Bodies bodies_;
    Backdrop backdrop_{bodies_, scale_};
    Movers movers_;
    std::uint64_t ticks_ = 0;
    std::vector<Bounds> fresh_rests_;  ///< Patches that were loaded earlier lack the parts that lie there.
};

}  // namespace trowel
