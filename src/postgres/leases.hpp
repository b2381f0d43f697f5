#pragma once

#include "postgres/connection.hpp"

#include <trowel/store/detail/world_catalog.hpp>

#include <atomic>

namespace trowel::postgres {

/// What a process knows of its own lease. It ends here no later than in the database, since it is counted from before
/// the renewal was sent. No write depends on that: it only keeps a process from showing a world that it has lost.
class Lease {
public:
    using Clock = std::chrono::steady_clock;

    Lease(ProcessId process, Clock::time_point start) : process_(process), end_(start + Fleet::lease_time) {}

    [[nodiscard]] ProcessId process() const { return process_; }
    [[nodiscard]] bool has_ended() const { return Clock::now() >= end_.load(); }
    void extend_from(Clock::time_point start) { end_ = start + Fleet::lease_time; }
    void end() { end_ = Clock::time_point::min(); }

private:
    ProcessId process_;
    std::atomic<Clock::time_point> end_;
};

/// A lease that has expired counts until some process deletes its row. That and a renewal take turns on the row, so a
/// renewal that succeeds has lost no world.
class Leases final : public Fleet {
public:
    Leases(ConnectionPool& database, std::string secret) : database_(database), secret_(std::move(secret)) {}

    [[nodiscard]] const std::string& secret() const override { return secret_; }
    [[nodiscard]] ProcessId id() const override;
    std::set<ProcessId> renew() override;
    void leave() override;

    void join(const std::string& address, const std::string& game);
    /// Null while this process has none.
    [[nodiscard]] std::shared_ptr<const Lease> own() const;
    /// False if the process has renewed its lease after all.
    [[nodiscard]] bool end_if_expired(ProcessId process);

private:
    void take_new();
    [[nodiscard]] std::set<ProcessId> extend();

    ConnectionPool& database_;
    std::string secret_;
    std::string address_;
    std::string game_;
    mutable std::mutex mutex_;
    std::shared_ptr<Lease> lease_;
};

}  // namespace trowel::postgres
