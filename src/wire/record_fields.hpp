#pragma once

#include "wire/codec.hpp"

#include <trowel/world/changes.hpp>

// The world's small values, which travel in both directions. Those that are in a part or a piece are also in the chunks
// of world files, so their bytes can change only together with a migration.
namespace trowel::wire {

template <>
struct Codec<Rotation> {
    static void write(Writer& writer, const Rotation& rotation) { wire::write(writer, rotation.components()); }

    static void read(Reader& reader, Rotation& rotation) {
        Rotation::Components components{};
        wire::read(reader, components);
        const std::optional<Rotation> sound = Rotation::from_components(components);
        reader.require(sound.has_value());
        rotation = sound.value_or(Rotation());
    }
};

template <>
struct Fields<Spot> {
    static auto of(auto& it) { return std::tie(it.position, it.rotation); }
};

template <>
struct Fields<Placement> {
    static auto of(auto& it) { return std::tie(it.cell, it.turns, it.spot); }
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
