#pragma once

#include "base/report.hpp"
#include "roblox/document.hpp"

namespace trowel::roblox {

/// A Roblox part as one of ours, in the shape that its `mesh` child, if any, draws it. Nothing if it is left out.
[[nodiscard]] std::optional<Part> convert_part(const Document& document, const Instance& instance, const Instance* mesh,
                                               ConversionReport& report);

}  // namespace trowel::roblox
