#pragma once

#include <string>

namespace trowel::app {

/// Sends lines to a served world's `POST /run`, and returns its answers. Throws with a message for a person.
[[nodiscard]] std::string answers_to(const std::string& url, const std::string& key, std::string lines,
                                     std::size_t first_line);

}  // namespace trowel::app
