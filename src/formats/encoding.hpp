#pragma once

#include "base/text.hpp"

#include <optional>
#include <string>
#include <string_view>

// What a file is, by its bytes.
namespace trowel {

/// "UTF-16" or "UTF-32", if the text starts as one of those would.
[[nodiscard]] std::optional<std::string> wide_encoding_of(std::string_view text);
/// The number of the line that an offset is in, from 1.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

/// Such as "a zip archive", for the kinds of file that people mistake for ours.
[[nodiscard]] std::optional<std::string> foreign_kind_of(std::string_view file);
}  // namespace trowel
