#pragma once

#include "net/room/commit_batch.hpp"
#include "net/room/connections.hpp"
#include "net/room/histories.hpp"
#include "net/room/rate_limits.hpp"

namespace trowel {

/// Sends pages what they are due. A page's own answers go as soon as they are saved. The rest goes once a tick, in one
/// message, so that the number of messages does not grow with the number of edits.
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
    /// Only while the world has no edit that is not saved.
    void send_world();
    /// Tells pages of each other, which waits for no save, and has the next `send_world` serve them all.
    void tick();

    /// They depend on the game's grid and prices.
    void forget_blueprint_summaries() { blueprint_summaries_.clear(); }

    /// Where the oldest object stands.
    [[nodiscard]] Vec3 home();

private:
    [[nodiscard]] std::optional<std::string> reason_to_dismiss(const Connection& client) const;
    void deliver(const Tell& message);
    void welcome_if_ready(Connection& client);
    void serve_all();
    void send_update(Connection& client, std::size_t most_objects);
    void summarize_blueprints(wire::Update& update);
    [[nodiscard]] wire::ClientStats stats_for(const Connection& client) const;
    void send_snapshot(Connection& client);
    void send_presences(Connection& client);
    [[nodiscard]] std::span<const CommitSummary> unread_by(const Connection& client) const;
    void drop_read_summaries();

    Sources from_;
    std::vector<CommitSummary> summaries_;
    std::uint64_t summaries_dropped_ = 0;
    bool serves_all_ = false;
    std::size_t paced_work_ = 0;  ///< In this tick, with what earlier ones overdrew.
    ClientId first_served_ = ClientId::none;
    std::optional<double> presences_sent_at_;
    std::map<std::string, BlueprintSummary> blueprint_summaries_;  ///< Those that have been worked out, and still hold.
    ObjectId landmark_ = ObjectId::none;
};

}  // namespace trowel
