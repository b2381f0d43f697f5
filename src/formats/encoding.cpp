#include "formats/encoding.hpp"

#include <algorithm>
#include <array>

namespace trowel {
namespace {

using namespace std::string_view_literals;

constexpr auto foreign_kinds = std::to_array<std::pair<std::string_view, const char*>>({
    {"SQLite format 3\0"sv, "a world or another database"},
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

}  // namespace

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

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::optional<std::string> foreign_kind_of(std::string_view file) {
    const auto found =
        std::ranges::find_if(foreign_kinds, [&](const auto& kind) { return file.starts_with(kind.first); });
    return found != foreign_kinds.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace trowel
