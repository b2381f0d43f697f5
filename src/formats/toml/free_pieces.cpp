#include "formats/toml/free_pieces.hpp"

#include "rules/game_description.hpp"

namespace trowel::game_file {
namespace {

PieceSocket read_socket(Section& section) {
    PieceSocket socket;
    section.read_fields(socket);
    for (const char* key : {"kind", "position", "facing"}) {
        if (!section.has(key)) {
            section.complain(key, "is missing; a socket needs a kind, a position and a facing");
        }
    }
    if (!direction_of(socket.facing)) {
        section.complain("facing", "must be a direction, such as [1, 0, 0]");
        socket.facing = PieceSocket().facing;
    }
    return socket;
}

}  // namespace

void read_contacts(Section& section, PieceKind& kind) {
    section.each_table("sockets", [&](Section& entry) { kind.sockets.push_back(read_socket(entry)); });
    if (kind.sockets.size() > max_sockets_per_piece) {
        section.complain("sockets", "must be at most " + std::to_string(max_sockets_per_piece));
        kind.sockets.clear();
    }
    section.read("rests_on", kind.rests_on);
    for (const char* key : {"rests_on", "needs", "snap", "turn_step"}) {
        if (section.has(key) && kind.form.slot != SlotKind::free) {
            section.complain(key, R"(is only for a free piece; add slot = "free")");
        }
    }
}

}  // namespace trowel::game_file
