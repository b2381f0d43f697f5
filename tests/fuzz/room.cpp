#include "fuzzing.hpp"

#include <trowel/net/room.hpp>

namespace trowel::test {
namespace {

struct LinkToPage final : Link {
    QuietPage page;

    ClientId enter(Room& room) {
        const ClientId client = room.connect(*this, room.world().player_named("ann"));
        page.replica.connect();
        room.receive(client, Bytes(page.last_sent));
        return client;
    }

    void send(ByteView message) override { page.replica.receive(message); }
    void close() override {}
};

}  // namespace
}  // namespace trowel::test

// Whatever one page sends, another stays equal to the room.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace trowel;
    Room room(World(), {.read_file = [](ByteView file) { return Import{std::vector<Part>(file.size() % 4), {}}; }});
    room.submit(Actor::game(), Join{{"ann", Role::member}}, {});
    test::LinkToPage watcher;
    test::LinkToPage sender;
    watcher.enter(room);
    const ClientId client = sender.enter(room);
    for (ByteView input(data, size); !input.empty();) {
        room.receive(client, test::take_message(input));
    }
    const World& seen = watcher.page.replica.world();
    test::require(watcher.page.replica.is_live() && seen.part_count() == room.world().part_count());
    for (const ObjectId id : seen.part_ids()) {
        test::require(seen.part(id) == room.world().part(id));
    }
    return 0;
}
