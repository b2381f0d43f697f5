#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_character_bytes = 4;

[[nodiscard]] inline bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The longest start of a UTF-8 text that fits `max_bytes` and ends between characters.
[[nodiscard]] inline std::string_view shortened(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) {
        return text;
    }
    while (max_bytes > 0 && continues_character(text[max_bytes])) {
        --max_bytes;
    }
    return text.substr(0, max_bytes);
}

/// The start of a UTF-8 text, up to this many characters.
[[nodiscard]] inline std::string_view first_characters(std::string_view text, std::size_t count) {
    text = text.substr(0, count * max_character_bytes);
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (!continues_character(text[index]) && count-- == 0) {
            return text.substr(0, index);
        }
    }
    return text;
}

[[nodiscard]] inline std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// The first byte that is no space and no byte-order mark, or zero.
[[nodiscard]] inline char first_letter_of(std::string_view text) {
    text = without_byte_order_mark(text);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? '\0' : text[first];
}

/// The same for `Wood Planks`, `WoodPlanks` and `wood_planks`.
[[nodiscard]] inline std::string folded(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            letters += static_cast<char>(letter - 'A' + 'a');
        } else if (letter != ' ' && letter != '_' && letter != '-') {
            letters += letter;
        }
    }
    return letters;
}

/// `stone_wall` becomes "Stone wall".
[[nodiscard]] inline std::string as_title(std::string name) {
    std::ranges::replace(name, '_', ' ');
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') {
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    return name;
}

/// How many letters must be added, removed or replaced to make one text of the other.
[[nodiscard]] inline std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t index = 1; index < row.size(); ++index) {
            const std::size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
            diagonal = row[index];
            row[index] = std::min({replaced, row[index] + 1, row[index - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace trowel
