#pragma once

#include <trowel/world/grid.hpp>

#include <set>

// A piece's wear is worked out from the clock whenever its health is read, so time passes with no writes.
//
// A piece that is wearing down has its `Wear` in a trait of its own. Its written `health` is its health before that
// wear. Time alone writes neither.
namespace trowel {

class World;

inline constexpr const char* health_trait = "health";
inline constexpr const char* decay_trait = "trowel:decay";

[[nodiscard]] inline bool decays(const PieceKind& kind) {
    return kind.max_health > 0 && kind.decay_hours > 0;
}

/// Null unless the id is a piece's, and the palette has its kind.
[[nodiscard]] const PieceKind* kind_of_piece(const World& world, ObjectId id);

/// From the tick `start`, a piece loses `amount` of health in each `period` of ticks. The rate is saved with the start,
/// so that a change of the game's rules does not reach into the past.
struct Wear {
    std::int64_t start = 0;
    std::int64_t amount = 1;
    std::int64_t period = 1;

    /// For a kind that decays.
    [[nodiscard]] static Wear from_now(const World& world, const PieceKind& kind);
    /// Nothing unless the trait is the three numbers, as `text` gives them.
    [[nodiscard]] static std::optional<Wear> in(const Trait* trait);
    [[nodiscard]] std::string text() const;
    /// The health that has been lost by this tick of the world's clock.
    [[nodiscard]] std::int64_t loss(std::uint64_t clock) const;
};

/// Nothing unless the piece is wearing down.
[[nodiscard]] std::optional<Wear> decay_of(const World& world, ObjectId id);

/// How much less than its written value a trait now is. It is 0 for any but the health of a piece that is wearing down.
[[nodiscard]] std::int64_t wear_of(const World& world, const TraitKey& key);

/// The pieces that are wearing down, in the order in which they will be worn out.
class DecayQueue {
public:
    struct Entry {
        std::uint64_t tick = 0;
        ObjectId id = ObjectId::none;

        auto operator<=>(const Entry&) const = default;
    };

    [[nodiscard]] const std::set<Entry>& entries() const { return entries_; }

    /// To be called before anything is written that could change the piece's entry.
    void remove(const World& world, ObjectId id);
    /// To be called afterward.
    void add(const World& world, ObjectId id);

private:
    std::set<Entry> entries_;
};

}  // namespace trowel
