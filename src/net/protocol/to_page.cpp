#include "net/protocol/game_codec.hpp"
#include "net/protocol/scene_codec.hpp"
#include "net/protocol/shared_fields.hpp"

namespace trowel::wire {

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
struct Fields<ClaimLoss> {
    static auto of(auto& it) { return std::tie(it.ends_claim, it.stranded); }
};

template <>
struct Fields<Answer> {
    static auto of(auto& it) { return std::tie(it.refusal, it.created, it.reversed, it.unconfirmed); }
};

template <>
struct Fields<UndoDepth> {
    static auto of(auto& it) { return std::tie(it.undo, it.redo); }
};

template <>
struct Fields<Farewell> {
    static auto of(auto& it) { return std::tie(it.reason); }
};

template <>
struct Fields<Receipt> {
    static auto of(auto& it) { return std::tie(it.sequence, it.answer); }
};

template <>
struct Fields<Tally> {
    static auto of(auto& it) { return std::tie(it.depth, it.elsewhere.parts, it.elsewhere.pieces, it.is_loaded); }
};

template <>
struct Fields<Welcome> {
    static auto of(auto& it) { return std::tie(it.rules, it.player, it.world, it.home, it.receipts, it.tally); }
};

template <>
struct Fields<BlueprintSummary> {
    static auto of(auto& it) { return std::tie(it.author, it.count, it.size, it.price); }
};

template <>
struct Fields<Update> {
    static auto of(auto& it) { return std::tie(it.writes, it.receipts, it.tally, it.blueprints); }
};

template <>
struct Fields<Sighting> {
    static auto of(auto& it) { return std::tie(it.client, it.player, it.stance); }
};

template <>
struct Fields<Gathering> {
    static auto of(auto& it) { return std::tie(it.present, it.sightings, it.gone); }
};

template <>
struct Codec<Scene> {
    static void write(Writer& writer, const Scene& scene) { write_scene(writer, scene); }
    static void read(Reader& reader, Scene& scene) { scene = read_scene(reader); }
};

template <>
struct Codec<Sketch> {
    static void write(Writer& writer, const Sketch& sketch) { write_sketch(writer, sketch); }
    static void read(Reader& reader, Sketch& sketch) { sketch = read_sketch(reader); }
};

template <>
struct Fields<PageRecord> {
    static auto of(auto& it) { return std::tie(it.version, it.visit, it.receipts); }
};

Bytes encode(const ToPage& message) {
    return encode_message(message);
}

Bytes encode_record(const PageRecord& record) {
    return encode_message(record);
}

std::optional<ToPage> decode_to_page(ByteView bytes) {
    return decode_message<ToPage>(bytes);
}

std::optional<PageRecord> decode_record(ByteView bytes) {
    // A page of another version has to be loaded again, and is then a new page.
    std::optional<PageRecord> record = decode_message<PageRecord>(bytes);
    return record && record->version == protocol_version ? std::move(record) : std::nullopt;
}

}  // namespace trowel::wire
