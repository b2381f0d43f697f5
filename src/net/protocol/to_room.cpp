#include "net/protocol/shared_fields.hpp"

namespace trowel::wire {
namespace {

// Enough for a house to be pasted and a castle dragged in others' sight.
constexpr std::size_t most_in_ghost = 500;
constexpr std::size_t most_dragged = 20'000;
/// No valid `CarriedObjects` is longer, so more is not worth decoding.
constexpr std::size_t longest_carried = 200'000;

bool could_be_held(const Object& object) {
    const auto* part = std::get_if<Part>(&object);
    return part != nullptr ? !find_flaw(*part) && is_within_limits(part->solid.position)
                           : std::get<Piece>(object).is_sound() && !std::get<Piece>(object).storage;
}

}  // namespace

bool is_in_sight(const Vec3& point) {
    return is_within_limits(point / 3.0);
}

bool is_sound(const CarriedObjects& carried) {
    const auto& [low, high] = carried.bounds;
    return carried.ghost.size() <= most_in_ghost && carried.dragged.size() <= most_dragged &&
           std::ranges::all_of(carried.ghost, could_be_held) && is_in_sight(low) && is_in_sight(high) &&
           glm::min(low, high) == low;
}

template <>
struct Fields<CarriedObjects> {
    static auto of(auto& it) { return std::tie(it.ghost, it.dragged, it.bounds.low, it.bounds.high); }
};

template <>
struct Fields<Hello> {
    static auto of(auto& it) { return std::tie(it.version); }
};

template <>
struct Codec<Enter> {
    static void write(Writer& writer, const Enter& it) { wire::write(writer, it.page, it.focus, it.kept); }

    static void read(Reader& reader, Enter& it) {
        wire::read(reader, it.page, it.focus, it.kept);
        reader.require(!it.focus || is_in_sight(*it.focus));
    }
};

template <>
struct Fields<Request> {
    static auto of(auto& it) { return std::tie(it.sequence, it.oldest_unanswered, it.command_bytes); }
};

template <>
struct Fields<Keep> {
    static auto of(auto& it) { return std::tie(it.ids, it.group); }
};

template <>
struct Codec<FocusUpdate> {
    static void write(Writer& writer, const FocusUpdate& it) {
        wire::write(writer, it.focus, it.delta, it.wants_sketch);
    }

    static void read(Reader& reader, FocusUpdate& it) {
        wire::read(reader, it.focus, it.delta, it.wants_sketch);
        reader.require(is_in_sight(it.focus));
    }
};

template <>
struct Codec<Walk> {
    static void write(Writer& writer, const Walk& it) {
        writer.varint(it.inputs.size());
        for (const MoveInput& input : it.inputs) {
            wire::write(writer, input.x, input.z, input.jumps);
        }
    }

    static void read(Reader& reader, Walk& it) {
        it.inputs.resize(reader.count(most_inputs));
        for (MoveInput& input : it.inputs) {
            wire::read(reader, input.x, input.z, input.jumps);
        }
    }
};

template <>
struct Codec<Appear> {
    static void write(Writer& writer, const Appear& it) { wire::write(writer, it.feet); }

    static void read(Reader& reader, Appear& it) {
        wire::read(reader, it.feet);
        reader.require(!it.feet || is_within_limits(*it.feet));
    }
};

template <>
struct Fields<FetchBlueprint> {
    static auto of(auto& it) { return std::tie(it.name); }
};

Bytes encode(const ToRoom& message) {
    return encode_message(message);
}

Bytes encode_carried(const CarriedObjects& carried) {
    return encode_message(carried);
}

std::optional<ToRoom> decode_to_room(ByteView bytes) {
    return decode_message<ToRoom>(bytes);
}

std::optional<CarriedObjects> decode_carried(ByteView bytes) {
    std::optional<CarriedObjects> carried =
        bytes.size() <= longest_carried ? decode_message<CarriedObjects>(bytes) : std::nullopt;
    return carried && is_sound(*carried) ? std::move(carried) : std::nullopt;
}

}  // namespace trowel::wire
