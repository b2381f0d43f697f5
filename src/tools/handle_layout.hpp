#pragma once

#include <trowel/tools/handles.hpp>

namespace trowel {

/// Those that can be pulled from where the viewer is. Pieces have only the level ring, and no knobs.
[[nodiscard]] std::vector<Handle> handles_of(Adjustment::Kind kind, const Frame& whole, const View& view);

/// The nearest that is near enough to take hold of; null if none is.
[[nodiscard]] Handle* handle_at(std::vector<Handle>& handles, const Pixel& pixel);

/// What pulling along one of the frame's axes, or its opposite, does.
[[nodiscard]] Adjustment adjustment_along(Adjustment::Kind kind, const Frame& frame, const Vec3& direction);

}  // namespace trowel
