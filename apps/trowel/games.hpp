#pragma once

#include "commands.hpp"

#include <trowel/rules/game.hpp>
#include <trowel/store/detail/key_store.hpp>

#include <filesystem>
#include <set>

namespace trowel::app {

[[nodiscard]] std::set<std::string> bundled_games();

/// A folder's game file, in whatever case it has been saved. It may not exist.
[[nodiscard]] std::filesystem::path game_file_in(const std::filesystem::path& folder);

/// A bundled game's folder, or a folder with a `game.toml`, given itself or by that file. Throws if it is none of
/// those.
[[nodiscard]] std::filesystem::path find_game_folder(const std::string& name);

/// The world that a command was given, or else the one that `serve` keeps for the game.
[[nodiscard]] std::filesystem::path world_named_by(const Arguments& arguments);

/// The address at which a world was last served, or else the usual one.
[[nodiscard]] std::string last_address_of(const KeyStore& keys);

/// What a game's folder holds, and each mistake in it, as `file:line: text`. A warning is of what is allowed,
/// but is more often a slip than meant.
struct GameFolder {
    std::filesystem::path path;
    Game game{};
    /// What a new world starts with under `serve`: what `starter.jsonl` builds, if there is one.
    Writes starter{};
    std::vector<std::string> mistakes{};
    std::vector<std::string> warnings{};
    std::vector<std::filesystem::path> files{};  ///< The game file and the script, even if that is missing.
};

/// What runs the game's script, and logs its errors. Null if the game has none.
[[nodiscard]] std::shared_ptr<const Hooks> hooks_for(const Game& game);

enum class Starter : std::uint8_t { skip, build };

[[nodiscard]] GameFolder inspect_game(const std::string& name, Starter starter);

/// Throws if there are mistakes, with all of them. With the starter, as for serving, it also prints the warnings.
[[nodiscard]] GameFolder load_game(const std::string& name, Starter starter = Starter::skip);

}  // namespace trowel::app
