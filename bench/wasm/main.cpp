#include "../dragging/steps.hpp"

#include <iostream>

// Prints the drag step's figures in WebAssembly, for the native benchmark to put in its table.
int main() try {
    const trowel::bench::DragFigures figures = trowel::bench::time_dragging(trowel::bench::castle_in_town());
    const auto& [microseconds, wrong, checked] = figures.p99_step;
    std::cout << "step: " << microseconds << ' ' << wrong << ' ' << checked << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
