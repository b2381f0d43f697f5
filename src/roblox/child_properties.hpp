#pragma once

#include "roblox/document.hpp"

#include <string_view>
#include <variant>
#include <vector>

namespace trowel::roblox {

/// A `UDim2` of the whole of its parent's size.
struct WholeSize {};

/// One property of an instance that is no part. A whole number is an enum's.
struct ChildProperty {
    std::string_view name;
    std::variant<bool, float, std::uint32_t, Color, std::string_view, WholeSize> value;
};

/// What both encodings write of such an instance, besides its name. All instances of a class have the same list.
[[nodiscard]] std::vector<ChildProperty> child_properties_of(std::string_view class_name, const Instance& instance);

}  // namespace trowel::roblox
