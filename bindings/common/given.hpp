#pragma once

#include "formats/json/script_writer.hpp"
#include "formats/script/playing.hpp"

#include <stdexcept>

// What a game in another language hands over as text.
namespace trowel::bindings {

/// Its message has a line for each mistake.
class Mistakes : public std::runtime_error {
public:
    explicit Mistakes(const std::vector<Mistake>& mistakes) : std::runtime_error(list(mistakes)) {}

private:
    [[nodiscard]] static std::string list(const std::vector<Mistake>& mistakes) {
        std::string lines;
        for (const auto& [line, text] : mistakes) {
            lines += (lines.empty() ? "line " : "\nline ") + std::to_string(line) + ": " + text;
        }
        return lines;
    }
};

/// Throws `Mistakes`.
[[nodiscard]] inline Game game_written(std::string_view text) {
    GameReading reading = read_game_file(text);
    if (!reading.mistakes.empty()) {
        throw Mistakes(reading.mistakes);
    }
    return std::move(reading.game);
}

/// Throws `Mistakes` at the first line that fails.
inline void play_whole(script::Venue& venue, std::string_view text) {
    const script::Playback playback = script::play(venue, text, script::Liberty::edits, 1);
    if (!playback.failures.empty()) {
        venue.restoration() = {};
        throw Mistakes(playback.failures);
    }
}

/// It spells out each piece's slots, as a world's file does, so that it still loads once the palette has lost one.
[[nodiscard]] inline std::string saved_script(const script::Venue& venue) {
    Game without_palette = venue.game();
    without_palette.grid.palette.clear();
    return json::script_of(venue.world(), without_palette);
}

/// A line that cannot be understood is answered with an `error`.
[[nodiscard]] inline json::Value answer_any_line(script::Venue& venue, std::string_view line,
                                                 const script::Asker& asker) {
    try {
        return script::answer_line(venue, json::trimmed(line), script::Liberty::edits, asker);
    } catch (const json::Unreadable& fault) {
        return {{"ok", false}, {"error", fault.what()}};
    }
}

/// Why a set of a game's own solids cannot be scenery; nothing if it can.
[[nodiscard]] inline std::optional<std::string_view> find_flaw(std::span<const Solid> solids) {
    for (const Solid& solid : solids) {
        if (const auto flaw = trowel::find_flaw(Part{solid})) {
            return flaw;
        }
        if (!is_within_limits(solid.position)) {
            return "A coordinate must be within 100,000";
        }
    }
    return std::nullopt;
}

}  // namespace trowel::bindings
