#pragma once

#include "history/rollback/units.hpp"

namespace trowel {

/// Puts a large record's units in an order in which each slice is likely to fit by itself, with the first at the end.
void order_for_slicing(std::vector<Unit>& units, const World& world);

}  // namespace trowel
