#pragma once

#include "formats/script/operations.hpp"

#include <trowel/formats/game_file.hpp>

namespace trowel::script {

inline constexpr const char* script_cut_off = R"(the script is cut off before its "end")";

struct Playback {
    std::vector<Mistake> failures{};
    std::vector<std::string> warnings{};
};

/// Plays a whole script, or stops once that many of its lines have failed.
[[nodiscard]] Playback play(Venue& venue, std::string_view script, Liberty liberty, std::size_t most_failures);

}  // namespace trowel::script
