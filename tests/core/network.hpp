#pragma once

#include "support.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>
#include <trowel/world/transaction.hpp>

#include <deque>
#include <utility>

// A room and its pages, with the test deciding when each message arrives and how each save ends.
namespace trowel::test {

class ManualStore final : public Store {
public:
    void save(std::span<const Changes> batch, Done done) override {
        EXPECT_FALSE(is_saving());
        batch_ = batch;
        done_ = std::move(done);
    }

    [[nodiscard]] bool is_saving() const { return done_ != nullptr; }

    void finish(const std::optional<std::string>& failure = std::nullopt) {
        if (!failure) {
            ++commits;
            for (const Changes& changes : batch_) {
                commit(disk, changes.forward());
            }
        }
        std::exchange(done_, nullptr)(failure);
    }

    void finish_all() {
        while (is_saving()) {
            finish();
        }
    }

    World disk;
    int commits = 0;

private:
    std::span<const Changes> batch_;
    Done done_;
};

class Page : public ReplicaHost {
public:
    Page(Room& room, PlayerId player) : room_(room), player_(player) { connect(); }
    ~Page() override { room_.disconnect(client_); }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    void connect() {
        client_ = room_.connect(link, player_);
        replica.connect();
    }

    void cut_off() {
        room_.disconnect(client_);
        outbox.clear();
        link.inbox.clear();
        replica.disconnect();
    }

    void deliver_to_room(std::size_t most = ~std::size_t{0}) {
        for (; most > 0 && !outbox.empty(); --most, outbox.pop_front()) {
            room_.receive(client_, outbox.front());
        }
    }

    void deliver_to_page(std::size_t most = ~std::size_t{0}) {
        for (; most > 0 && !link.inbox.empty(); --most, link.inbox.pop_front()) {
            replica.receive(link.inbox.front());
        }
    }

    void send(ByteView message) override { outbox.emplace_back(message.begin(), message.end()); }
    void on_answer(Sequence /*sequence*/, const Answer& answer) override { answers.push_back(answer); }
    void on_changes(const Changes& changes) override { commit(shadow, changes.forward()); }

    struct QueuedLink final : Link {
        std::deque<Bytes> inbox;
        bool closed = false;

        void send(ByteView message) override { inbox.emplace_back(message.begin(), message.end()); }
        void close() override { closed = true; }
    };

    QueuedLink link;
    std::deque<Bytes> outbox;
    std::vector<Answer> answers;
    World shadow;  ///< What a view that knows only the replica's changes would show.
    Replica replica{*this};

private:
    Room& room_;
    PlayerId player_;
    ClientId client_ = ClientId::none;
};

class Network : public testing::Test {
protected:
    explicit Network(Game game = {})
        : room(World(), {.game = std::move(game), .store = &store, .read_file = read_file}) {}

    PlayerId join(const std::string& name, Role role = Role::owner) {
        room.submit(Actor::game(), Join{{name, role}}, {});
        store.finish_all();
        return room.world().player_named(name);
    }

    void settle(std::initializer_list<Page*> pages) {
        for (Page* page : pages) {
            page->deliver_to_room();
        }
        store.finish_all();
        for (Page* page : pages) {
            page->deliver_to_page();
        }
    }

    /// A file is as many parts as it has bytes.
    static Result<Import> read_file(ByteView file) {
        if (file.empty()) {
            return Refusal(Reason::invalid, "Empty");
        }
        return Import{std::vector<Part>(file.size()), {"A warning"}};
    }

    ManualStore store;
    Room room;
};

inline Command place_at(double x, double z = 0) {
    return PlaceParts{{Part{.solid = block({x, 1, z})}}};
}

}  // namespace trowel::test
