#pragma once

#include "geometry/work_meter.hpp"
#include "rules/plan.hpp"

namespace trowel {

inline constexpr std::string_view overlapping_piece_detail = "Another piece is in the way";

/// `blocked` if the plan would make a free piece overlap another piece, or bury one. Otherwise `unsupported` if it puts
/// one down where nothing holds it. Once the meter is exhausted, the answer means nothing.
[[nodiscard]] std::optional<Refusal> check_free_pieces(const Game& game, const World& world, const Plan& plan,
                                                       WorkMeter& meter);

}  // namespace trowel
