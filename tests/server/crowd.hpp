#pragma once

#include "../core/support.hpp"
#include "bots/served.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/store/world_file.hpp>

#include <csignal>
#include <deque>
#include <fstream>

// The real program, with real replicas on real sockets.
namespace trowel::test {

using namespace std::chrono_literals;

/// False if it has not come true within a minute, which only a fault would take.
inline bool pump_until(const std::function<bool()>& condition, std::chrono::milliseconds step = 2ms) {
    for (const auto end = std::chrono::steady_clock::now() + 60s; std::chrono::steady_clock::now() < end;) {
        if (condition()) {
            return true;
        }
        bots::pump(step);
    }
    return false;
}

/// Places parts that each have a name of their own, and notes what is answered.
class Bot final : private ReplicaHost {
public:
    Bot(const bots::Served& served, std::string name) : cookie(served.join(name)), name_(std::move(name)) {
        connect(served);
    }

    void connect(const bots::Served& served) {
        socket = std::make_unique<bots::Socket>(served.port(), cookie,
                                                [this](ByteView message) { replica.receive(message); });
        replica.connect();
    }

    /// Unless it is not connected, or has enough out.
    void keep_busy() {
        while (replica.unanswered() < 3 && replica.is_live()) {
            place_one();
        }
    }

    void place_one() {
        const std::string name = name_ + " " + std::to_string(replica.last_sequence() + 1);
        const Vec3 position{replica.last_sequence() % 100, 1, replica.last_sequence() / 100 % 100};
        EXPECT_FALSE(replica.submit(PlaceParts{{Part{.solid = block(position * 3.0), .name = name}}}));
    }

    const std::string cookie;
    Replica replica{*this, PageId{1}};
    std::unique_ptr<bots::Socket> socket;
    std::map<ObjectId, std::string> acknowledged;
    std::optional<Refusal> last_refusal;

private:
    void send(ByteView message) override { socket->send(message); }
    void on_changes(const Changes& /*changes*/) override {}

    void on_answer(Sequence sequence, const Answer& answer) override {
        last_refusal = answer.refusal;
        if (answer.created.count == 1) {
            acknowledged[answer.created.first] = name_ + " " + std::to_string(sequence);
        }
    }

    std::string name_;
};

class Crowd : public testing::Test {
protected:
    ~Crowd() override {
        if (served.process().id() != 0) {
            EXPECT_EQ(served.process().end(SIGTERM), 0);
        }
        // A killed process has no exit status in which a sanitizer could complain.
        std::ostringstream log;
        log << std::ifstream(served.log).rdbuf();
        EXPECT_EQ(log.str().find("Sanitizer"), std::string::npos) << log.str();
    }

    void gather(int count) {
        for (int index = 0; index < count; ++index) {
            crowd.emplace_back(served, "bot " + std::to_string(index));
        }
        await_answers();
    }

    void await_answers() {
        const auto is_idle = [](const Bot& bot) { return bot.replica.is_live() && bot.replica.unanswered() == 0; };
        ASSERT_TRUE(pump_until([&] { return std::ranges::all_of(crowd, is_idle); }));
    }

    /// Every bot builds as fast as it is answered, until they have had this many more acknowledged.
    void build(std::size_t count) {
        const std::size_t goal = acknowledged().size() + count;
        ASSERT_TRUE(pump_until([&] {
            std::size_t so_far = 0;
            for (Bot& bot : crowd) {
                bot.keep_busy();
                so_far += bot.acknowledged.size();
            }
            return so_far >= goal;
        }));
    }

    /// They take whatever was on its way to them.
    void await_hang_up() {
        ASSERT_TRUE(pump_until(
            [&] { return std::ranges::none_of(crowd, [](const Bot& bot) { return bot.socket->is_open(); }); }));
    }

    [[nodiscard]] std::map<ObjectId, std::string> acknowledged() const {
        std::map<ObjectId, std::string> all;
        for (const Bot& bot : crowd) {
            for (const auto& entry : bot.acknowledged) {
                EXPECT_TRUE(all.insert(entry).second);
            }
        }
        return all;
    }

    [[nodiscard]] static std::map<ObjectId, std::string> names_in(const std::filesystem::path& world) {
        std::map<ObjectId, std::string> names;
        for (const auto& [id, part] : contents(WorldFile(world).load())) {
            names[id] = part.name;
        }
        return names;
    }

    bots::Served served;
    std::deque<Bot> crowd;
};

}  // namespace trowel::test
