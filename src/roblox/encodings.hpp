#pragma once

#include <optional>
#include <string>

// The system's own converters.
namespace trowel::roblox {

[[nodiscard]] bool is_utf8(std::string_view text);
/// As UTF-8; nothing for the five bytes that Windows-1252 leaves out.
[[nodiscard]] std::optional<std::string> from_windows_1252(char byte);

}  // namespace trowel::roblox
