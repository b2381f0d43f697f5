#include "net/protocol/game_codec.hpp"

#include "rules/game_description.hpp"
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
struct Fields<PieceLight> {
    static auto of(auto& it) { return std::tie(it.offset, it.light); }
};

template <>
struct Fields<PieceSign> {
    static auto of(auto& it) { return std::tie(it.box, it.sign); }
};

template <>
struct Fields<Model> {
    static auto of(auto& it) { return std::tie(it.path, it.turns, it.scale, it.offset, it.swinging_node); }
};

template <>
struct Fields<Hinge> {
    static auto of(auto& it) { return std::tie(it.point, it.fixed_colliders); }
};

template <>
struct Fields<CellRange> {
    static auto of(auto& it) { return std::tie(it.low, it.high); }
};

template <>
struct Fields<Heights> {
    static auto of(auto& it) { return std::tie(it.spacing, it.columns, it.values); }
};

template <>
struct Codec<GameScript> {
    static void write(Writer& writer, const GameScript& script) {
        wire::write(writer, script.path, script.source ? std::optional(*script.source) : std::nullopt);
    }

    static void read(Reader& reader, GameScript& script) {
        std::optional<std::string> source;
        wire::read(reader, script.path, source);
        script.source = source ? std::make_shared<const std::string>(std::move(*source)) : nullptr;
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
