#include "server/metrics.hpp"

#include <unistd.h>

#include <format>
#include <fstream>

namespace trowel::app {
namespace {

constexpr std::array drop_names{"dismissed", "too-long", "silent", "behind", "signed-out", "crowded"};

class Report {
public:
    void start(std::string_view name, std::string_view type, std::string_view help) {
        name_ = name;
        text += std::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
    }

    /// `ending` follows the name, and holds any labels.
    void add(auto value, std::string_view ending = "") { text += std::format("{}{} {}\n", name_, ending, value); }

    void add_alone(std::string_view name, std::string_view help, std::uint64_t value) {
        start(name, name.ends_with("_total") ? "counter" : "gauge", help);
        add(value);
    }

    std::string text;

private:
    std::string_view name_;
};

std::string label(std::string_view name, auto value) {
    return std::format("{{{}=\"{}\"}}", name, value);
}

std::uint64_t resident_bytes() {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

void Metrics::count(const Answer& answer) {
    ++(answer.refusal ? refused_[static_cast<std::size_t>(answer.refusal->reason)] : accepted_);
}

void Metrics::count(Drop drop) {
    ++drops_[static_cast<std::size_t>(drop)];
}

void Metrics::count_commit(std::chrono::duration<double> time) {
    ++commits_;
    commit_seconds_ += time.count();
    for (std::size_t bound = 0; bound < commit_bounds.size(); ++bound) {
        commits_within_[bound] += time.count() <= commit_bounds[bound] ? 1U : 0U;
    }
}

std::string Metrics::report(const World& world) const {
    Report report;
    report.start("trowel_objects", "gauge", "Objects in the world.");
    report.add(world.part_count(), label("kind", "part"));
    report.add(world.piece_count(), label("kind", "piece"));
    report.add(world.stored_count(), label("kind", "stored"));
    report.add_alone("trowel_players", "Players who have ever joined.", world.players().size());
    report.add_alone("trowel_pages", "Pages that are connected to the room.", pages);
    report.add_alone("trowel_connections", "Open connections, of any kind.", connections);

    report.start("trowel_commands_total", "counter", "Commands that have been answered, by their answer.");
    report.add(accepted_, label("answer", "ok"));
    for (std::size_t reason = 0; reason < refused_.size(); ++reason) {
        report.add(refused_[reason], label("answer", name_of(static_cast<Reason>(reason))));
    }

    report.start("trowel_commit_seconds", "histogram", "How long each commit took to reach the disk.");
    for (std::size_t bound = 0; bound < commit_bounds.size(); ++bound) {
        report.add(commits_within_[bound], "_bucket" + label("le", commit_bounds[bound]));
    }
    report.add(commits_, "_bucket" + label("le", "+Inf"));
    report.add(commit_seconds_, "_sum");
    report.add(commits_, "_count");
    report.add_alone("trowel_failed_commits_total", "Commits that the disk did not take.", failed_commits);
    report.add_alone("trowel_disk_failing", "1 from a failed commit until one works.", disk_failure ? 1 : 0);

    report.start("trowel_dropped_connections_total", "counter", "Connections that the server ended, by cause.");
    for (std::size_t drop = 0; drop < drops_.size(); ++drop) {
        report.add(drops_[drop], label("cause", drop_names[drop]));
    }
    report.add_alone("trowel_received_bytes_total", "In messages from pages.", bytes_received);
    report.add_alone("trowel_sent_bytes_total", "In messages to pages.", bytes_sent);
    report.add_alone("process_resident_memory_bytes", "Resident memory size in bytes.", resident_bytes());
    return std::move(report.text);
}

}  // namespace trowel::app
