#include "fuzzing.hpp"
#include "net/protocol/messages.hpp"

// Whatever one page sends, another stays equal to the room, as far as it sees.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    Game game = test::yard();
    game.network.interest_radius = max_interest_radius;
    Room room(World(), {.game = std::move(game)});
    room.submit(Actor::game(), Join{{"ann", Role::owner}}, {});
    test::LinkToPage watcher(1);
    test::LinkToPage sender(2);
    watcher.enter(room);
    const ClientId client = sender.enter(room);
    Sequence sequence = 0;
    double now = 0;
    for (ByteView input(data, size); !input.empty(); room.tick(now += 0.1)) {
        // Half the inputs are only the tasks, which a fuzzer would take long to wrap in requests.
        const ByteView message = test::take_message(input);
        ++sequence;
        room.receive(client, size % 2 == 0 ? wire::encode(wire::Request{sequence, 1, message}) : message);
    }
    test::require(watcher.page.replica.is_live() && watcher.page.replica.world().contents() == room.world().contents());
    return 0;
}
