#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/world.hpp>

#include <array>
#include <functional>

// A part's properties by name, for settings, panels, scripts and commands alike.
namespace trowel {

/// A property's x, y and z. When read, a missing value means that the objects differ. When set, it is left alone.
using Triple = std::array<std::optional<double>, 3>;

/// The value of a property. A shape or a material is given by name, and a colour as `#rrggbb`.
using PropertyValue = std::variant<bool, double, std::string, Triple>;
using Properties = std::map<std::string, PropertyValue>;

/// A part's properties by name. `type` is its `shape`, except that a ball and a cylinder are of the type `block`.
/// `orientation` is as `Rotation::angles` gives it.
///
/// `light` and `sign` say whether the part has one. If it has, its fields are properties too, with names such as
/// `light.range` and `sign.text`. Setting `light` or `sign` to true starts one afresh, before any fields are set.
[[nodiscard]] Properties properties_of(const Part& part);

/// The properties that all the parts among the objects share, and `variant` if all the pieces share one. If there are
/// no parts, it has what the signs of the pieces share.
[[nodiscard]] Properties common_properties(const World& world, std::span<const ObjectId> ids);

}  // namespace trowel
