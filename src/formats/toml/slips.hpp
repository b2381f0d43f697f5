#pragma once

#include <trowel/formats/game_file.hpp>

namespace trowel::game_file {

/// What a game file may say, but which does not mean what it seems to. The text must be free of mistakes.
[[nodiscard]] std::vector<Mistake> find_likely_slips(std::string_view text);

}  // namespace trowel::game_file
