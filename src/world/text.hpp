#pragma once

#include <string_view>

namespace trowel {

/// The longest start of a UTF-8 text that fits `max_bytes` and ends between characters.
[[nodiscard]] inline std::string_view shortened(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) {
        return text;
    }
    const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (max_bytes > 0 && continues_character(text[max_bytes])) {
        --max_bytes;
    }
    return text.substr(0, max_bytes);
}

}  // namespace trowel
