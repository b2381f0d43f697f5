#pragma once

#include <trowel/world/world.hpp>

#include <stdexcept>

// Whether records are such as a world can hold, save and send. Each answers why not, in a line for a person.
namespace trowel {

using Flaw = std::optional<std::string_view>;

[[nodiscard]] Flaw find_flaw(PlayerId id, const Player& player);
[[nodiscard]] Flaw find_flaw(ObjectId id, const Part& part);
[[nodiscard]] Flaw find_flaw(ObjectId id, const Piece& piece);
[[nodiscard]] Flaw find_flaw(ObjectId id, const Area& area);
[[nodiscard]] Flaw find_flaw(const TraitKey& key, const Trait& trait);
[[nodiscard]] Flaw find_flaw(const std::string& name, const Blueprint& blueprint);

[[nodiscard]] bool is_sound(const CopiedTraits& traits);

/// Of each record by itself.
[[nodiscard]] Flaw find_flaw(const Writes& writes);
/// What a replica may hold and a file may not: provisional ids, and blueprints without their objects.
[[nodiscard]] Flaw find_unsavable(const World& world, const Writes& writes);
/// Once they are written: whether any shares its id or a slot with another record.
[[nodiscard]] Flaw find_conflict(const World& world, const Writes& writes);

inline void require_sound(const Flaw& flaw) {
    if (flaw) {
        throw std::invalid_argument(std::string(*flaw));
    }
}

}  // namespace trowel
