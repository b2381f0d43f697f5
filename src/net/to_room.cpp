#include "net/messages.hpp"
#include "net/record_fields.hpp"

namespace trowel::wire {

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
struct Fields<StorePieces> {
    static auto of(auto& it) { return std::tie(it.ids); }
};

template <>
struct Fields<Demolish> {
    static auto of(auto& it) { return std::tie(it.ids); }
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
    requires std::same_as<GamesOwn, GrantPiece> || std::same_as<GamesOwn, SetTrait> ||
             std::same_as<GamesOwn, AddToTrait> || std::same_as<GamesOwn, Join>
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
