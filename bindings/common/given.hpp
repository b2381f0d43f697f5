#pragma once

#include <trowel/history/time.hpp>
#include <trowel/script/interpreter.hpp>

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
            lines += lines.empty() ? "" : "\n";
            lines += line > 0 ? "line " + std::to_string(line) + ": " + text : text;
        }
        return lines;
    }
};

inline void require_no_mistakes(const std::vector<Mistake>& mistakes) {
    if (!mistakes.empty()) {
        throw Mistakes(mistakes);
    }
}

/// For checking a script, which need not have the verbs that the game carries out in its own language.
[[nodiscard]] inline Game without_verbs(Game game, const std::function<bool(const std::string&)>& is_own) {
    std::erase_if(game.verbs, [&](const Verb& verb) { return is_own(verb.name); });
    return game;
}

/// Throws `Mistakes`.
[[nodiscard]] inline Game game_written(std::string_view text) {
    GameReading reading = read_game_file(text);
    require_no_mistakes(reading.mistakes);
    return std::move(reading.game);
}

/// Throws `Mistakes` at the first line that fails.
inline void play_whole(Interpreter& interpreter, std::string_view text) {
    require_no_mistakes(interpreter.play(text).failures);
}

/// The clock of a room that keeps its history in memory.
[[nodiscard]] inline Timestamp system_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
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
