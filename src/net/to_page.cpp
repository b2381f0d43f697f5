#include "net/messages.hpp"
#include "net/part_codec.hpp"
#include "net/variant_codec.hpp"

namespace trowel::wire {
namespace {

struct Codec {
    static void write(Writer& writer, const std::vector<Write<PlayerId, Player>>& players) {
        writer.whole(players.size());
        for (const auto& [id, player] : players) {
            writer.whole(id);
            writer.whole(player.has_value());
            if (player) {
                writer.text(player->name);
                writer.whole(player->role);
            }
        }
    }

    static void read(Reader& reader, std::vector<Write<PlayerId, Player>>& players) {
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            players.push_back({reader.whole<PlayerId>(), std::nullopt});
            if (reader.flag()) {
                players.back().value = Player{reader.text(max_name_bytes), reader.whole<Role>(role_count - 1)};
            }
        }
    }

    static void write(Writer& writer, const std::vector<Write<ObjectId, Part>>& parts) {
        writer.whole(parts.size());
        PartCodec codec;
        std::uint64_t last_id = 0;
        for (const auto& [id, part] : parts) {
            writer.step(last_id, static_cast<std::uint64_t>(id));
            last_id = static_cast<std::uint64_t>(id);
            writer.whole(part.has_value());
            if (part) {
                codec.write(writer, *part);
            }
        }
    }

    static void read(Reader& reader, std::vector<Write<ObjectId, Part>>& parts) {
        PartCodec codec;
        std::uint64_t id = 0;
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            id = reader.step(id);
            reader.require(id != 0 && ObjectId{id} < first_provisional_id);
            parts.push_back({ObjectId{id}, reader.flag() ? std::optional(codec.read(reader)) : std::nullopt});
        }
    }

    static void write(Writer& writer, const Writes& writes) {
        write(writer, writes.players);
        write(writer, writes.parts);
    }

    static void read(Reader& reader, Writes& writes) {
        read(reader, writes.players);
        read(reader, writes.parts);
    }

    static void write(Writer& writer, const Game& game) {
        writer.text(game.name);
        writer.number(game.ground_height);
        writer.number(game.character_height);
        writer.number(game.character_radius);
        writer.whole(game.max_objects);
    }

    static void read(Reader& reader, Game& game) {
        game = {reader.text(), reader.number(), reader.number(), reader.number(), reader.whole<std::uint32_t>()};
    }

    static void write(Writer& writer, const Answer& answer) {
        writer.whole(answer.refusal.has_value());
        if (answer.refusal) {
            writer.whole(answer.refusal->reason);
            writer.text(answer.refusal->detail);
        }
        writer.whole(answer.created.first);
        writer.whole(answer.created.count);
        writer.whole(answer.warnings.size());
        for (const std::string& warning : answer.warnings) {
            writer.text(warning);
        }
    }

    static void read(Reader& reader, Answer& answer) {
        if (reader.flag()) {
            const auto reason = reader.whole<Reason>(reason_count - 1);
            answer.refusal = Refusal(reason, reader.text(max_detail_bytes));
        }
        answer.created = {reader.whole<ObjectId>(), reader.whole<std::uint32_t>(max_objects_per_command)};
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            answer.warnings.push_back(reader.text());
        }
    }

    static void write(Writer& writer, const Farewell& message) { writer.text(message.reason); }
    static void read(Reader& reader, Farewell& message) { message = {reader.text()}; }

    static void write(Writer& writer, const Welcome& message) {
        write(writer, message.rules.game);
        writer.whole(message.rules.held);
        writer.whole(message.player);
        write(writer, message.world);
    }

    static void read(Reader& reader, Welcome& message) {
        read(reader, message.rules.game);
        message.rules.held = reader.flag();
        message.player = reader.whole<PlayerId>();
        read(reader, message.world);
    }

    static void write(Writer& writer, const Update& message) {
        write(writer, message.writes);
        writer.whole(message.answered);
        if (message.answered != 0) {
            write(writer, message.answer);
        }
    }

    static void read(Reader& reader, Update& message) {
        read(reader, message.writes);
        message.answered = reader.whole<Sequence>();
        if (message.answered != 0) {
            read(reader, message.answer);
        }
    }
};

}  // namespace

Bytes encode(const ToPage& message) {
    return encode_message<Codec>(message);
}

std::optional<ToPage> decode_to_page(ByteView bytes) {
    return decode_message<Codec, ToPage>(bytes);
}

}  // namespace trowel::wire
