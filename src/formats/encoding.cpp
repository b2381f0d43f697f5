#include "formats/encoding.hpp"

#include "world/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace trowel {
namespace {

using namespace std::string_view_literals;

constexpr auto database_signature = "SQLite format 3\0"sv;

constexpr auto foreign_kinds = std::to_array<std::pair<std::string_view, const char*>>({
    {database_signature, "a world or another database"},
    {"PK\x03\x04", "a zip archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"glTF", "a glTF model"},
    {"\x89PNG", "a picture"},
    {"\xFF\xD8\xFF", "a picture"},
    {"GIF8", "a picture"},
    {"<!DOCTYPE html", "a web page"},
    {"<!doctype html", "a web page"},
    {"<html", "a web page"},
    {"version https://git-lfs", "a Git LFS pointer"},
});

/// Windows-1252 is the first 256 characters of Unicode, but for these, from 0x80 on.
constexpr std::u16string_view windows_extras = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

/// Of the character that the text starts with, or 0 if that is malformed, written too long, a surrogate or past
/// Unicode.
std::size_t width_of_first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto width = static_cast<std::size_t>(std::countl_one(lead));
    if (width == 0) {
        return 1;
    }
    if (width == 1 || width > max_character_bytes || width > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> width);
    for (const char byte : text.substr(1, width - 1)) {
        if (!continues_character(byte)) {
            return 0;
        }
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    return code >= least[width - 2] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? width : 0;
}

void append_as_utf8(char16_t code, std::string& text) {
    const auto last_six_bits = [](unsigned bits) { return static_cast<char>(0x80U | (bits & 0x3FU)); };
    if (code < 0x80) {
        text += static_cast<char>(code);
    } else if (code < 0x800) {
        text += {static_cast<char>(0xC0 | (code >> 6U)), last_six_bits(code)};
    } else {
        text += {static_cast<char>(0xE0 | (code >> 12U)), last_six_bits(code >> 6U), last_six_bits(code)};
    }
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

char first_letter_of(std::string_view text) {
    text = without_byte_order_mark(text);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? '\0' : text[first];
}

std::optional<std::string> wide_encoding_of(std::string_view text) {
    const auto is_plain = [](char byte) { return byte > 0 && byte < 0x7F; };
    const std::string_view start = text.substr(0, 4);
    if (start == "\xFF\xFE\0\0"sv || start == "\0\0\xFE\xFF"sv) {
        return "UTF-32";
    }
    const bool alternates = start.size() == 4 && std::ranges::count(start, '\0') == 2 &&
                            (is_plain(start[0]) ? is_plain(start[2]) : is_plain(start[1]) && is_plain(start[3]));
    const bool has_mark = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
    return has_mark || alternates ? std::optional("UTF-16") : std::nullopt;
}

std::size_t utf8_length_of(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const std::size_t width = width_of_first_character(text.substr(length));
        if (width == 0) {
            break;
        }
        length += width;
    }
    return length;
}

std::string as_utf8(std::string_view text) {
    if (utf8_length_of(text) == text.size()) {
        return std::string(text);
    }
    std::string converted;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_extra = byte >= 0x80 && byte < 0xA0;
        append_as_utf8(is_extra ? windows_extras[byte - 0x80U] : char16_t{byte}, converted);
    }
    return converted;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::optional<std::string> foreign_kind_of(std::string_view file) {
    const auto found =
        std::ranges::find_if(foreign_kinds, [&](const auto& kind) { return file.starts_with(kind.first); });
    return found != foreign_kinds.end() ? std::optional(found->second) : std::nullopt;
}

bool is_database(std::string_view file) {
    return file.starts_with(database_signature);
}

}  // namespace trowel
