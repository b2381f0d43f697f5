#pragma once

#include "geometry/work_meter.hpp"
#include "rules/bodies.hpp"
#include "rules/plan.hpp"

namespace trowel {

inline constexpr std::string_view overlapping_piece_detail = "Another piece is in the way";

/// Whether a piece overlaps another by more than their kinds allow, where one of the two is free.
[[nodiscard]] bool overlaps_any_piece(const BodyIndex& index, const Body& body);

/// `blocked` if the plan would make a free piece overlap another piece, or bury one. Otherwise `unsupported` if it puts
/// one down where nothing holds it. Once the meter is exhausted, the answer means nothing.
[[nodiscard]] std::optional<Refusal> check_free_pieces(const Game& game, const World& world, const Plan& plan,
                                                       WorkMeter& meter);

}  // namespace trowel
