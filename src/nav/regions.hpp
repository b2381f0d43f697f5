#pragma once

#include "nav/recast.hpp"

// Parts walkable spans into regions. Recast's own functions for this write past an array when one row of cells has more
// runs of spans than the field is wide, as a few dozen floors make it have.
namespace trowel {

/// In cells above a tile's ground. It includes `low`, and not `high`.
struct HeightRange {
    int low = 0;
    int high = 0;

    [[nodiscard]] bool holds(int height) const { return height >= low && height < high; }
};

/// Gives a region to each walkable span within the heights, so that no region has a hole or lies over itself. Specks of
/// a few cells get none. The other spans are marked as another band's, so that an outline follows the seam with them.
void partition_regions(rcCompactHeightfield& field, int border_cells, const HeightRange& heights);

/// Tells a field the regions that another band has given to its spans. Both then put corners at the same places along
/// their seam, and their polygons join up.
void copy_regions(const rcCompactHeightfield& from, const HeightRange& heights, rcCompactHeightfield& to);

}  // namespace trowel
