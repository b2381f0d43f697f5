#include "fuzzing.hpp"

#include <trowel/formats/game_file.hpp>

// Any text is read to a sound game, which a page accepts from its room.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    Game game = read_game_file(std::string(data, data + size)).game;
    test::require(!find_flaw(game));
    game.network.interest_radius = max_interest_radius;
    // Its file is not at hand, and scripts have a fuzzer of their own.
    game.script = {};
    Room room(World(), {.game = game});
    room.submit(Actor::game(), Join{{"ann"}}, {});
    test::LinkToPage link(1);
    link.enter(room);
    room.tick(0);
    for (const PieceKind& kind : game.grid.palette) {
        room.submit(Actor::as(PlayerId{1}), PlacePieces{kind.name, {{}}}, {});
    }
    room.tick(1);
    test::require(link.page.replica.is_live() && link.page.replica.world().contents() == room.world().contents());
    return 0;
}
