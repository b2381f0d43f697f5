#include "roblox/utf8.hpp"

#include "roblox/encodings.hpp"

#include <algorithm>

namespace trowel::roblox {

std::string as_utf8(std::string_view text) {
    // Nearly every name is ASCII, and checking them all would take a tenth of the time to read a file.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }) || is_utf8(text)) {
        return std::string(text);
    }
    std::string converted;
    for (const char byte : text) {
        converted += from_windows_1252(byte).value_or("?");
    }
    return converted;
}

}  // namespace trowel::roblox
