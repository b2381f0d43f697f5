#pragma once

#include <trowel/tools/handles.hpp>

namespace trowel {

/// As `Frame::around`, given the palette too. A free piece then counts by its collider.
[[nodiscard]] Frame frame_around(const Build& build, bool local, const Grid& grid);

/// The axes of a part's or a piece's own frame. They are the world's if there is no such object.
[[nodiscard]] Mat3 own_axes_of(const World& world, ObjectId id);

/// Where a part's or a piece's own frame is.
[[nodiscard]] Spot own_frame_of(const Object& object, const Lattice& lattice);

}  // namespace trowel
