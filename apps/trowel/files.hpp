#pragma once

#include <trowel/rules/refusal.hpp>

#include <filesystem>
#include <functional>

namespace trowel::app {

/// Where the page and the bundled games are: `share/trowel`, beside the program's own folder.
[[nodiscard]] std::filesystem::path resource_folder();
/// The folder of a game's own page or, if that is empty, of the bundled one.
[[nodiscard]] std::filesystem::path page_folder(const std::filesystem::path& own);

/// Where `serve` keeps a game's world unless it is told. The folder is made if it is missing.
[[nodiscard]] std::filesystem::path default_world_path(const std::filesystem::path& game_folder);

/// The file at a relative path; nothing if there is none, or the path or a link leads out of the folder.
[[nodiscard]] std::optional<std::filesystem::path> file_within(const std::filesystem::path& folder,
                                                               const std::filesystem::path& path);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// A whole file, or `invalid` with the cause. Of a database it gives only the header, which is enough to refuse it by:
/// opening and closing a world's file would drop this process's locks on it.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);
/// Gives a file's bytes a few at a time, and then none.
using ByteSource = std::function<std::string()>;

/// Whole or not at all. It replaces any file there but a database, which may be a world, and keeps its permissions.
[[nodiscard]] std::optional<Refusal> write_file(const std::filesystem::path& path, const ByteSource& content);

}  // namespace trowel::app
