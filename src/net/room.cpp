#include "net/messages.hpp"
#include "net/visibility.hpp"

#include <trowel/net/room.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

/// Keeps a flag up for as long as it lives.
class RaisedFlag {
public:
    explicit RaisedFlag(bool& flag) : flag_(flag) { flag_ = true; }
    ~RaisedFlag() { flag_ = false; }
    RaisedFlag(const RaisedFlag&) = delete;
    RaisedFlag& operator=(const RaisedFlag&) = delete;

private:
    bool& flag_;
};

/// The records that remain once `undo` has been written over `now`.
template <class Id, class Value>
void overwrite(std::vector<Write<Id, Value>>& now, const std::vector<Write<Id, Value>>& undo) {
    std::map<Id, std::optional<Value>> last_writes;
    for (const auto& write : undo) {
        last_writes.insert_or_assign(write.id, write.value);
    }
    std::erase_if(now, [&](const auto& write) { return last_writes.contains(write.id); });
    for (const auto& [id, value] : last_writes) {
        if (value) {
            now.push_back({id, value});
        }
    }
}

/// Nothing if the viewer would see no change.
std::optional<Bytes> news_for(PlayerId viewer, const Changes& changes) {
    Writes writes = seen_by(viewer, changes);
    return writes == Writes() ? std::nullopt : std::optional(wire::encode(wire::Update{std::move(writes)}));
}

Event::Kind kind_of_event(const Edit& edit) {
    if (edit.arriving() == nullptr) {
        return Event::Kind::removed;
    }
    return edit.action == Action::place ? Event::Kind::placed : Event::Kind::moved;
}

}  // namespace

Room::Room(World world, RoomOptions options)
    : world_(std::move(world)),
      options_(std::move(options)),
      rules_{options_.game, options_.store != nullptr, options_.hooks} {
    world_.set_up(rules_.game.setting());
    for (const auto& [name, count] : world_.lost_pieces()) {
        warn("the game has no piece called \"" + name + "\"; the world keeps its " + std::to_string(count) +
             " of them, as plain boxes");
    }
    warn_if_filling_up();
}

void Room::warn(const std::string& warning) const {
    if (options_.on_warning) {
        options_.on_warning(warning);
    }
}

/// Once at three quarters, and not again until the world has been well under that.
void Room::warn_if_filling_up() {
    const std::uint64_t most = rules_.game.rules.max_objects;
    const std::uint64_t count = world_.object_count();
    if (3 * count < 2 * most) {
        is_filling_up_ = false;
    } else if (4 * count >= 3 * most && !std::exchange(is_filling_up_, true)) {
        warn("the world holds " + std::to_string(count) + " objects, of the " + std::to_string(most) +
             " that max_pieces allows");
    }
}

void Room::submit(const Actor& actor, const Command& command, Reply reply) {
    queue(carry_out(actor, command), {.reply = std::move(reply), .player = actor.player()});
}

std::optional<Refusal> Room::check(const Actor& actor, const Command& command) const {
    return actor.is_game() ? find_refusal(rules_, world_, actor, command)
                           : history_of(actor.player()).find_refusal(rules_, world_, actor.player(), command);
}

const History& Room::history_of(PlayerId player) const {
    const auto found = histories_.find(player);
    return found != histories_.end() ? found->second : no_history_;
}

Result<Outcome> Room::carry_out(const Actor& actor, const Command& command) {
    if (actor.is_game()) {
        return execute(rules_, world_, actor, command);
    }
    History& history = histories_[actor.player()];
    if (options_.store != nullptr) {
        waiting_.histories_before.try_emplace(actor.player(), history);
    }
    return history.execute(rules_, world_, actor.player(), command);
}

ClientId Room::connect(Link& link, PlayerId player) {
    const ClientId client{++last_client_};
    clients_.emplace(client, Client{&link, player});
    return client;
}

