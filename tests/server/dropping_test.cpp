#include "crowd.hpp"
#include "net/protocol/messages.hpp"
#include "server/open_pages.hpp"

namespace trowel::test {
namespace {

class Dropping : public Crowd {
protected:
    Dropping() { gather(1); }

    [[nodiscard]] double dropped(const std::string& cause) const {
        return served.metric("trowel_dropped_connections_total{cause=\"" + cause + "\"}");
    }

    /// Enters the room, and then reads nothing.
    std::unique_ptr<bots::Socket> deaf_socket(const std::string& name) {
        auto socket = std::make_unique<bots::Socket>(served.port(), served.join(name), nullptr);
        socket->send(wire::encode(wire::Hello()));
        socket->send(wire::encode(wire::Enter()));
        return socket;
    }

    void expect_others_unharmed() {
        build(5);
        EXPECT_TRUE(crowd[0].socket->is_open());
        EXPECT_TRUE(pump_until([&] { return served.metric("trowel_pages") == 1; }, 50ms));
    }
};

}  // namespace

TEST_F(Dropping, AMessageThatIsTooLongEndsItsConnection) {
    bots::Socket socket(served.port(), served.join("loud"), [](ByteView /*message*/) {});
    socket.send(Bytes(std::size_t{3} << 20U));
    EXPECT_TRUE(pump_until([&] { return !socket.is_open(); }));
    EXPECT_EQ(dropped("too-long"), 1);
    expect_others_unharmed();
}

TEST_F(Dropping, NonsenseEndsItsConnectionAfterAWordOfWhy) {
    std::string disconnect_reason;
    bots::Socket socket(served.port(), served.join("odd"), [&](ByteView message) {
        disconnect_reason = std::get<wire::Disconnect>(wire::decode_to_page(message).value()).reason;
    });
    socket.send(Bytes{255, 255, 255});
    EXPECT_TRUE(pump_until([&] { return !socket.is_open(); }));
    EXPECT_EQ(disconnect_reason, "The room could not read a message.");
    expect_others_unharmed();
}

TEST_F(Dropping, AReaderThatFallsBehindIsDroppedWhileTheOthersKeepUp) {
    const auto deaf = deaf_socket("deaf");
    Random random(1);
    PlaceParts command{std::vector<Part>(10'000)};
    // So that it is not dropped for silence instead.
    const auto chat = [&] { deaf->send(wire::encode(wire::FocusUpdate())); };
    // It is sent no more once it is behind, so it is dropped when its writes have stood still for long enough.
    for (int round = 0; round < 10; ++round) {
        for (Part& part : command.parts) {
            part = {.solid = random.solid(300), .name = std::string(95, 'x') + std::to_string(random.below(1000))};
        }
        chat();
        EXPECT_FALSE(crowd[0].replica.submit(command));
        await_answers();
        EXPECT_FALSE(crowd[0].last_refusal);
    }
    const auto chat_until_dropped = [&] {
        chat();
        return dropped("behind") == 1;
    };
    EXPECT_TRUE(pump_until(chat_until_dropped, 500ms));
    expect_others_unharmed();
}

TEST_F(Dropping, OnePlayerCannotFillTheRoomWithSockets) {
    const std::string cookie = served.join("many");
    std::deque<bots::Socket> sockets;
    while (sockets.size() < 32) {
        sockets.emplace_back(served.port(), cookie, nullptr);
    }
    EXPECT_TRUE(pump_until([&] { return served.metric("trowel_pages") == 33; }));
    EXPECT_ANY_THROW(sockets.emplace_back(served.port(), cookie, nullptr));
    EXPECT_EQ(bots::fetch(served.port(), "GET", "/room", "", cookie).status, 503U);
}

TEST(OpenPages, WhoeverHoldsMostLosesASocketWhenMemoryIsShort) {
    app::OpenPages pages;
    std::string evicted;
    app::OpenPages::Registration modest(pages, PlayerId{1}, [&] { evicted += "modest "; });
    std::deque<app::OpenPages::Registration> greedy;
    for (int index = 0; index < 8; ++index) {
        greedy.emplace_back(pages, PlayerId{2}, [&] { evicted += "greedy "; }).hold(64U << 20U);
    }
    EXPECT_EQ(evicted, "");
    modest.hold(64U << 20U);
    modest.hold(128U << 20U);
    EXPECT_EQ(evicted, "greedy greedy ");
}

TEST_F(Dropping, SilentConnectionsAreDroppedAndAnIdlePageIsNot) {
    const auto vanished = deaf_socket("vanished");
    const bots::Socket mute(served.port(), served.join("mute"), [](ByteView /*message*/) {});
    EXPECT_TRUE(pump_until([&] { return dropped("silent") == 1; }, 500ms));
    EXPECT_FALSE(mute.is_open());
    expect_others_unharmed();
}

}  // namespace trowel::test
