#include "fuzzing.hpp"

// Whatever one page sends, another stays equal to the room.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    Room room(World(), {.game = test::yard(),
                        .read_file = [](ByteView file) { return Import{std::vector<Part>(file.size() % 4), {}}; }});
    room.submit(Actor::game(), Join{{"ann", Role::owner}}, {});
    test::LinkToPage watcher;
    test::LinkToPage sender;
    watcher.enter(room);
    const ClientId client = sender.enter(room);
    for (ByteView input(data, size); !input.empty();) {
        room.receive(client, test::take_message(input));
    }
    test::require(watcher.page.replica.is_live() && watcher.page.replica.world().contents() == room.world().contents());
    return 0;
}
