#include "net/messages.hpp"
#include "net/part_codec.hpp"
#include "net/variant_codec.hpp"

namespace trowel::wire {
namespace {

void write_ids(Writer& writer, const std::vector<ObjectId>& ids) {
    writer.whole(ids.size());
    std::uint64_t last = 0;
    for (const ObjectId id : ids) {
        writer.step(last, static_cast<std::uint64_t>(id));
        last = static_cast<std::uint64_t>(id);
    }
}

std::vector<ObjectId> read_ids(Reader& reader) {
    std::vector<ObjectId> ids(reader.count(max_objects_per_command));
    std::uint64_t last = 0;
    for (ObjectId& id : ids) {
        last = reader.step(last);
        id = ObjectId{last};
    }
    return ids;
}

struct Codec {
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

    static void write(Writer& writer, const Translate& command) {
        write_ids(writer, command.ids);
        writer.vector(command.offset);
    }

    static void read(Reader& reader, Translate& command) { command = {read_ids(reader), reader.vector()}; }

    static void write(Writer& writer, const Turn& command) {
        write_ids(writer, command.ids);
        writer.vector(command.axis);
        writer.number(command.degrees);
        writer.vector(command.pivot);
    }

    static void read(Reader& reader, Turn& command) {
        command = {read_ids(reader), reader.vector(), reader.number(), reader.vector()};
    }

    static void write(Writer& writer, const Demolish& command) { write_ids(writer, command.ids); }
    static void read(Reader& reader, Demolish& command) { command = {read_ids(reader)}; }

    // The game's own commands have no form on the wire.
    static void write(Writer& /*writer*/, const Join& /*command*/) {}
    static void read(Reader& reader, Join& /*command*/) { reader.require(false); }

    static void write(Writer& writer, const Hello& message) { writer.whole(message.version); }
    static void read(Reader& reader, Hello& message) { message = {reader.whole<std::uint32_t>()}; }

    static void write(Writer& writer, const Request& message) {
        writer.whole(message.sequence);
        writer.whole(message.oldest_unanswered);
        write_variant<Codec>(writer, message.command);
    }

    static void read(Reader& reader, Request& message) {
        message = {reader.whole<Sequence>(), reader.whole<Sequence>(), read_variant<Codec, Command>(reader)};
    }

    static void write(Writer& writer, const DroppedFile& message) {
        writer.whole(message.sequence);
        writer.vector(message.landing.point);
        writer.vector(message.landing.away);
        writer.bytes(message.file);
    }

    static void read(Reader& reader, DroppedFile& message) {
        message = {reader.whole<Sequence>(), {reader.vector(), reader.vector()}, reader.bytes(max_import_bytes)};
        reader.require(is_within_limits(message.landing.point));
    }
};

}  // namespace

Bytes encode(const ToRoom& message) {
    return encode_message<Codec>(message);
}

std::optional<ToRoom> decode_to_room(ByteView bytes) {
    return decode_message<Codec, ToRoom>(bytes);
}

}  // namespace trowel::wire
