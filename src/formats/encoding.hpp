#pragma once

#include <optional>
#include <string>
#include <string_view>

// What a file is, by its bytes.
namespace trowel {

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);
/// The first byte that is no space and no byte-order mark, or zero.
[[nodiscard]] char first_letter_of(std::string_view text);

/// "UTF-16" or "UTF-32", if the text starts as one of those would.
[[nodiscard]] std::optional<std::string> wide_encoding_of(std::string_view text);
/// How many bytes at its start are UTF-8.
[[nodiscard]] std::size_t utf8_length_of(std::string_view text);
/// A text that is not UTF-8 is taken for Windows-1252, as old tools wrote.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// The number of the line that an offset is in, from 1.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

/// Such as "a zip archive", for the kinds of file that people mistake for ours.
[[nodiscard]] std::optional<std::string> foreign_kind_of(std::string_view file);
[[nodiscard]] bool is_database(std::string_view file);

}  // namespace trowel
