#pragma once

#include "games.hpp"

namespace trowel::app {

/// Why the model at a path within a game's folder cannot be served; nothing if it can. It is quick, and reads no mesh.
[[nodiscard]] std::optional<std::string> find_model_flaw(const std::filesystem::path& folder, const std::string& path);

/// Reads each of the game's models in full, and adds what it finds to the folder's mistakes and warnings.
void check_models(GameFolder& folder);

}  // namespace trowel::app
