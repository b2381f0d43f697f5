#pragma once

#include "../samples.hpp"
#include "bots/served.hpp"
#include "net/protocol/messages.hpp"

#include <deque>

namespace trowel::bench {

using Clock = std::chrono::steady_clock;

/// One member's connection. It speaks the protocol, and keeps no world.
class Member {
public:
    Member(const bots::Served& served, const std::string& name, const Vec3& focus);

    void send(const wire::ToRoom& message) { socket_.send(wire::encode(message)); }
    /// Its reply is timed from when it was `due`.
    void submit(const Command& command, Clock::time_point due);
    [[nodiscard]] bool is_answered() const { return unanswered_.empty(); }

    const std::string cookie;
    bool is_loaded = false;
    std::vector<Answer> answers;
    Samples replies;
    std::size_t bytes_received = 0;

private:
    void receive(ByteView message);

    std::deque<Clock::time_point> unanswered_;
    bots::Socket socket_;
};

/// A real server, with a member who is to give it trouble, and a bystander who places a part every 25 ms far away.
class HostileRoom {
public:
    explicit HostileRoom(const bots::GameFiles& files);

    /// Waits for its answer.
    Answer ask(const Command& command);
    /// The bystander goes on meanwhile. Throws if it takes minutes.
    void wait_until(const std::function<bool()>& is_done);
    void wait_for(std::chrono::milliseconds time);
    /// What came before is not counted.
    void begin_measuring();
    /// In milliseconds. A reply that is a refusal counts as wrong.
    [[nodiscard]] Figure bystanders_worst_reply();

    bots::Served served;
    Member member;

private:
    Member bystander_;
    Clock::time_point next_edit_ = Clock::now();
};

}  // namespace trowel::bench
