// A game's own rule, that each team builds on its own side, judged alike on a player's page and in the room.
#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>
#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

#include <iostream>
#include <utility>

using namespace trowel;

namespace {

/// The red team has the west, and the blue team the east. A player's trait says which they are in.
class Sides final : public ReadyMadeHooks {
public:
    [[nodiscard]] std::optional<Refusal> check_access(const Context& context) const override {
        const bool is_red = context.world.trait({Holder::of(context.player), "team"}) == TraitValue("red");
        const Bounds bounds = bounds_of(Build{context.object}, context.world.lattice());
        if (is_red ? bounds.high.x > 0 : bounds.low.x < 0) {
            return Refusal(Reason::not_allowed, is_red ? "Red builds in the west" : "Blue builds in the east");
        }
        return ReadyMadeHooks::check_access(context);
    }
};

/// These two stand in for a network. Any will do that delivers each message whole and in order.
struct ToPage final : Link {
    void send(ByteView message) override { waiting.emplace_back(message.begin(), message.end()); }
    void close(std::string_view cause) override { std::cout << "closed: " << cause << '\n'; }

    std::vector<Bytes> waiting;
};

struct ToRoom final : ReplicaHost {
    void send(ByteView message) override { waiting.emplace_back(message.begin(), message.end()); }
    void on_answer(Sequence /*sequence*/, const Answer& answer) override {
        std::cout << (answer.refusal ? "the room took it back\n" : "the room kept it\n");
    }
    void on_changes(const Changes& /*changes*/) override {}

    std::vector<Bytes> waiting;
};

Command block_at(double x) {
    return PlaceParts{{Part{.solid = {.position = {x, 1, 0}}}}};
}

void print(const char* who, const Game& game, const std::optional<Refusal>& refusal) {
    std::cout << who << ": " << (refusal ? game.line_for(refusal->reason) : "Allowed");
    std::cout << (refusal ? ". " + refusal->detail : "") << '\n';
}

}  // namespace

int main() try {
    const auto hooks = std::make_shared<Sides>();
    const Game game{.lines = {{Reason::not_allowed, "Stay on your side"}}};
    Room room(World(), {.game = game, .hooks = hooks});
    room.submit(Actor::game(), Join{{.name = "ann"}}, {});
    const PlayerId ann = room.world().player_named("ann");
    room.submit(Actor::game(), SetTrait{{Holder::of(ann), "team"}, "red"}, {});

    ToPage to_page;
    ToRoom to_room;
    Replica page(to_room, PageId{1}, hooks);
    const ClientId client = room.connect(to_page, ann);
    page.connect();

    double now = 0;
    const auto run_frame = [&] {
        for (const Bytes& message : std::exchange(to_room.waiting, {})) {
            room.receive(client, message);
        }
        room.tick(now += 0.04);
        for (const Bytes& message : std::exchange(to_page.waiting, {})) {
            page.receive(message);
        }
    };
    while (!page.is_loaded()) {
        run_frame();
    }

    print("east, on the page", page.rules().game, page.check(block_at(5)));
    print("east, in the room", game, room.check(Actor::as(ann), block_at(5)));
    print("west, on the page", page.rules().game, page.submit(block_at(-5)));
    while (page.unanswered() > 0) {
        run_frame();
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
