#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/world.hpp>

#include <array>
#include <functional>

// A part's properties by name, for settings, panels, scripts and commands alike.
namespace trowel {

/// x, y and z. One that is missing is mixed, where it is read, and left alone, where it is set.
using Triple = std::array<std::optional<double>, 3>;

/// A shape or a material is its name, and a colour is `#rrggbb`.
using PropertyValue = std::variant<bool, double, std::string, Triple>;
using Properties = std::map<std::string, PropertyValue>;

/// `type` is a part's `shape`, except that a ball and a cylinder are of the type `block`. `orientation` is as
/// `Rotation::angles` gives it.
[[nodiscard]] Properties properties_of(const Part& part);

/// What the parts among the objects agree on, and the `variant` if the pieces do.
[[nodiscard]] Properties common_properties(const World& world, std::span<const ObjectId> ids);

}  // namespace trowel
