#include "formats/encoding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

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
        utf8proc_int32_t character = 0;
        const auto width = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[length]),
                                            static_cast<utf8proc_ssize_t>(text.size() - length), &character);
        if (width <= 0) {
            break;
        }
        length += static_cast<std::size_t>(width);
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
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto width = utf8proc_encode_char(is_extra ? windows_extras[byte - 0x80U] : byte, bytes.data());
        converted.append(bytes.begin(), bytes.begin() + width);
    }
    return converted;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::optional<std::string> foreign_kind_of(std::string_view file) {
    const auto* found =
        std::ranges::find_if(foreign_kinds, [&](const auto& kind) { return file.starts_with(kind.first); });
    return found != foreign_kinds.end() ? std::optional(found->second) : std::nullopt;
}

bool is_database(std::string_view file) {
    return file.starts_with(database_signature);
}

}  // namespace trowel
