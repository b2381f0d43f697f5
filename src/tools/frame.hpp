#pragma once

#include <trowel/tools/handles.hpp>

namespace trowel {

/// As `Frame::around`, given the palette too. A free piece then counts by its collider.
[[nodiscard]] Frame frame_around(const Build& build, bool local, const Grid& grid);

}  // namespace trowel
