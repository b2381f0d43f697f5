#include "net/protocol/game_codec.hpp"

#include "wire/record_fields.hpp"

namespace trowel::wire {

template <>
struct Codec<Solid> {
    static void write(Writer& writer, const Solid& solid) { PartCodec().write(writer, {.solid = solid}); }
    static void read(Reader& reader, Solid& solid) { solid = PartCodec().read(reader).solid; }
};

template <>
struct Codec<KeyTable> {
    static void write(Writer& writer, const KeyTable& table) {
        for (int control = 0; control < control_count; ++control) {
            wire::write(writer, table.keys_of(static_cast<Control>(control)));
        }
    }

    static void read(Reader& reader, KeyTable& table) {
        std::array<KeyTable::Binding, control_count> bindings{};
        for (std::size_t control = 0; control < bindings.size(); ++control) {
            bindings[control].control = static_cast<Control>(control);
            wire::read(reader, bindings[control].keys);
        }
        reader.require(!table.bind(bindings));
    }
};

template <>
struct Fields<Color> {
    static auto of(auto& it) { return std::tie(it.red, it.green, it.blue); }
};

template <>
struct Fields<Variant> {
    static auto of(auto& it) { return std::tie(it.name, it.tint); }
};

template <>
struct Fields<LookPart> {
    static auto of(auto& it) { return std::tie(it.part, it.tinted, it.is_fixed); }
};

template <>
struct Fields<Model> {
    static auto of(auto& it) { return std::tie(it.path, it.turns, it.scale, it.offset); }
};

template <>
struct Fields<Hinge> {
    static auto of(auto& it) { return std::tie(it.point, it.fixed_colliders); }
};

template <>
struct Fields<Physique> {
    static auto of(auto& it) {
        return std::tie(it.height, it.radius, it.speed, it.jump_height, it.step_height, it.max_slope);
    }
};

template <>
struct Fields<VillagerRules> {
    static auto of(auto& it) { return std::tie(it.count, it.range, it.visits); }
};

template <>
struct Fields<PieceKind> {
    static auto of(auto& it) {
        return std::tie(it.name, it.label, it.form, it.grounded, it.variants, it.collider, it.traits, it.blocks_paths,
                        it.hinge, it.model, it.parts, it.view, it.description);
    }
};

template <>
struct Fields<Lattice> {
    static auto of(auto& it) {
        return std::tie(it.cell_size, it.level_height, it.origin, it.bounds.low, it.bounds.high);
    }
};

template <>
struct Fields<Heights> {
    static auto of(auto& it) { return std::tie(it.spacing, it.columns, it.values); }
};

template <>
struct Fields<GroundRules> {
    static auto of(auto& it) {
        return std::tie(it.height, it.heights, it.max_slope, it.max_burial, it.color, it.sea_level);
    }
};

template <>
struct Fields<BuildRules> {
    static auto of(auto& it) {
        return std::tie(it.outside, it.storage, it.reach, it.max_objects, it.max_objects_per_player, it.undo);
    }
};

template <>
struct Fields<Economy> {
    static auto of(auto& it) {
        return std::tie(it.payer, it.start, it.costs, it.refund, it.demolish, it.claims, it.add_only_pieces,
                        it.add_only_detail);
    }
};

template <>
struct Fields<NetworkRules> {
    static auto of(auto& it) { return std::tie(it.interest_radius, it.commands_per_second, it.objects_per_second); }
};

template <>
struct Fields<Game> {
    static auto of(auto& it) {
        return std::tie(it.name, it.grid.lattice, it.grid.palette, it.ground, it.scenery, it.character, it.spawn,
                        it.physics.gravity, it.physics.max_awake, it.villagers, it.parts.allowed, it.parts.overlap,
                        it.rules, it.economy, it.network, it.lines, it.keys, it.welcome);
    }
};

void write_game(Writer& writer, const Game& game) {
    write(writer, game);
}

Game read_game(Reader& reader) {
    Game game;
    read(reader, game);
    reader.require(!find_flaw(game));
    return game;
}

}  // namespace trowel::wire
