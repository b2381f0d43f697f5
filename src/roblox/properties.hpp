#pragma once

#include "roblox/cursor.hpp"

#include <bitset>

namespace trowel::roblox {

using PropertySet = std::bitset<64>;

/// Reads the rest of a PROP chunk, from its property's name, into all the instances of its class.
/// A property that no part needs is passed over, and so is one of an unexpected type.
void read_property(Cursor& cursor, std::span<Instance> instances, PropertySet& read_before);

}  // namespace trowel::roblox
