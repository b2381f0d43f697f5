#include "wire/part_codec.hpp"
#include "wire/piece_codec.hpp"
#include "wire/record_fields.hpp"
#include "wire/world_codec.hpp"

#include <trowel/net/detail/parcel.hpp>

namespace trowel {
namespace {

/// Each end of an edit is 0 for nothing, 1 for a part or 2 for a piece, and then the object.
class EditCodec {
public:
    void write(wire::Writer& writer, const Edit& edit) {
        wire::write(writer, edit.action, edit.id);
        for (const std::optional<Object>* end : {&edit.before, &edit.after}) {
            writer.varint(*end ? (*end)->index() + 1 : 0);
            if (const auto* part = *end ? std::get_if<Part>(&**end) : nullptr) {
                parts_.write(writer, *part);
            } else if (*end) {
                pieces_.write(writer, std::get<Piece>(**end));
            }
        }
    }

    [[nodiscard]] Edit read(wire::Reader& reader) {
        Edit edit{reader.varint<Action>(static_cast<std::uint64_t>(Action::upgrade)), reader.varint<ObjectId>()};
        for (std::optional<Object>* end : {&edit.before, &edit.after}) {
            if (const auto kind = reader.varint<unsigned>(2); kind > 0) {
                *end = kind == 1 ? Object(parts_.read(reader)) : Object(pieces_.read(reader));
            }
        }
        return edit;
    }

private:
    wire::PartCodec parts_;
    wire::PieceCodec pieces_;
};

}  // namespace

Bytes encode_history_page(const HistoryPage& page) {
    wire::Writer writer;
    EditCodec edits;
    wire::write(writer, page.next, page.entries.size());
    for (const HistoryEntry& entry : page.entries) {
        wire::write(writer, entry.entry, std::int64_t{entry.time.time_since_epoch().count()}, entry.player, entry.op,
                    entry.verb, entry.edits.size());
        std::ranges::for_each(entry.edits, [&](const Edit& edit) { edits.write(writer, edit); });
    }
    return writer.take();
}

std::optional<HistoryPage> decode_history_page(ByteView bytes) {
    wire::Reader reader(bytes);
    EditCodec edits;
    HistoryPage page;
    wire::read(reader, page.next);
    for (std::size_t entries = reader.count(); entries > 0 && reader.ok(); --entries) {
        HistoryEntry& entry = page.entries.emplace_back();
        std::int64_t milliseconds = 0;
        wire::read(reader, entry.entry, milliseconds, entry.player, entry.op, entry.verb);
        entry.time = Timestamp(std::chrono::milliseconds(milliseconds));
        for (std::size_t left = reader.count(); left > 0 && reader.ok(); --left) {
            entry.edits.push_back(edits.read(reader));
        }
    }
    return reader.finished() ? std::optional(std::move(page)) : std::nullopt;
}

}  // namespace trowel
