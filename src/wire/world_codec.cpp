#include "wire/world_codec.hpp"

#include "world/built_in_attachments.hpp"
#include "world/soundness.hpp"

namespace trowel::wire {
namespace {

/// As many objects as one command takes.
constexpr std::size_t longest_build = 100'000;

bool is_sound_record(PlayerId /*id*/, const Player& player) {
    return static_cast<int>(player.role) < role_count;
}

bool is_sound_record(ObjectId id, const Area& area) {
    return id < first_provisional_id && !find_flaw(area);
}

bool is_sound_record(const TraitKey& /*key*/, const Trait& trait) {
    return is_sound(trait.value);
}

bool is_sound_record(const std::string& name, const Blueprint& blueprint) {
    return !name.empty() && !blueprint.build.empty() && trowel::is_sound(blueprint.traits);
}

}  // namespace

template <class Id, class Value>
struct Codec<std::vector<Write<Id, Value>>> {
    static void write(Writer& writer, const std::vector<Write<Id, Value>>& writes) {
        writer.varint(writes.size());
        for (const auto& [id, value] : writes) {
            wire::write(writer, id, value);
        }
    }

    static void read(Reader& reader, std::vector<Write<Id, Value>>& writes) {
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            auto& [id, value] = writes.emplace_back();
            wire::read(reader, id, value);
            reader.require(!value || is_sound_record(id, *value));
        }
    }
};

/// Objects come in long runs, so each is sent as it differs from the one before.
template <class Kind>
    requires std::same_as<Kind, Part> || std::same_as<Kind, Piece>
struct Codec<std::vector<Write<ObjectId, Kind>>> {
    static void write(Writer& writer, const std::vector<Write<ObjectId, Kind>>& writes) {
        writer.varint(writes.size());
        RunCodec<Kind> codec;
        std::uint64_t last_id = 0;
        for (const auto& [id, object] : writes) {
            writer.zigzag_delta(last_id, static_cast<std::uint64_t>(id));
            last_id = static_cast<std::uint64_t>(id);
            writer.varint(object.has_value());
            if (object) {
                codec.write(writer, *object);
            }
        }
    }

    static void read(Reader& reader, std::vector<Write<ObjectId, Kind>>& writes) {
        RunCodec<Kind> codec;
        std::uint64_t id = 0;
        std::size_t left = reader.count();
        writes.reserve(std::min(left, longest_build));
        for (; left > 0 && reader.ok(); --left) {
            id = reader.zigzag_delta(id);
            reader.require(id != 0 && ObjectId{id} < first_provisional_id);
            writes.emplace_back().id = ObjectId{id};
            if (reader.flag()) {
                writes.back().value = codec.read(reader);
            }
        }
    }
};

void Codec<Attachments>::write(Writer& writer, const Attachments& attachments) {
    writer.bytes(encode_message(attachments.all()));
}

void Codec<Attachments>::read(Reader& reader, Attachments& attachments) {
    // Their encoding may be a little longer than what they count as. `is_sound` has the exact limit.
    auto all = decode_message<Attachments::Map>(reader.bytes(2 * max_attachment_bytes + max_built_in_attachment_bytes));
    reader.require(all.has_value());
    attachments = Attachments(std::move(all).value_or(Attachments::Map()));
}

void Codec<Writes>::write(Writer& writer, const Writes& writes) {
    for_each_kind_of_record([&](const auto& list) { wire::write(writer, list); }, writes);
}

void Codec<Writes>::read(Reader& reader, Writes& writes) {
    for_each_kind_of_record([&](auto& list) { wire::read(reader, list); }, writes);
}

void Codec<Build>::write(Writer& writer, const Build& build) {
    writer.varint(build.size());
    PartCodec parts;
    PieceCodec pieces;
    for (const Object& object : build) {
        const auto* piece = std::get_if<Piece>(&object);
        writer.varint(piece != nullptr);
        if (piece != nullptr) {
            pieces.write(writer, *piece);
        } else {
            parts.write(writer, std::get<Part>(object));
        }
    }
}

void Codec<Build>::read(Reader& reader, Build& build) {
    PartCodec parts;
    PieceCodec pieces;
    for (std::size_t left = reader.count(longest_build); left > 0 && reader.ok(); --left) {
        build.push_back(reader.flag() ? Object(pieces.read(reader)) : Object(parts.read(reader)));
    }
}

}  // namespace trowel::wire
