#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>

#include <algorithm>
#include <thread>

// A replica joins a room of a million pieces, which ticks 25 times a second. Both run on this one thread.
namespace trowel::bench {
namespace {

/// Holds each side's messages until the other takes them.
struct Cable final : Link {
    struct PageEnd final : ReplicaHost {
        std::vector<Bytes> sent;

        void send(ByteView message) override { sent.emplace_back(message.begin(), message.end()); }
        void on_answer(Sequence /*sequence*/, const Answer& /*answer*/) override {}
        void on_changes(const Changes& /*changes*/) override {}
    };

    PageEnd page;
    std::vector<Bytes> sent;
    std::size_t bytes = 0;

    void send(ByteView message) override {
        sent.emplace_back(message.begin(), message.end());
        bytes += message.size();
    }
    void close(std::string_view cause) override { throw std::runtime_error("the room hung up: " + std::string(cause)); }
};

}  // namespace

void measure_joining(Report& report) {
    using Clock = std::chrono::steady_clock;
    Room room(scenes::load({}, scenes::estate(1'000'000)), {.game = scenes::grid_game()});
    room.submit(Actor::game(), Join{{"newcomer", Role::member}}, {});
    const std::vector<ObjectId> surroundings = room.world().objects_near(Bounds{Vec3{0}, Vec3{0}}.grown(128));

    const Clock::time_point start = Clock::now();
    const auto seconds = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
    Cable cable;
    Replica replica(cable.page, PageId{1});
    const ClientId client = room.connect(cable, room.world().player_named("newcomer"));
    replica.attend({.focus = Vec3{0}});
    replica.connect();
    const auto is_as_in_room = [&](ObjectId id) { return replica.world().piece(id) == room.world().piece(id); };
    double seconds_to_build = unlimited;
    for (int tick = 0; !replica.is_loaded(); ++tick) {
        std::this_thread::sleep_until(start + tick * std::chrono::milliseconds(40));
        for (const Bytes& message : std::exchange(cable.page.sent, {})) {
            room.receive(client, message);
        }
        room.tick(seconds());
        for (const Bytes& message : std::exchange(cable.sent, {})) {
            replica.receive(message);
        }
        if (seconds_to_build == unlimited && replica.is_live() && std::ranges::all_of(surroundings, is_as_in_room)) {
            seconds_to_build = seconds();
        }
    }
    const double seconds_to_load = seconds();
    const std::vector<ObjectId> held = replica.world().piece_ids();
    const auto count = static_cast<int>(held.size());
    const Figure bytes{static_cast<double>(cable.bytes) / count,
                       count - static_cast<int>(std::ranges::count_if(held, is_as_in_room)), count};
    report.add({"Join a million pieces: all within 128 of the view",
                "ms",
                {seconds_to_build * 1000},
                "all in range",
                {seconds_to_load * 1000},
                0,
                1000});
    report.add({.what = "On the wire, a piece", .unit = "bytes", .ours = bytes, .most = 16});
}

}  // namespace trowel::bench
