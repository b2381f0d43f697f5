#pragma once

#include <trowel/formats/roblox.hpp>

#include <filesystem>

namespace trowel::app {

/// Where the page and the bundled games are: `share/trowel`, beside the program's own folder.
[[nodiscard]] std::filesystem::path resource_folder();

/// Where `serve` keeps a game's world unless it is told. The folder is made if it is missing.
[[nodiscard]] std::filesystem::path default_world_path(const std::string& game);

/// A whole file, or `invalid` with the cause.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);

[[nodiscard]] Result<Import> read_import(const std::filesystem::path& path, const RobloxOptions& options);

}  // namespace trowel::app
