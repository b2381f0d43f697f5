#pragma once

#include "../samples.hpp"

#include <trowel/tools/dragger.hpp>

// A whole drag step: aim, then rise or fall, with the selection still in the world. This also builds for WebAssembly.
namespace trowel::bench {

struct DragScene {
    std::vector<Solid> surroundings;
    std::vector<Solid> selection;
};

/// A castle of 16,384 bricks.
[[nodiscard]] DragScene castle_in_town();

/// In microseconds.
struct DragFigures {
    Figure grab;
    Figure median_step;
    Figure p99_step;
};

[[nodiscard]] DragFigures time_dragging(const DragScene& scene);

inline constexpr int grab_count = 21;

}  // namespace trowel::bench
