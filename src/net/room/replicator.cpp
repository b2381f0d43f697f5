#include "net/room/replicator.hpp"

#include "net/protocol/blueprint_summary.hpp"
#include "wire/codec.hpp"
#include "world/internals.hpp"

#include <iterator>
#include <utility>

namespace trowel {
namespace {

// In objects. Joining, flying about and large edits are spread over ticks, so that they hold up nobody's answers.
constexpr std::size_t paced_per_update = 8192;
constexpr std::size_t paced_per_tick = 4 * paced_per_update;

/// With more than this on its way, a page gets only what cannot wait.
constexpr std::size_t roomy_backlog = std::size_t{256} << 10U;

constexpr std::size_t most_unsent_messages = 32;

// In seconds.
constexpr double between_presence_updates = 0.06;
constexpr double between_heartbeats = 2;
constexpr double between_counts = 1;
/// Past this, a page is sent what cannot wait, such as where others have walked, even if that holds up an edit.
constexpr double longest_in_queue = 0.1;

/// The time for which a page's next update is put off, so that a crowd is sent only so many updates in all.
double least_time_between_updates(std::size_t clients) {
    constexpr double most_updates_a_second = 8000;
    constexpr std::size_t most_never_put_off = 64;
    return clients > most_never_put_off ? static_cast<double>(clients) / most_updates_a_second : 0;
}

/// A collapse has no limit, but a list in a message has.
Answer within_wire_limits(Answer answer) {
    for (std::vector<ObjectId>* list : {&answer.reversed, &answer.collapsed, &answer.destroyed}) {
        list->resize(std::min(list->size(), wire::longest_list));
    }
    return answer;
}

/// Only as many as are worth showing as they fall.
std::vector<ObjectId> fallen_in(const CommitBatch& save) {
    constexpr std::size_t most_fallen = 2000;
    std::vector<ObjectId> ids;
    for (const PendingReply& reply : save.replies) {
        for (const std::vector<ObjectId>* list : {&reply.answer.destroyed, &reply.answer.collapsed}) {
            std::copy_n(list->begin(), std::min(list->size(), most_fallen - ids.size()), std::back_inserter(ids));
        }
    }
    return ids;
}

void note_own(const Changes& changes, OwnEdits& own) {
    std::ranges::copy(changes.object_ids(), std::back_inserter(own.objects));
    for (const auto& change : changes.blueprints) {
        own.blueprints.insert(change.id);
    }
}

}  // namespace

void Replicator::hear(const CommitBatch& save) {
    for (std::size_t index = 0; index < save.replies.size(); ++index) {
        for (const auto& change : save.commit.changes[index].blueprints) {
            blueprint_summaries_.erase(change.id);
        }
        const PendingReply& replies = save.replies[index];
        Connection* client = replies.page ? from_.clients.find(replies.page->client) : nullptr;
        // One that has yet to be welcomed gets its answers with the welcome.
        if (client != nullptr && client->is_welcomed) {
            client->receipts.push_back({replies.sequence, within_wire_limits(replies.answer)});
            note_own(save.commit.changes[index], client->edited);
            owed_.insert(client->id);
        }
        std::ranges::for_each(replies.messages, [this](const Tell& message) { deliver(message); });
    }
    if (!from_.clients.all().empty() && !std::ranges::all_of(save.commit.changes, &Changes::empty)) {
        summaries_.emplace_back(save.commit.changes, from_.world, from_.rules.game).fallen = fallen_in(save);
    }
}

void Replicator::deliver(const Tell& message) {
    for (auto& [id, client] : from_.clients.all()) {
        if (message.player == PlayerId::none || message.player == client.player) {
            if (client.messages.size() == most_unsent_messages) {
                client.messages.erase(client.messages.begin());
            }
            client.messages.push_back(message.text);
        }
    }
}

void Replicator::send_world(bool in_slices) {
    for (const ClientId id : std::exchange(owed_, {})) {
        if (Connection* client = from_.clients.find(id); client != nullptr && client->page) {
            answer(*client);
        }
    }
    if (!send_queue_.empty()) {
        serve_queue(in_slices);
    }
}

void Replicator::answer(Connection& client) {
    if (const std::optional<std::string> reason = reason_to_dismiss(client)) {
        from_.clients.dismiss(client.id, *reason);
    } else if (!client.is_welcomed) {
        welcome_if_ready(client);
    } else if (least_time_between_updates(from_.clients.all().size()) > 0 && from_.now > client.served_at) {
        serve(client, true);
    } else {
        add_update(client, 0);
        flush(client);
    }
}

std::optional<std::string> Replicator::reason_to_dismiss(const Connection& client) const {
    const auto player = from_.world.players().find(client.player);
    if (player == from_.world.players().end()) {
        return "This player has not joined the world.";
    }
    if (player->second.is_removed) {
        return "The owner has removed you from this world.";
    }
    return std::exchange(client.page->has_sent_nonsense, false) ? std::optional("The room could not read a request.")
                                                                : std::nullopt;
}

/// It waits for the requests of the page's earlier connections, so that its receipts are the last word on them.
void Replicator::welcome_if_ready(Connection& client) {
    if (!client.page->queue.empty() || !from_.limits.of(client.player).welcomes.try_spend(1, from_.now)) {
        owed_.insert(client.id);
        return;
    }
    client.is_welcomed = true;
    from_.characters.welcome(client.player);
    client.summaries_read = summaries_dropped_ + summaries_.size();
    client.told = stats_for(client);
    client.link.send(wire::encode(wire::Welcome{from_.rules, client.player, client.stream.start(), home(),
                                                client.page->receipts(), client.told}));
    // Its character comes before the update that may say it is loaded. What moves can only follow its objects.
    add_snapshot(client);
    add_update(client, paced_per_update);
    add_snapshot(client);
    flush(client);
}

void Replicator::serve_queue(bool in_slices) {
    // A busy room calls this once for each save, and should get round within a tick.
    const std::size_t most_clients = std::max<std::size_t>(16, from_.clients.all().size() / 8);
    const std::size_t most_paced_work = in_slices ? paced_work_ + paced_per_update : SIZE_MAX;
    const double overdue = from_.now - least_time_between_updates(from_.clients.all().size()) - longest_in_queue;
    for (std::size_t served = 0; !send_queue_.empty(); send_queue_.pop_front()) {
        Connection* client = from_.clients.find(send_queue_.front());
        if (client == nullptr || !client->is_queued) {
            continue;
        }
        if (in_slices && (served >= most_clients || paced_work_ >= most_paced_work) && client->served_at > overdue) {
            break;
        }
        ++served;
        if (const std::optional<std::string> reason = reason_to_dismiss(*client)) {
            from_.clients.dismiss(client->id, *reason);
        } else {
            serve(*client, paced_work_ < most_paced_work);
        }
    }
}

void Replicator::serve(Connection& client, bool may_pace) {
    client.is_queued = false;
    client.served_at = from_.now;
    const bool has_share = may_pace && paced_work_ < paced_per_tick;
    if (first_served_ == ClientId::none && !has_share) {
        first_served_ = client.id;
    }
    const bool is_behind = client.link.backlog() >= roomy_backlog;
    const std::size_t earlier = client.stream.paced_work();
    add_update(client, has_share && !is_behind ? paced_per_update : 0);
    paced_work_ += client.stream.paced_work() - earlier;
    if (!is_behind) {
        add_snapshot(client);
    }
    if (!is_behind && from_.now >= client.presences_checked_at + between_presence_updates) {
        add_presences(client);
    }
    flush(client);
}

void Replicator::flush(const Connection& client) {
    const std::vector<Bytes> messages = std::exchange(outbox_, {});
    if (messages.size() == 1) {
        client.link.send(messages.front());
    } else if (!messages.empty()) {
        client.link.send(wire::encode(wire::Bundle{{messages.begin(), messages.end()}}));
    }
}

void Replicator::add_update(Connection& client, std::size_t most_objects) {
    std::vector<ObjectId> fallen;
    for (const CommitSummary& summary : unread_by(client)) {
        std::ranges::copy_if(summary.fallen, std::back_inserter(fallen),
                             [&](ObjectId id) { return client.stream.relevant().contains(id); });
    }
    Writes writes = client.stream.next(unread_by(client), std::exchange(client.edited, {}), most_objects);
    const wire::ClientStats stats = stats_for(client);
    wire::Update update{std::move(writes),
                        std::exchange(client.receipts, {}),
                        stats,
                        {},
                        std::exchange(client.messages, {}),
                        client.stream.relevant().boundary().take_values(),
                        std::move(fallen)};
    client.summaries_read = summaries_dropped_ + summaries_.size();
    const bool has_changes = update.writes != Writes() || !update.receipts.empty() || !update.messages.empty() ||
                             !update.boundary_values.empty() || !update.fallen.empty() ||
                             stats.depth != client.told.depth || stats.is_loaded != client.told.is_loaded;
    const bool has_new_counts = stats.elsewhere != client.told.elsewhere || stats.clock != client.told.clock ||
                                stats.split_groups != client.told.split_groups;
    if (has_changes || (has_new_counts && from_.now >= client.updated_at + between_counts)) {
        client.told = stats;
        client.updated_at = from_.now;
        summarize_blueprints(update);
        outbox_.push_back(wire::encode(std::move(update)));
    }
}

/// Puts a summary in place of each write that has no objects.
void Replicator::summarize_blueprints(wire::Update& update) {
    const auto is_summarized = [](const auto& write) { return write.value && write.value->build.empty(); };
    for (const auto& write : update.writes.blueprints) {
        if (is_summarized(write)) {
            const auto [entry, is_new] = blueprint_summaries_.try_emplace(write.id);
            if (is_new) {
                entry->second = summary_of(from_.world.blueprints().at(write.id), from_.rules.game);
            }
            update.blueprints.insert(*entry);
        }
    }
    std::erase_if(update.writes.blueprints, is_summarized);
}

wire::ClientStats Replicator::stats_for(const Connection& client) const {
    return {from_.histories.of(client.player).depth(), client.stream.relevant().elsewhere(), client.stream.is_loaded(),
            from_.world.clock(), client.stream.relevant().split_groups()};
}

/// After the update, so that a part which has come to rest is in its new place when it stops showing as moving.
void Replicator::add_snapshot(Connection& client) {
    MotionSnapshotter& snapshotter = client.snapshotter;
    if (snapshotter.look(from_.world, from_.characters, client.player, client.stream.relevant(),
                         from_.rules.game.network.interest_radius)) {
        outbox_.push_back(wire::encode(snapshotter.shown));
    }
    if (snapshotter.sketch(from_.activities, from_.now)) {
        outbox_.push_back(wire::encode(wire::NavDebugMesh{snapshotter.sketched}));
    }
}

std::span<const CommitSummary> Replicator::unread_by(const Connection& client) const {
    return std::span(summaries_).subspan(static_cast<std::size_t>(client.summaries_read - summaries_dropped_));
}

void Replicator::drop_read_summaries() {
    std::size_t unread = 0;
    for (const auto& [id, client] : from_.clients.all()) {
        unread = std::max(unread, client.is_welcomed ? unread_by(client).size() : 0);
    }
    summaries_dropped_ += summaries_.size() - unread;
    summaries_.erase(summaries_.begin(), summaries_.end() - static_cast<std::ptrdiff_t>(unread));
}

void Replicator::tick() {
    paced_work_ -= std::min(paced_work_, paced_per_tick);
    std::vector<ClientId> ids = from_.clients.ids();
    std::ranges::rotate(ids, std::ranges::lower_bound(ids, std::exchange(first_served_, ClientId::none)));
    const double delay = least_time_between_updates(ids.size());
    for (const ClientId id : ids) {
        Connection& client = from_.clients.all().at(id);
        if (client.is_welcomed && from_.now >= client.served_at + delay && !std::exchange(client.is_queued, true)) {
            send_queue_.push_back(id);
        }
        if (client.page && from_.now >= client.presences_checked_at + between_presence_updates + 4 * delay &&
            client.link.backlog() < roomy_backlog) {
            add_presences(client);
            flush(client);
        }
    }
    drop_read_summaries();
}

void Replicator::add_presences(Connection& client) {
    client.presences_checked_at = from_.now;
    wire::PresenceUpdate update = from_.clients.presences.changes_for(client.id);
    const bool has_changes = update.present || !update.nearby.empty() || !update.gone.empty();
    if (has_changes || from_.now >= client.presences_sent_at + between_heartbeats) {
        client.presences_sent_at = from_.now;
        outbox_.push_back(wire::encode(std::move(update)));
    }
}

Vec3 Replicator::home() {
    const World& world = from_.world;
    // It is looked for again only once it has gone, since that takes a pass over the world.
    if (!world.stands(landmark_) && world.part_count() + world.piece_count() > 0) {
        const ObjectId part = WorldInternals::parts(world).lowest_id();
        const ObjectId piece = WorldInternals::pieces(world).lowest_id();
        landmark_ = part == ObjectId::none || piece == ObjectId::none ? std::max(part, piece) : std::min(part, piece);
    }
    const Bounds bounds = world.bounds(landmark_);
    return bounds.empty() ? Vec3{0} : glm::clamp(bounds.center(), -max_coordinate, max_coordinate);
}

}  // namespace trowel
