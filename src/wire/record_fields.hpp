#pragma once

#include "wire/codec.hpp"

#include <trowel/world/changes.hpp>

// The world's small values, which travel in both directions.
namespace trowel::wire {

template <>
struct Fields<Placement> {
    static auto of(auto& it) { return std::tie(it.cell, it.turns); }
};

template <>
struct Fields<Form> {
    static auto of(auto& it) { return std::tie(it.slot, it.size); }
};

template <>
struct Fields<Levels> {
    static auto of(auto& it) { return std::tie(it.low, it.high); }
};

template <>
struct Fields<Area> {
    static auto of(auto& it) {
        return std::tie(it.position, it.half_size, it.radius, it.levels, it.access, it.owner, it.guests, it.marker);
    }
};

template <>
struct Fields<Player> {
    static auto of(auto& it) { return std::tie(it.name, it.role, it.trusted, it.is_removed); }
};

template <>
struct Fields<TraitKey> {
    static auto of(auto& it) { return std::tie(it.holder.kind, it.holder.id, it.name); }
};

template <>
struct Fields<Trait> {
    static auto of(auto& it) { return std::tie(it.value, it.audience); }
};

}  // namespace trowel::wire
