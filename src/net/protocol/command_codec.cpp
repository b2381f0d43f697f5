#include "net/protocol/shared_fields.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/targets.hpp"

namespace trowel::wire {

template <>
struct Codec<PlaceParts> {
    static void write(Writer& writer, const PlaceParts& command) {
        writer.varint(command.parts.size());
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
struct Fields<Settle::Rest> {
    static auto of(auto& it) { return std::tie(it.id, it.from, it.to); }
};

/// A procedure stays where it is made.
template <>
struct Codec<Procedure> {
    static void write(Writer& /*writer*/, const Procedure& /*procedure*/) {}
    static void read(Reader& /*reader*/, Procedure& /*procedure*/) {}
};

template <>
struct Codec<CommandBatch> {
    static void write(Writer& writer, const CommandBatch& batch);
    static void read(Reader& reader, CommandBatch& batch);
};

/// The game's own commands are only named, and the room reads none of them.
template <>
struct Codec<Command> {
    static void write(Writer& writer, const Command& command) {
        writer.varint(command.index());
        if (info_of(command).askers == Askers::players) {
            std::visit([&](const auto& alternative) { wire::write(writer, alternative); }, command);
        }
    }

    static void read(Reader& reader, Command& command, bool may_be_batch = true) {
        read_alternative(reader, command);
        reader.require(info_of(command).askers == Askers::players &&
                       (may_be_batch || !is_one_of<CommandBatch>(command)));
        if (reader.ok()) {
            std::visit([&](auto& alternative) { wire::read(reader, alternative); }, command);
        }
    }
};

void Codec<CommandBatch>::write(Writer& writer, const CommandBatch& batch) {
    wire::write(writer, batch.commands);
}

void Codec<CommandBatch>::read(Reader& reader, CommandBatch& batch) {
    std::size_t objects = 0;
    for (std::size_t left = reader.count(max_commands_per_batch); left > 0 && reader.ok(); --left) {
        Codec<Command>::read(reader, batch.commands.emplace_back(), false);
        objects += objects_in(batch.commands.back());
        reader.require(objects <= max_objects_per_command);
    }
}

Bytes encode_command(const Command& command) {
    return encode_message(command);
}

std::optional<Command> decode_command(ByteView bytes) {
    return decode_message<Command>(bytes);
}

}  // namespace trowel::wire
