#pragma once

#include "kit/model_names.hpp"

#include <trowel/geometry/math.hpp>

#include <span>

namespace trowel::app {

/// As much of a model as the size of its kit is judged by.
struct ModelOutline {
    Words words;
    Bounds bounds;
};

/// The grid that a kit was made for, in its models' own unit.
struct KitMeasures {
    double cell_size = 2;
    double level_height = 2;
    bool is_modular = false;  ///< Whether walls or floors gave the cell. Otherwise it only suits the size of the props.
    double floor_bottom = 0;  ///< The height at which the kit's usual floor was modelled.
    double floor_thickness = 0;
    double usual_side = 1;  ///< The median of the models' longest sides.

    [[nodiscard]] KitMeasures scaled(double factor) const {
        return {cell_size * factor,    level_height * factor,    is_modular,
                floor_bottom * factor, floor_thickness * factor, usual_side * factor};
    }
};

/// There is at least one model.
[[nodiscard]] KitMeasures measure_kit(std::span<const ModelOutline> models);

[[nodiscard]] inline bool names_wall(const Words& words) {
    return words.has({"wall", "fence", "railing", "barrier", "doorway", "window"});
}

[[nodiscard]] inline bool names_floor(const Words& words) {
    return words.has({"floor", "ground", "tile", "ceiling", "roof", "road"});
}

}  // namespace trowel::app
