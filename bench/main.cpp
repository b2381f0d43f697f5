#include "report.hpp"

#include <array>
#include <iostream>

int main(int count, char** words) try {
    using namespace trowel::bench;
    struct Group {
        std::string_view name;
        void (*measure)(Report&);
    };
    constexpr std::array groups{Group{"drop", measure_drops},    Group{"drag", measure_drags},
                                Group{"memory", measure_memory}, Group{"fall", measure_falls},
                                Group{"files", measure_files},   Group{"load", measure_load}};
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
        std::cerr << "The groups are drop, drag, memory, fall, files and load.\n";
    }
    return ran_any && report.all_right() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
