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
    void save(const Commit& commit, Done done) override {
        EXPECT_FALSE(is_saving());
        commit_ = &commit;
        done_ = std::move(done);
    }

    [[nodiscard]] Receipts receipts() const override {
        Receipts all;
        for (const auto& [key, record] : records_) {
            all.push_back({key, record});
        }
        return all;
    }

    [[nodiscard]] std::optional<CharacterPositions> characters() const override {
        if (!keeps_characters) {
            return std::nullopt;
        }
        CharacterPositions all;
        for (const auto& [player, feet] : feet_) {
            all.push_back({player, feet});
        }
        return all;
    }

    [[nodiscard]] std::optional<GameRecord> game() const override { return game_record; }
    [[nodiscard]] bool keeps_clock() const override { return true; }

    [[nodiscard]] bool is_saving() const { return done_ != nullptr; }

    void finish(const std::optional<std::string>& failure = std::nullopt) {
        if (!failure) {
            write();
        }
        std::exchange(done_, nullptr)(failure);
    }

    void finish_all() {
        while (is_saving()) {
            finish();
        }
    }

    /// The room dies, and never hears whether the save under way reached the disk.
    void crash(bool has_reached_disk) {
        if (is_saving() && has_reached_disk) {
            write();
        }
        done_ = nullptr;
    }

    [[nodiscard]] World load() const {
        WorldLoader loader;
        const Writes contents = disk.contents();
        const auto add_each = [&](const auto& writes) {
            for (const auto& [id, value] : writes) {
                loader.add(id, value.value());
            }
        };
        for_each_kind_of_record(add_each, contents);
        World world = std::move(loader).finish(ObjectId{static_cast<std::uint64_t>(disk.next_id()) - 1});
        world.set_clock(disk.clock());
        return world;
    }

    World disk;
    bool keeps_characters = true;
    std::optional<GameRecord> game_record;
    int commits = 0;
    std::function<void(const Changes&)> on_written = [](const Changes& /*changes*/) {};

private:
    void write() {
        ++commits;
        for (const Changes& changes : commit_->changes) {
            on_written(commit(disk, changes.forward()));
        }
        for (const auto& [player, feet] : commit_->characters) {
            feet_[player] = feet;
        }
        disk.set_clock(commit_->clock.value_or(disk.clock()));
        game_record = commit_->game ? commit_->game : game_record;
        for (const auto& [key, record] : commit_->receipts) {
            records_.erase(key);
            if (record) {
                records_[key] = *record;
            }
        }
    }

    const Commit* commit_ = nullptr;
    Done done_;
    std::map<PageKey, Bytes> records_;
    std::map<PlayerId, std::optional<Vec3>> feet_;
};

struct QueuedLink final : Link {
    std::deque<Bytes> inbox;
    bool closed = false;
    std::size_t pretended_backlog = 0;

    void send(ByteView message) override { inbox.emplace_back(message.begin(), message.end()); }
    void close(std::string_view /*cause*/) override { closed = true; }
    [[nodiscard]] std::size_t backlog() const override { return pretended_backlog; }
};

/// On one clock that all tests share, and that moves only here.
inline void tick(Room& room, double seconds = 0.1) {
    static double now = 0;
    now += seconds;
    room.tick(now);
}

inline PageId new_page_id() {
    static std::uint64_t last = 0;
    return PageId{++last};
}

class Page : public ReplicaHost {
public:
    Page(Room& room, PlayerId player)
        : replica(*this, new_page_id(), room.rules().hooks), room_(room), player_(player) {
        connect();
    }
    ~Page() override { room_.disconnect(client_); }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    void connect() {
        link.closed = false;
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
    void on_message(const std::string& text) override { messages.push_back(text); }

    QueuedLink link;
    std::deque<Bytes> outbox;
    std::vector<Answer> answers;
    World shadow;  ///< What a view that knows only the replica's changes would show.
    std::vector<std::string> messages;
    Replica replica;

private:
    Room& room_;
    PlayerId player_;
    ClientId client_ = ClientId::none;
};

class Network : public testing::Test {
protected:
    explicit Network(Game game = {}, std::shared_ptr<const Hooks> hooks = {})
        : room(World(), {.game = std::move(game), .hooks = std::move(hooks), .store = &store}) {}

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
        tick(room);
        for (Page* page : pages) {
            page->deliver_to_page();
        }
    }

    /// At once, as far as the store is concerned.
    IdRange as_game(const Command& command) {
        Answer answer;
        room.submit(Actor::game(), command, [&](const Answer& given) { answer = given; });
        store.finish_all();
        EXPECT_FALSE(answer.refusal);
        return answer.created;
    }

    ManualStore store;
    Room room;
};

inline Command place_at(double x, double z = 0) {
    return PlaceParts{{Part{.solid = block({x, 1, z})}}};
}

}  // namespace trowel::test
