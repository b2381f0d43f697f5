#pragma once

#include <trowel/tools/free_aim.hpp>

namespace trowel {

/// The turn about the vertical that takes the level part of one direction to that of another.
[[nodiscard]] Rotation turn_between(const Vec3& from, const Vec3& to);

/// Where a piece joins the free socket that is nearest to a point, if one that it can join is within the distance.
[[nodiscard]] std::optional<Spot> aim_at_socket(const World& world, const PieceKind& kind, const Vec3& point,
                                                double distance, const FreeAimOptions& aim);

}  // namespace trowel
