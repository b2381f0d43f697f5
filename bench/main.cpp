#include "report.hpp"

#include <array>
#include <iostream>

int main(int count, char** words) try {
    using namespace trowel::bench;
    struct Group {
        std::string_view name;
        void (*measure)(Report&);
    };
    constexpr auto groups = std::to_array<Group>({
        {"drop-blocks", measure_drops_of_blocks},
        {"drop-shapes", measure_drops_of_shapes},
        {"drop-real", measure_real_drops},
        {"drag", measure_drags},
        {"snug", measure_snug_drags},
        {"rays", measure_rays},
        {"memory", measure_memory},
        {"ghost", measure_ghosts},
        {"free", measure_free_pieces},
        {"support", measure_support},
        {"lua", measure_lua},
        {"place", measure_placing},
        {"store", measure_saving_and_opening},
        {"join", measure_joining},
        {"page-town", measure_page},
        {"page-million", measure_page_of_million},
        {"page-castle", measure_castle_on_page},
        {"kit", measure_kit},
        {"fall", measure_falls},
        {"files", measure_files},
        {"large-edits", measure_large_edits},
        {"ten-million-aim", measure_ghosts_among_ten_million},
        {"ten-million-world", measure_world_of_ten_million},
        {"load-steady", measure_load},
        {"load-large", measure_load_beside_large_edits},
        {"load-walking", measure_load_of_walkers},
        {"worlds-idle", measure_idle_worlds},
        {"worlds-closed", measure_joining_closed_world},
        {"worlds-busy-files", measure_busy_worlds_on_files},
        {"worlds-busy-postgres", measure_busy_worlds_on_postgres},
        {"history-size", measure_history_size},
        {"history-query", measure_history_queries},
        {"history-rollback", measure_rollbacks},
        {"history-replies", measure_load_of_history},
        {"hostile", measure_hostile_members},
        {"hostile-search", measure_awkward_builds},
    });
    const std::string_view wanted = count > 1 ? words[1] : "";
    Report report;
    bool ran_any = false;
    for (const Group& group : groups) {
        if (group.name.find(wanted) != std::string_view::npos) {
            group.measure(report);
            ran_any = true;
        }
    }
    if (!ran_any) {
        std::cerr << "The groups are:";
        for (const Group& group : groups) {
            std::cerr << ' ' << group.name;
        }
        std::cerr << '\n';
    }
    return ran_any && report.all_right() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
