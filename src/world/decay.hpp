#pragma once

#include <trowel/world/grid.hpp>

#include <set>

// A piece's wear is worked out from the clock whenever its health is read, so time passes with no writes.
//
// A piece that is wearing down has the tick at which that began, in a trait of its own. Its written `health` is its
// health before that wear. Both are written only when the wear starts or stops.
namespace trowel {

class World;

inline constexpr const char* health_trait = "health";
inline constexpr const char* decay_start_trait = "trowel:decay_start";

[[nodiscard]] inline bool decays(const PieceKind& kind) {
    return kind.max_health > 0 && kind.decay_hours > 0;
}

/// Null unless the id is a piece's, and the palette has its kind.
[[nodiscard]] const PieceKind* kind_of_piece(const World& world, ObjectId id);

/// The tick at which the piece began to wear down; nothing if it is not doing so.
[[nodiscard]] std::optional<std::int64_t> decay_start_of(const World& world, ObjectId id);

/// The health that a piece of this kind has lost between a tick and the world's clock.
[[nodiscard]] std::int64_t wear_since(const World& world, const PieceKind& kind, std::int64_t start);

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
