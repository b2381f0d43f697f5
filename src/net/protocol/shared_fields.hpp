#pragma once

#include "net/protocol/messages.hpp"
#include "wire/record_fields.hpp"
#include "wire/world_codec.hpp"

// The values that travel in both directions.
namespace trowel::wire {

template <>
struct Codec<std::vector<ObjectId>> {
    static void write(Writer& writer, const std::vector<ObjectId>& ids) {
        writer.varint(ids.size());
        std::uint64_t last = 0;
        for (const ObjectId id : ids) {
            writer.zigzag_delta(last, static_cast<std::uint64_t>(id));
            last = static_cast<std::uint64_t>(id);
        }
    }

    static void read(Reader& reader, std::vector<ObjectId>& ids) {
        ids.resize(reader.count(max_objects_per_command));
        std::uint64_t last = 0;
        for (ObjectId& id : ids) {
            last = reader.zigzag_delta(last);
            id = ObjectId{last};
        }
    }
};

template <>
struct Fields<Motion> {
    static auto of(auto& it) { return std::tie(it.rotation, it.pivot, it.offset); }
};

template <>
struct Codec<PresenceDelta> {
    static void write(Writer& writer, const PresenceDelta& it) {
        wire::write(writer, it.point, it.motion, it.is_refused, it.carried);
    }

    static void read(Reader& reader, PresenceDelta& it) {
        wire::read(reader, it.point, it.motion, it.is_refused, it.carried);
        reader.require(is_in_sight(it.point) && is_in_sight(it.motion.pivot) && is_in_sight(it.motion.offset));
    }
};

}  // namespace trowel::wire