/// Refusals wait their turn too: they were judged by a world that may yet be taken back.
void Room::queue(Result<Outcome> outcome, Owed owed) {
    if (outcome) {
        owed.answer.created = outcome->created;
        owed.edits = options_.on_event ? std::move(outcome->edits) : std::vector<Edit>();
    } else {
        owed.answer = {.refusal = outcome.refusal()};
    }
    waiting_.changes.push_back(outcome ? std::move(outcome->changes) : Changes());
    waiting_.owed.push_back(std::move(owed));
    warn_if_filling_up();
    catch_up();
}

/// Publishes what is saved, and saves what is waiting. It is a loop, so that replies which submit further commands
/// neither nest nor overtake the rest. If a reply throws, the next call goes on from there.
void Room::catch_up() {
    if (catching_up_) {
        return;
    }
    const RaisedFlag flag(catching_up_);
    while (!store_is_busy_) {
        if (published_ < saving_.owed.size()) {
            const std::size_t index = published_++;
            publish(std::exchange(saving_.changes[index], {}), saving_.owed[index]);
            continue;
        }
        saving_ = std::exchange(waiting_, {});
        published_ = 0;
        if (saving_.owed.empty()) {
            return;
        }
        start_saving();
    }
}

void Room::start_saving() {
    if (options_.store != nullptr && !std::ranges::all_of(saving_.changes, &Changes::empty)) {
        store_is_busy_ = true;
        options_.store->save(saving_.changes, [this](const auto& failure) { finish_saving(failure); });
    }
}

void Room::finish_saving(const std::optional<std::string>& failure) {
    if (failure) {
        take_back(waiting_, *failure);
        take_back(saving_, *failure);
    }
    store_is_busy_ = false;
    catch_up();
}

void Room::take_back(Batch& batch, const std::string& failure) {
    for (std::size_t index = batch.owed.size(); index-- > 0;) {
        commit(world_, std::exchange(batch.changes[index], {}).backward());
        batch.owed[index].edits.clear();
        batch.owed[index].answer = {.refusal = Refusal(Reason::not_saved, failure)};
    }
    for (auto& [player, history] : std::exchange(batch.histories_before, {})) {
        histories_[player] = std::move(history);
    }
}

void Room::publish(const Changes& changes, const Owed& owed) {
    const std::vector<PlayerId> confidants = confidants_of(changes);
    std::map<PlayerId, std::optional<Bytes>> news;
    for (const auto& [id, client] : clients_) {
        if (id == owed.client || (client.welcomed && client.player == owed.player)) {
            wire::Update update{.writes = seen_by(client.player, changes), .depth = history_of(client.player).depth()};
            if (id == owed.client) {
                update.answered = owed.sequence;
                update.answer = owed.answer;
            }
            client.link->send(wire::encode(update));
        } else if (client.welcomed) {
            // All who are not let in on a secret get the same bytes.
            const PlayerId viewer = std::ranges::count(confidants, client.player) > 0 ? client.player : PlayerId::none;
            if (!news.contains(viewer)) {
                news[viewer] = news_for(viewer, changes);
            }
            if (const std::optional<Bytes>& message = news[viewer]) {
                client.link->send(*message);
            }
        }
    }
    for (const Edit& edit : owed.edits) {
        if (edit.action != Action::grant) {
            options_.on_event({kind_of_event(edit), owed.player, edit});
        }
    }
    if (owed.reply) {
        owed.reply(owed.answer);
    }
}

/// The world without the edits that are still being saved, of which a newcomer will hear in due course.
Writes Room::saved_world() const {
    Writes writes = world_.contents();
    Changes unsaved;
    for (const Batch* batch : {&saving_, &waiting_}) {
        for (const Changes& changes : batch->changes) {
            unsaved.append(changes);
        }
    }
    const Writes undo = unsaved.backward();
    for_each_kind_of_record([](auto& now, const auto& earlier) { overwrite(now, earlier); }, writes, undo);
    return writes;
}

}  // namespace trowel
