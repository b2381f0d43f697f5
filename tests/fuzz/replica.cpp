#include "fuzzing.hpp"

#include <trowel/tools/presenter.hpp>

// Whatever a room sends, a replica with edits of its own in flight holds only sound objects.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    test::LinkToPage link(1);
    test::QuietPage& page = link.page;
    Room room(World(), {.game = test::yard()});
    room.submit(Actor::game(), Join{{"ann"}}, {});
    // Half the inputs start from a real welcome, which a fuzzer would take long to find.
    if (size % 2 == 0) {
        link.enter(room);
    } else {
        page.replica.connect();
    }
    for (ByteView input(data, size); !input.empty();) {
        page.replica.receive(test::take_message(input));
        page.replica.submit(PlaceParts{{Part()}});
        page.replica.submit(PlacePieces{"table", {{}}});
        if (input.size() % 7 == 3) {
            page.replica.connect();
        }
    }
    for (const auto& [client, builder] : page.replica.roster().near) {
        const auto& handful = builder.presence.handful;
        test::require(!handful || !drawing_of(*handful, page.replica.world()).instances.empty());
    }
    for (const ObjectId id : page.replica.world().part_ids()) {
        const std::optional<Part> part = page.replica.world().part(id);
        test::require(part && !find_flaw(*part));
    }
    for (const ObjectId id : page.replica.world().piece_ids()) {
        test::require(page.replica.world().piece(id).value_or(Piece()).is_sound());
    }
    return 0;
}
