#pragma once

#include <optional>
#include <string>
#include <string_view>

// The names that players pick for themselves. They are valid UTF-8.
namespace trowel::app {

/// Without the spaces at its ends, and with each run of them within it as one.
[[nodiscard]] std::string tidied_name(std::string_view typed);

/// Why nobody may have the name, in a line for who picked it; nothing if they may.
[[nodiscard]] std::optional<std::string> find_name_flaw(std::string_view name);

/// The same for names that differ only in the case of A to Z, in spacing or in what does not show.
[[nodiscard]] std::string likeness_of(std::string_view name);

}  // namespace trowel::app
