#include "wire/piece_codec.hpp"

#include "wire/record_fields.hpp"

namespace trowel::wire {
namespace {

constexpr unsigned group_path_bit = 1U << 12U;

/// Calls `visit(bit, field...)` for each field that is sent only when it differs.
template <class Visit, class... Pieces>
void for_each_field(Visit visit, Pieces&... pieces) {
    visit(1U << 0U, pieces.placement.turns...);
    visit(1U << 1U, pieces.name...);
    visit(1U << 2U, pieces.form...);
    visit(1U << 3U, pieces.variant...);
    visit(1U << 4U, pieces.lift...);
    visit(1U << 5U, pieces.placed_by...);
    visit(1U << 6U, pieces.storage...);
    visit(1U << 7U, pieces.group...);
    visit(1U << 8U, pieces.swing...);
    visit(1U << 9U, pieces.attachments...);
    visit(1U << 10U, pieces.storage_team...);
    visit(1U << 11U, pieces.placement.spot...);
}

}  // namespace

void PieceCodec::write(Writer& writer, const Piece& piece) {
    unsigned differing = 0;
    for_each_field([&](unsigned bit, const auto& now, const auto& last) { differing |= now != last ? bit : 0; }, piece,
                   last_);
    differing |= piece.group_path != last_.group_path ? group_path_bit : 0;
    wire::write(writer, differing, piece.placement.cell - last_.placement.cell);
    const auto write_if_differing = [&](unsigned bit, const auto& field) {
        if ((differing & bit) != 0) {
            wire::write(writer, field);
        }
    };
    for_each_field(write_if_differing, piece);
    if ((differing & group_path_bit) != 0) {
        group_paths_.write(writer, piece.group_path);
    }
    last_ = piece;
}

const Piece& PieceCodec::read(Reader& reader) {
    unsigned differing = 0;
    Cell step{0};
    wire::read(reader, differing, step);
    // Unsigned, so that a wild step wraps, to be refused below.
    last_.placement.cell = glm::uvec3(last_.placement.cell) + glm::uvec3(step);
    const auto read_if_differing = [&](unsigned bit, auto& field) {
        if ((differing & bit) != 0) {
            wire::read(reader, field);
        }
    };
    for_each_field(read_if_differing, last_);
    if ((differing & group_path_bit) != 0) {
        last_.group_path = group_paths_.read(reader);
    }
    reader.require(last_.is_sound());
    return last_;
}

}  // namespace trowel::wire
