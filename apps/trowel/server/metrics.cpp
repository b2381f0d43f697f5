#include "server/metrics.hpp"

#include "server/metrics_text.hpp"
#include "system/system.hpp"

#include <algorithm>

namespace trowel::app {
namespace {

constexpr std::array drop_names{"dismissed", "too-long", "silent", "behind", "signed-out", "crowded"};

void add_each(auto& sums, const auto& values) {
    std::ranges::transform(sums, values, sums.begin(), std::plus());
}

}  // namespace

WorldGauges WorldGauges::of(const World& world, const Metrics& metrics) {
    return {world.part_count(), world.piece_count(), world.stored_count(), world.players().size(),
            metrics.disk_failure ? 1U : 0U};
}

void WorldGauges::add(const WorldGauges& other) {
    parts += other.parts;
    pieces += other.pieces;
    stored += other.stored;
    players += other.players;
    failing_disks += other.failing_disks;
}

void Metrics::add(const Metrics& other) {
    pages += other.pages;
    bytes_received += other.bytes_received;
    bytes_sent += other.bytes_sent;
    failed_commits += other.failed_commits;
    accepted_ += other.accepted_;
    add_each(refused_, other.refused_);
    add_each(drops_, other.drops_);
    add_each(commits_within_, other.commits_within_);
    commits_ += other.commits_;
    commit_seconds_ += other.commit_seconds_;
}

void Metrics::count(const Answer& answer) {
    ++(answer.refusal ? refused_[static_cast<std::size_t>(answer.refusal->reason)] : accepted_);
}

void Metrics::count(Drop drop, std::uint64_t times) {
    drops_[static_cast<std::size_t>(drop)] += times;
}

void Metrics::count_commit(std::chrono::duration<double> time) {
    ++commits_;
    commit_seconds_ += time.count();
    for (std::size_t bound = 0; bound < commit_bounds.size(); ++bound) {
        commits_within_[bound] += time.count() <= commit_bounds[bound] ? 1U : 0U;
    }
}

std::string Metrics::report(const WorldGauges& worlds) const {
    MetricsText report;
    report.start("trowel_objects", "gauge", "Objects in the world.");
    report.add(worlds.parts, metric_label("kind", "part"));
    report.add(worlds.pieces, metric_label("kind", "piece"));
    report.add(worlds.stored, metric_label("kind", "stored"));
    report.add_alone("trowel_players", "Players who have ever joined.", worlds.players);
    report.add_alone("trowel_pages", "Pages that are connected to the room.", pages);
    report.add_alone("trowel_connections", "Open connections, of any kind.", connections);

    report.start("trowel_commands_total", "counter", "Commands that have been answered, by their answer.");
    report.add(accepted_, metric_label("answer", "ok"));
    for (std::size_t reason = 0; reason < refused_.size(); ++reason) {
        report.add(refused_[reason], metric_label("answer", name_of(static_cast<Reason>(reason))));
    }

    report.start("trowel_commit_seconds", "histogram", "How long each commit took to reach the disk.");
    for (std::size_t bound = 0; bound < commit_bounds.size(); ++bound) {
        report.add(commits_within_[bound], "_bucket" + metric_label("le", commit_bounds[bound]));
    }
    report.add(commits_, "_bucket" + metric_label("le", "+Inf"));
    report.add(commit_seconds_, "_sum");
    report.add(commits_, "_count");
    report.add_alone("trowel_failed_commits_total", "Commits that the disk did not take.", failed_commits);
    report.add_alone("trowel_disk_failing", "1 from a failed commit until one works.", worlds.failing_disks);

    report.start("trowel_dropped_connections_total", "counter", "Connections that the server ended, by cause.");
    for (std::size_t drop = 0; drop < drops_.size(); ++drop) {
        report.add(drops_[drop], metric_label("cause", drop_names[drop]));
    }
    report.add_alone("trowel_received_bytes_total", "In messages from pages.", bytes_received);
    report.add_alone("trowel_sent_bytes_total", "In messages to pages.", bytes_sent);
    report.add_alone("process_resident_memory_bytes", "Resident memory size in bytes.", resident_bytes());
    return std::move(report.text);
}

}  // namespace trowel::app
