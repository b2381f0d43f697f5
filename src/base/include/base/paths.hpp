#pragma once

#include <filesystem>
#include <string>

// Paths as UTF-8. With MSVC, a path's own narrow strings are in the system's code page, which lacks most letters.
namespace trowel {

[[nodiscard]] inline std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

[[nodiscard]] inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

}  // namespace trowel
