#pragma once

#include <optional>
#include <string>
#include <string_view>

// JSON that is not laid out as a script must be: one object to a line.
namespace trowel::script {

/// Whether the text starts as a JSON array of objects does, and not as a TOML table.
[[nodiscard]] bool starts_array_of_objects(std::string_view text);

/// The cause and the fix, if it is the layout that keeps a line from being one object. `fault` is the offset at which
/// the parser gave up.
[[nodiscard]] std::optional<std::string> find_layout_flaw(std::string_view line, std::size_t fault);

inline constexpr const char* array_as_script =
    "this is not JSON Lines but a JSON array; put each object on a line of its own, as jq -c '.[]' does";

}  // namespace trowel::script
