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

}  // namespace trowel::wire
