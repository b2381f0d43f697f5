#include "net/protocol/shared_fields.hpp"

namespace trowel::wire {

template <class Type, class... Types>
concept is_among = (std::same_as<Type, Types> || ...);

template <>
struct Codec<PlaceParts> {
    static void write(Writer& writer, const PlaceParts& command) {
        writer.whole(command.parts.size());
        PartCodec codec;
        for (const Part& part : command.parts) {
            codec.write(writer, part);
        }
    }

    static void read(Reader& reader, PlaceParts& command) {
        command.parts.resize(reader.count(max_objects_per_command));
        PartCodec codec;
        for (Part& part : command.parts) {
            part = codec.read(reader);
        }
    }
};

template <>
struct Fields<PlacePieces> {
    static auto of(auto& it) { return std::tie(it.name, it.placements, it.variant); }
};

template <>
struct Fields<MovePiece> {
    static auto of(auto& it) { return std::tie(it.id, it.cell, it.turns, it.variant, it.from_storage); }
};

template <>
struct Fields<Translate> {
    static auto of(auto& it) { return std::tie(it.ids, it.offset); }
};

template <>
struct Fields<Turn> {
    static auto of(auto& it) { return std::tie(it.ids, it.axis, it.degrees, it.pivot); }
};

template <>
struct Fields<PlaceBuild> {
    static auto of(auto& it) { return std::tie(it.build); }
};

template <>
struct Fields<Reposition> {
    static auto of(auto& it) { return std::tie(it.ids, it.motion); }
};

template <>
struct Fields<Mirror> {
    static auto of(auto& it) { return std::tie(it.ids, it.plane.axis, it.plane.position); }
};

template <>
struct Fields<Resize> {
    static auto of(auto& it) { return std::tie(it.ids, it.direction, it.distance); }
};

template <>
struct Fields<Scale> {
    static auto of(auto& it) { return std::tie(it.ids, it.factor, it.pivot); }
};

template <>
struct Fields<SetProperties> {
    static auto of(auto& it) { return std::tie(it.ids, it.properties); }
};

template <class OfIds>
    requires is_among<OfIds, Group, Ungroup, StorePieces, Demolish>
struct Fields<OfIds> {
    static auto of(auto& it) { return std::tie(it.ids); }
};

template <class Reversal>
    requires is_among<Reversal, Undo, Redo>
struct Fields<Reversal> {
    static auto of(auto& it) { return std::tie(it.spares_claims); }
};

template <>
struct Fields<SaveBlueprint> {
    static auto of(auto& it) { return std::tie(it.name, it.ids); }
};

template <>
struct Fields<RemoveBlueprint> {
    static auto of(auto& it) { return std::tie(it.name); }
};

template <>
struct Fields<SetTrust> {
    static auto of(auto& it) { return std::tie(it.other, it.trusted); }
};

template <>
struct Fields<SetRole> {
    static auto of(auto& it) { return std::tie(it.player, it.role); }
};

template <>
struct Fields<RemovePlayer> {
    static auto of(auto& it) { return std::tie(it.player); }
};

template <>
struct Fields<Use> {
    static auto of(auto& it) { return std::tie(it.id, it.open); }
};

template <>
struct Fields<SetArea> {
    static auto of(auto& it) { return std::tie(it.id, it.area); }
};

template <>
struct Fields<SetGuest> {
    static auto of(auto& it) { return std::tie(it.id, it.guest, it.admitted); }
};

template <>
struct Fields<RemoveArea> {
    static auto of(auto& it) { return std::tie(it.id); }
};

/// The game's own commands have no form on the wire.
template <class GamesOwn>
    requires is_among<GamesOwn, GrantPiece, SetTrait, AddToTrait, Join, Settle, RestoreObject, RestoreArea,
                      RestoreBlueprint>
struct Codec<GamesOwn> {
    static void write(Writer& /*writer*/, const GamesOwn& /*command*/) {}
    static void read(Reader& reader, GamesOwn& /*command*/) { reader.require(false); }
};

Bytes encode_task(const Command& command) {
    return encode_message(command);
}

std::optional<Command> decode_task(ByteView bytes) {
    return decode_message<Command>(bytes);
}

}  // namespace trowel::wire
