#pragma once

#include "kit/voxels.hpp"

namespace trowel::app {

/// The box of empty voxels within a range that has the greatest volume, and is at least `thinnest` on every side.
[[nodiscard]] std::optional<CellRange> largest_empty_box(const Voxels& voxels, const CellRange& range, double thinnest);

}  // namespace trowel::app
