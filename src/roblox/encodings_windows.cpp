#include "base/text.hpp"
#include "roblox/encodings.hpp"

#include <windows.h>

namespace trowel::roblox {

bool is_utf8(std::string_view text) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), static_cast<int>(text.size()), nullptr, 0) >
           0;
}

std::optional<std::string> from_windows_1252(char byte) {
    wchar_t letter = 0;
    MultiByteToWideChar(1252, 0, &byte, 1, &letter, 1);
    // Windows gives the bytes that it leaves out their own numbers, which are those of control characters.
    if (letter >= 0x80 && letter < 0xA0) {
        return std::nullopt;
    }
    std::string text(max_character_bytes, '\0');
    const int size = WideCharToMultiByte(CP_UTF8, 0, &letter, 1, text.data(), max_character_bytes, nullptr, nullptr);
    return text.substr(0, static_cast<std::size_t>(size));
}

}  // namespace trowel::roblox
