#pragma once

#include "tools/drawn_objects.hpp"

#include <trowel/tools/batches.hpp>

namespace trowel {

/// A cell whose batches the renderer has.
struct ShownCell {
    KeyRange range{};
    Detail detail = Detail::full;
    double triangles = 0;
    double merged_within = 0;  ///< The triangles that it was allowed, if it is merged.
    std::uint64_t built_in_round = 0;
    std::map<LookId, std::uint32_t> batches{};
    std::set<LookId> stale_looks{};
};

/// A region's, by their first keys. They do not overlap.
using ShownCells = std::map<std::uint64_t, ShownCell>;

/// Adds the cells to draw a region as, in the order of their keys. Without an eye they are as large as a batch allows.
/// With one they are smaller the nearer they are, so that little is drawn beyond the edges of the view, and an edit
/// nearby touches few instances. `total` is the members in all regions.
void choose_cells(const DrawnObjects& objects, DrawnTrie::NodeId root, const ShownCells& shown,
                  const std::optional<Vec3>& eye, std::size_t total, std::vector<DrawnCell>& cells);

}  // namespace trowel
