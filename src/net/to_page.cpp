#include "net/game_codec.hpp"
#include "net/messages.hpp"
#include "net/piece_codec.hpp"
#include "net/record_fields.hpp"

namespace trowel::wire {
namespace {

bool is_sound_record(PlayerId /*id*/, const Player& player) {
    return static_cast<int>(player.role) < role_count;
}

bool is_sound_record(ObjectId id, const Area& area) {
    return id < first_provisional_id && !find_flaw(area);
}

bool is_sound_record(const TraitKey& /*key*/, const Trait& trait) {
    return is_sound(trait.value);
}

template <class Object>
using RunCodec = std::conditional_t<std::is_same_v<Object, Part>, PartCodec, PieceCodec>;

}  // namespace

template <class Id, class Value>
struct Codec<std::vector<Write<Id, Value>>> {
    static void write(Writer& writer, const std::vector<Write<Id, Value>>& writes) {
        writer.whole(writes.size());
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
template <class Object>
    requires std::same_as<Object, Part> || std::same_as<Object, Piece>
struct Codec<std::vector<Write<ObjectId, Object>>> {
    static void write(Writer& writer, const std::vector<Write<ObjectId, Object>>& writes) {
        writer.whole(writes.size());
        RunCodec<Object> codec;
        std::uint64_t last_id = 0;
        for (const auto& [id, object] : writes) {
            writer.step(last_id, static_cast<std::uint64_t>(id));
            last_id = static_cast<std::uint64_t>(id);
            writer.whole(object.has_value());
            if (object) {
                codec.write(writer, *object);
            }
        }
    }

    static void read(Reader& reader, std::vector<Write<ObjectId, Object>>& writes) {
        RunCodec<Object> codec;
        std::uint64_t id = 0;
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            id = reader.step(id);
            reader.require(id != 0 && ObjectId{id} < first_provisional_id);
            writes.emplace_back().id = ObjectId{id};
            if (reader.flag()) {
                writes.back().value = codec.read(reader);
            }
        }
    }
};

template <>
struct Codec<Rules> {
    static void write(Writer& writer, const Rules& rules) {
        write_game(writer, rules.game);
        writer.whole(rules.held);
    }

    static void read(Reader& reader, Rules& rules) { rules = {read_game(reader), reader.flag()}; }
};

template <>
struct Codec<std::optional<Refusal>> {
    static void write(Writer& writer, const std::optional<Refusal>& refusal) {
        writer.whole(refusal.has_value());
        if (refusal) {
            wire::write(writer, refusal->reason, refusal->detail);
        }
    }

    static void read(Reader& reader, std::optional<Refusal>& refusal) {
        if (reader.flag()) {
            const auto reason = reader.whole<Reason>(reason_count - 1);
            refusal = Refusal(reason, reader.text());
        }
    }
};

template <>
struct Codec<IdRange> {
    static void write(Writer& writer, const IdRange& ids) { wire::write(writer, ids.first, ids.count); }

    static void read(Reader& reader, IdRange& ids) {
        ids = {reader.whole<ObjectId>(), reader.whole<std::uint32_t>(max_objects_per_command)};
    }
};

template <>
struct Fields<Writes> {
    static auto of(auto& it) { return std::tie(it.players, it.parts, it.pieces, it.areas, it.traits); }
};

template <>
struct Fields<Answer> {
    static auto of(auto& it) { return std::tie(it.refusal, it.created, it.warnings); }
};

template <>
struct Fields<Farewell> {
    static auto of(auto& it) { return std::tie(it.reason); }
};

template <>
struct Fields<Welcome> {
    static auto of(auto& it) { return std::tie(it.rules, it.player, it.world); }
};

template <>
struct Fields<Update> {
    static auto of(auto& it) { return std::tie(it.writes, it.answered, it.answer); }
};

Bytes encode(const ToPage& message) {
    return encode_message(message);
}

std::optional<ToPage> decode_to_page(ByteView bytes) {
    return decode_message<ToPage>(bytes);
}

}  // namespace trowel::wire
