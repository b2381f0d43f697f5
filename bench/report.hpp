#pragma once

#include "samples.hpp"

#include <string>

namespace trowel::bench {

/// One line of the table. Less is better in every figure.
struct Row {
    std::string what;
    std::string unit;
    Figure ours;
    std::string peer{};
    Figure theirs{};
    double least_ratio = 0;  ///< The target, if it is a lead over the peer.
    double most = 0;         ///< The target, if it is a bound on the figure.
};

/// Prints a Markdown table, a row at a time.
class Report {
public:
    Report();

    void add(const Row& row);
    static void skip(const std::string& what, const std::string& why);
    /// A missed target is shown, but only a wrong answer of ours is a failure.
    [[nodiscard]] bool all_right() const { return all_right_; }

private:
    bool all_right_ = true;
};

void measure_drops_of_blocks(Report& report);
void measure_drops_of_shapes(Report& report);
void measure_real_drops(Report& report);
void measure_drags(Report& report);
void measure_snug_drags(Report& report);
void measure_rays(Report& report);
void measure_ghosts(Report& report);
void measure_ghosts_among_ten_million(Report& report);
void measure_world_of_ten_million(Report& report);
void measure_free_pieces(Report& report);
void measure_support(Report& report);
void measure_lua(Report& report);
void measure_placing(Report& report);
void measure_saving_and_opening(Report& report);
void measure_joining(Report& report);
void measure_memory(Report& report);
void measure_page(Report& report);
void measure_page_of_million(Report& report);
void measure_castle_on_page(Report& report);
void measure_kit(Report& report);
void measure_falls(Report& report);
void measure_files(Report& report);
void measure_load(Report& report);
void measure_load_beside_large_edits(Report& report);
void measure_load_of_walkers(Report& report);
void measure_idle_worlds(Report& report);
void measure_joining_closed_world(Report& report);
void measure_busy_worlds_on_files(Report& report);
void measure_busy_worlds_on_postgres(Report& report);
void measure_large_edits(Report& report);
void measure_load_of_history(Report& report);
void measure_history_size(Report& report);
void measure_history_queries(Report& report);
void measure_rollbacks(Report& report);
void measure_hostile_members(Report& report);
void measure_awkward_builds(Report& report);

}  // namespace trowel::bench
