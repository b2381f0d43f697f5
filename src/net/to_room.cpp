#include "net/messages.hpp"
#include "wire/world_codec.hpp"

namespace trowel::wire {

template <class Type, class... Types>
concept is_among = (std::same_as<Type, Types> || ...);

template <>
struct Codec<std::vector<ObjectId>> {
    static void write(Writer& writer, const std::vector<ObjectId>& ids) {
        writer.whole(ids.size());
        std::uint64_t last = 0;
        for (const ObjectId id : ids) {
            writer.step(last, static_cast<std::uint64_t>(id));
            last = static_cast<std::uint64_t>(id);
        }
    }

    static void read(Reader& reader, std::vector<ObjectId>& ids) {
        ids.resize(reader.count(max_objects_per_command));
        std::uint64_t last = 0;
        for (ObjectId& id : ids) {
            last = reader.step(last);
            id = ObjectId{last};
        }
    }
};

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
    static auto of(auto& it) { return std::tie(it.id, it.cell, it.turns, it.variant); }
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
struct Fields<PlaceBuild> {
    static auto of(auto& it) { return std::tie(it.build); }
};

template <>
struct Fields<Reposition> {
    static auto of(auto& it) { return std::tie(it.ids, it.motion.rotation, it.motion.pivot, it.motion.offset); }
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

template <class Bare>
    requires is_among<Bare, Undo, Redo>
struct Fields<Bare> {
    static auto of(auto& /*it*/) { return std::tie(); }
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
    requires is_among<GamesOwn, GrantPiece, SetTrait, AddToTrait, Join>
struct Codec<GamesOwn> {
    static void write(Writer& /*writer*/, const GamesOwn& /*command*/) {}
    static void read(Reader& reader, GamesOwn& /*command*/) { reader.require(false); }
};

template <>
struct Fields<Hello> {
    static auto of(auto& it) { return std::tie(it.version); }
};

template <>
struct Fields<Request> {
    static auto of(auto& it) { return std::tie(it.sequence, it.oldest_unanswered, it.command); }
};

template <>
struct Codec<DroppedFile> {
    static void write(Writer& writer, const DroppedFile& message) {
        wire::write(writer, message.sequence, message.landing.point, message.landing.away, message.file);
    }

    static void read(Reader& reader, DroppedFile& message) {
        wire::read(reader, message.sequence, message.landing.point, message.landing.away, message.file);
        reader.require(is_within_limits(message.landing.point) && message.file.size() <= max_import_bytes);
    }
};

Bytes encode(const ToRoom& message) {
    return encode_message(message);
}

std::optional<ToRoom> decode_to_room(ByteView bytes) {
    return decode_message<ToRoom>(bytes);
}

}  // namespace trowel::wire
