#pragma once

#include <trowel/client/client.hpp>
#include <trowel/net/room.hpp>

#include <deque>
#include <utility>

namespace trowel {

/// Connects a client to a room in the same program. Messages wait in queues, since neither end may be re-entered.
class Loopback final : public ReplicaHost {
public:
    Loopback(Room& room, PlayerId player, std::function<void(Sequence, const Answer&)> on_answer)
        : room_(room), player_(player), on_answer_(std::move(on_answer)) {}
    ~Loopback() override { room_.disconnect(id_); }
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;

    /// Delivers messages both ways until none is left. If the room has closed the connection, the client is connected
    /// again, unless that is of no use.
    void exchange(Client& client) {
        if (id_ == ClientId::none && client.replica().disconnect_reason().empty()) {
            id_ = room_.connect(link_, player_);
            client.connect();
        }
        while (!to_room_.empty() || !link_.to_client.empty()) {
            if (link_.to_client.empty()) {
                room_.receive(id_, take_first(to_room_));
            } else {
                client.receive(take_first(link_.to_client));
            }
        }
        if (std::exchange(link_.is_closed, false)) {
            id_ = ClientId::none;
            client.disconnect();
        }
        // Last, so that the game may use the client from within its callback.
        for (const auto& [sequence, answer] : std::exchange(answers_, {})) {
            if (on_answer_) {
                on_answer_(sequence, answer);
            }
        }
    }

    void send(ByteView message) override { to_room_.emplace_back(message.begin(), message.end()); }
    void on_answer(Sequence sequence, const Answer& answer) override { answers_.emplace_back(sequence, answer); }
    void on_changes(const Changes& /*changes*/) override {}

private:
    struct QueueLink final : Link {
        void send(ByteView message) override { to_client.emplace_back(message.begin(), message.end()); }
        void close(std::string_view /*cause*/) override { is_closed = true; }

        std::deque<Bytes> to_client;
        bool is_closed = false;
    };

    static Bytes take_first(std::deque<Bytes>& queue) {
        Bytes first = std::move(queue.front());
        queue.pop_front();
        return first;
    }

    Room& room_;
    PlayerId player_;
    std::function<void(Sequence, const Answer&)> on_answer_;
    std::vector<std::pair<Sequence, Answer>> answers_;
    ClientId id_ = ClientId::none;
    QueueLink link_;
    std::deque<Bytes> to_room_;
};

}  // namespace trowel
