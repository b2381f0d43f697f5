#include "exchange/importing.hpp"

#include "exchange/exporting.hpp"

#include <trowel/net/room.hpp>
#include <trowel/script/interpreter.hpp>

namespace trowel::app {
namespace {

Parcel parcel_of_script(std::string_view script, Game game) {
    // Players, traits and areas have no limit of their own.
    constexpr std::ptrdiff_t most_lines = 500'000;
    if (std::ranges::count(script, '\n') > most_lines) {
        throw std::runtime_error("A script of over 500,000 lines needs trowel import");
    }
    game.rules.max_objects = max_objects_per_command;
    // The rules judge the objects when the player places them.
    game.script = {};
    Room room(World(), {.game = std::move(game)});
    Playback playback = Interpreter(room).play(script, 1, ScriptPermission::records);
    if (!playback.failures.empty()) {
        const Mistake& failure = playback.failures.front();
        const std::string hint = playback.warnings.empty() ? "" : "; " + playback.warnings.front();
        throw std::runtime_error("Line " + std::to_string(failure.line) + ": " + failure.text + hint);
    }
    Parcel parcel{standing_objects(room.world()), left_out_of_build(room.world()), true};
    if (!playback.warnings.empty()) {
        parcel.warnings.push_back(std::move(playback.warnings.front()));
    }
    return parcel;
}

}  // namespace

std::string why_nothing_came(const Import& import, const RobloxOptions& options,
                             std::format_string<std::string> advice) {
    if (import.elsewhere.empty()) {
        return "The file has no parts to place";
    }
    const auto fullest = std::ranges::max_element(import.elsewhere, {}, [](const auto& root) { return root.second; });
    return "There are no parts under " + options.from + ". For those under " + fullest->first + ", " +
           std::format(advice, std::string(fullest->first)) + "; for all, " + std::format(advice, std::string("all"));
}

Parcel parcel_of(std::string_view file, const RobloxOptions& options, const Game& game) {
    if (is_script(file)) {
        return parcel_of_script(file, game);
    }
    Result<Import> import = read_roblox(file, options);
    if (!import) {
        throw std::runtime_error(import.refusal().detail);
    }
    return {Build(import->parts.begin(), import->parts.end()), std::move(import->warnings), import->form.is_place,
            std::move(import->elsewhere)};
}

}  // namespace trowel::app
