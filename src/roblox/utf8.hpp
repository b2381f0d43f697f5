#pragma once

#include <string>
#include <string_view>

namespace trowel::roblox {

/// A name from a file. One that is not UTF-8 is read as Windows-1252, in which old versions of Studio saved names.
/// Each of the five bytes that Windows-1252 leaves undefined becomes a question mark.
[[nodiscard]] std::string as_utf8(std::string_view text);

}  // namespace trowel::roblox
