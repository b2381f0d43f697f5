#pragma once

#include <trowel/rules/edit_session.hpp>

#include <array>
#include <chrono>

namespace trowel::app {

/// Why the server let go of a connection that the other side had not ended.
enum class Drop : std::uint8_t { dismissed, too_long, silent, behind, signed_out, crowded };

struct Metrics;

/// Of one world, or the sum of several.
struct WorldGauges {
    std::size_t parts = 0;
    std::size_t pieces = 0;
    std::size_t stored = 0;
    std::size_t players = 0;
    std::size_t failing_disks = 0;

    [[nodiscard]] static WorldGauges of(const World& world, const Metrics& metrics);
    void add(const WorldGauges& other);
};

/// What the server counts, on the room's thread. None of it names a player.
struct Metrics {
    static constexpr std::array commit_bounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0};

    std::size_t connections = 0;
    std::size_t pages = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t failed_commits = 0;
    /// Of the last commit, if it failed.
    std::optional<std::string> disk_failure;

    void count(const Answer& answer);
    void count(Drop drop, std::uint64_t times = 1);
    void count_commit(std::chrono::duration<double> time);
    void add(const Metrics& other);

    /// In Prometheus's text format.
    [[nodiscard]] std::string report(const WorldGauges& worlds) const;

private:
    std::uint64_t accepted_ = 0;
    std::array<std::uint64_t, reason_count> refused_{};
    std::array<std::uint64_t, static_cast<std::size_t>(Drop::crowded) + 1> drops_{};
    std::array<std::uint64_t, commit_bounds.size()> commits_within_{};
    std::uint64_t commits_ = 0;
    double commit_seconds_ = 0;
};

}  // namespace trowel::app
