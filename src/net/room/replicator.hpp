#pragma once

#include "net/room/commit_batch.hpp"
#include "net/room/connections.hpp"
#include "net/room/histories.hpp"
#include "net/room/rate_limits.hpp"

#include <deque>

namespace trowel {

/// Sends pages what they are due. A page's own answers go as soon as they are saved. The rest goes once a tick, in one
/// message, so that the number of messages does not grow with the number of edits. In a crowd it goes less often, and
/// with a page's answers where it can.
class Replicator {
public:
    struct Sources {
        const World& world;
        const Rules& rules;
        Histories& histories;
        Connections& clients;
        RateLimits& limits;
        Characters& characters;
        Activities& activities;
        const double& now;
    };

    explicit Replicator(const Sources& sources) : from_(sources) {}

    /// Takes the save's changes, and what it owes to pages.
    void hear(const CommitBatch& save);
    /// The client has entered, and is to be welcomed.
    void note_entry(ClientId client) { owed_.insert(client); }
    /// Only while the world has no edit that is not saved. `in_slices` has it serve only some of a crowd at each call.
    void send_world(bool in_slices);
    [[nodiscard]] bool has_queued_clients() const { return !send_queue_.empty(); }
    /// Queues the pages that are due an update. Those that have not lately heard of each other do so now, which waits
    /// for no save.
    void tick();

    /// They depend on the game's grid and prices.
    void forget_blueprint_summaries() { blueprint_summaries_.clear(); }

    /// Where the oldest object stands.
    [[nodiscard]] Vec3 home();

private:
    [[nodiscard]] std::optional<std::string> reason_to_dismiss(const Connection& client) const;
    void deliver(const Tell& message);
    void welcome_if_ready(Connection& client);
    void answer(Connection& client);
    void serve_queue(bool in_slices);
    /// Sends all that the client is due, and if it `may_pace`, some of what is spread over ticks.
    void serve(Connection& client, bool may_pace);
    void add_update(Connection& client, std::size_t most_objects);
    void summarize_blueprints(wire::Update& update);
    [[nodiscard]] wire::ClientStats stats_for(const Connection& client) const;
    void add_snapshot(Connection& client);
    void add_presences(Connection& client);
    /// Sends what has been added.
    void flush(const Connection& client);
    [[nodiscard]] std::span<const CommitSummary> unread_by(const Connection& client) const;
    void drop_read_summaries();

    Sources from_;
    std::vector<CommitSummary> summaries_;
    std::uint64_t summaries_dropped_ = 0;
    std::set<ClientId> owed_;  ///< Those that wait for answers, or for their welcome.
    std::deque<ClientId> send_queue_;
    std::size_t paced_work_ = 0;  ///< In this tick, with what earlier ones overdrew.
    ClientId first_served_ = ClientId::none;
    std::vector<Bytes> outbox_;
    std::map<std::string, BlueprintSummary> blueprint_summaries_;  ///< Those that have been worked out, and still hold.
    ObjectId landmark_ = ObjectId::none;
};

}  // namespace trowel
