#pragma once

namespace trowel {

/// The step in which a ghost or a drag moves along a face, in the game's unit. An increment is from 0, which turns
/// snapping off, to 2,048.
inline constexpr double default_increment = 0.5;

}  // namespace trowel
