#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace trowel::app {

/// Why the page could not draw a model of a game's, in words that follow the key that names it; nothing if it could.
[[nodiscard]] std::optional<std::string> find_model_flaw(const std::filesystem::path& folder, const std::string& path);

}  // namespace trowel::app
