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
    std::optional<Vec3> pivot{};  ///< Where the player has put the point that the objects turn and scale about.

    /// The frame round a non-empty build. With `local` and no pieces, it follows the first part's own axes.
    [[nodiscard]] static Frame around(const Build& build, bool local, const Lattice& lattice);
};

/// Something on the screen to pull. It is given in pixels, to be drawn over everything.
struct Handle {
    int axis = 0;  ///< The axis of the frame: 0, 1 or 2, for x, y or z.
    int sign = 1;  ///< Which end of the axis: 1 or -1.
    /// The points to draw: a move arrow's tail and tip, a turn ring's near side, or a resize knob's one point.
    std::vector<Pixel> path{};
    bool is_far = false;     ///< Whether the handle is on a side that faces away.
    bool is_active = false;  ///< Whether the handle is under the pointer, or being pulled.
};

}  // namespace trowel
