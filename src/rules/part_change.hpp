#pragma once

#include <trowel/rules/properties.hpp>

#include <functional>

namespace trowel {

/// Sets some properties. Whether their values are within limits is for `find_flaw` to say.
using PartChange = std::function<void(Part&)>;

/// `invalid` if a name is no part's property, or a value is not of its kind.
[[nodiscard]] Result<PartChange> part_change_of(const Properties& properties);

}  // namespace trowel
