#include "commands.hpp"
#include "games.hpp"
#include "log.hpp"
#include "script/playing.hpp"

#include <iostream>

namespace trowel::app {

int run(const Arguments& arguments) {
    std::ios::sync_with_stdio(false);
    LocalRoom room({.game = load_game(arguments.game).game, .on_warning = print_warning}, arguments.world);
    bool has_failed = false;
    std::string line;
    for (std::size_t number = 1; std::cout && std::getline(std::cin, line); ++number) {
        if (json::trimmed(line).empty()) {
            continue;
        }
        json::Value answer;
        try {
            answer = answer_line(room, json::trimmed(line), Liberty::exports);
        } catch (const json::Unreadable& fault) {
            answer = {{"ok", false}, {"error", "line " + std::to_string(number) + ": " + fault.what()}};
            has_failed = true;
        }
        // A refusal is an answer like any other, but an exported script with one has not given its world.
        has_failed = has_failed || (room.restoration().is_open && !answer["ok"].get<bool>());
        std::cout << json::to_line(answer) << '\n' << std::flush;
    }
    if (!std::cout) {
        throw std::runtime_error("cannot write to standard output");
    }
    if (room.restoration().is_open) {
        throw std::runtime_error(script_cut_off);
    }
    return has_failed ? 1 : 0;
}

}  // namespace trowel::app
