#pragma once

#include "base/report.hpp"
#include "roblox/families.hpp"

#include <trowel/world/light.hpp>
#include <trowel/world/sign.hpp>

#include <vector>

namespace trowel::roblox {

/// Gives a part the light and the sign that its instance's descendants describe, and marks those as `taken`. The part
/// may have been turned to stand in for a mesh, so each face goes by its direction.
void take_light_and_sign(const Families& families, std::uint32_t index, Part& part, std::vector<bool>& taken,
                         ConversionReport& report);

[[nodiscard]] std::string_view class_for(const Light& light);
[[nodiscard]] Instance instance_of(const Light& light);

}  // namespace trowel::roblox
