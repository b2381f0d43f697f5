#pragma once

#include <trowel/rules/game.hpp>

#include <functional>

namespace trowel {

struct Mistake {
    std::size_t line = 0;  ///< The line number, counted from 1.
    std::string text;      ///< What is wrong, and the likely fix.
};

struct GameReading {
    Game game{};  ///< The game that was read. It is always sound, and complete if there are no mistakes.
    std::vector<Mistake> mistakes{};  ///< The mistakes, in the order of their lines.
};

/// Why a model cannot be used, given its path within the game's folder; nothing if it can.
using ModelCheck = std::function<std::optional<std::string>(const std::string& path)>;

/// Reads the text of a `game.toml`, and finds every mistake in it. If the text is not TOML, it finds only the first.
[[nodiscard]] GameReading read_game_file(std::string_view text, const ModelCheck& check_model = {});

/// Finds what is valid in a game file, but does not mean what it seems to. The text must be free of mistakes.
[[nodiscard]] std::vector<Mistake> find_game_file_warnings(std::string_view text);

}  // namespace trowel
