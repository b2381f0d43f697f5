#include "net/protocol/game_codec.hpp"
#include "net/protocol/shared_fields.hpp"
#include "net/protocol/snapshot_codec.hpp"

namespace trowel::wire {

template <>
struct Codec<Rules> {
    static void write(Writer& writer, const Rules& rules) {
        write_game(writer, rules.game);
        writer.varint(rules.held);
    }

    static void read(Reader& reader, Rules& rules) { rules = {read_game(reader), reader.flag()}; }
};

template <>
struct Codec<std::optional<Refusal>> {
    static void write(Writer& writer, const std::optional<Refusal>& refusal) {
        writer.varint(refusal.has_value());
        if (refusal) {
            wire::write(writer, refusal->reason, refusal->detail);
        }
    }

    static void read(Reader& reader, std::optional<Refusal>& refusal) {
        if (reader.flag()) {
            const auto reason = reader.varint<Reason>(reason_count - 1);
            refusal = Refusal(reason, reader.text());
        }
    }
};

template <>
struct Codec<IdRange> {
    static void write(Writer& writer, const IdRange& ids) { wire::write(writer, ids.first, ids.count); }

    static void read(Reader& reader, IdRange& ids) {
        ids = {reader.varint<ObjectId>(), reader.varint<std::uint32_t>(max_objects_per_command)};
    }
};

template <>
struct Fields<ClaimLoss> {
    static auto of(auto& it) { return std::tie(it.ends_claim, it.stranded); }
};

template <>
struct Fields<Answer> {
    static auto of(auto& it) {
        return std::tie(it.refusal, it.created, it.reversed, it.unconfirmed, it.collapsed, it.destroyed,
                        it.first_group);
    }
};

template <>
struct Fields<UndoDepth> {
    static auto of(auto& it) { return std::tie(it.undo, it.redo); }
};

template <>
struct Fields<Disconnect> {
    static auto of(auto& it) { return std::tie(it.reason); }
};

template <>
struct Fields<Receipt> {
    static auto of(auto& it) { return std::tie(it.sequence, it.answer); }
};

template <>
struct Fields<ClientStats> {
    static auto of(auto& it) {
        return std::tie(it.depth, it.elsewhere.parts, it.elsewhere.pieces, it.is_loaded, it.clock, it.split_groups);
    }
};

template <>
struct Fields<Welcome> {
    static auto of(auto& it) { return std::tie(it.rules, it.player, it.world, it.home, it.receipts, it.stats); }
};

template <>
struct Fields<BlueprintSummary> {
    static auto of(auto& it) { return std::tie(it.author, it.count, it.size, it.price); }
};

template <>
struct Fields<BoundaryValue> {
    static auto of(auto& it) { return std::tie(it.id, it.value); }
};

template <>
struct Fields<Update> {
    static auto of(auto& it) {
        return std::tie(it.writes, it.receipts, it.stats, it.blueprints, it.messages, it.boundary_values, it.fallen);
    }
};

template <>
struct Fields<NearbyClient> {
    static auto of(auto& it) { return std::tie(it.client, it.player, it.delta); }
};

template <>
struct Fields<PresenceUpdate> {
    static auto of(auto& it) { return std::tie(it.present, it.nearby, it.gone); }
};

template <>
struct Codec<MotionSnapshot> {
    static void write(Writer& writer, const MotionSnapshot& snapshot) { write_snapshot(writer, snapshot); }
    static void read(Reader& reader, MotionSnapshot& snapshot) { snapshot = read_snapshot(reader); }
};

template <>
struct Codec<NavDebugMesh> {
    static void write(Writer& writer, const NavDebugMesh& sketch) { write_nav_mesh(writer, sketch); }
    static void read(Reader& reader, NavDebugMesh& sketch) { sketch = read_nav_mesh(reader); }
};

template <>
struct Fields<Restart> {
    static auto of(auto& /*it*/) { return std::tie(); }
};

template <>
struct Fields<Bundle> {
    static auto of(auto& it) { return std::tie(it.messages); }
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

std::vector<ByteView> unbundle(ByteView message) {
    const bool is_bundle = !message.empty() && message.front() == ToPage(Bundle()).index();
    std::optional<Bundle> bundle = is_bundle ? decode_message<Bundle>(message.subspan(1)) : std::nullopt;
    return bundle ? std::move(bundle->messages) : std::vector{message};
}

std::optional<PageRecord> decode_record(ByteView bytes) {
    // A page of another version has to be loaded again, and is then a new page.
    std::optional<PageRecord> record = decode_message<PageRecord>(bytes);
    return record && record->version == protocol_version ? std::move(record) : std::nullopt;
}

}  // namespace trowel::wire
