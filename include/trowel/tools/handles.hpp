#pragma once

#include <trowel/tools/adjuster.hpp>
#include <trowel/tools/view.hpp>

namespace trowel {

/// The box round some objects that their handles lie on.
struct Frame {
    Vec3 center{0};
    Mat3 axes{1};
    Vec3 size{0};
    bool has_pieces = false;

    /// With `local`, along the first part's own axes, unless there are pieces. The build is not empty.
    [[nodiscard]] static Frame around(const Build& build, bool local, const Lattice& lattice);
};

/// Something on the screen to pull. It is given in pixels, to be drawn over everything.
struct Handle {
    int axis = 0;  ///< Of the frame: 0, 1 or 2, for x, y or z.
    int sign = 1;  ///< Which end of the axis.
    /// An arrow that moves is its tail and its tip, a ring that turns is its near side, and a knob that resizes is one
    /// point.
    std::vector<Pixel> path{};
    bool is_far = false;     ///< Whether it is on a side that faces away.
    bool is_active = false;  ///< Whether it is under the pointer, or being pulled.
};

}  // namespace trowel
