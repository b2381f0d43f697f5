#include "commands.hpp"
#include "games.hpp"
#include "log.hpp"
#include "script/operations.hpp"

#include <iostream>

namespace trowel::app {

int run(const Arguments& arguments) {
    std::ios::sync_with_stdio(false);
    LocalRoom room({.game = load_game(arguments.game).game, .on_warning = print_warning}, arguments.world);
    bool understood_all = true;
    std::string line;
    for (std::size_t number = 1; std::cout && std::getline(std::cin, line); ++number) {
        if (json::trimmed(line).empty()) {
            continue;
        }
        json::Value answer;
        try {
            answer = answer_line(room, json::trimmed(line));
        } catch (const json::Unreadable& fault) {
            answer = {{"ok", false}, {"error", "line " + std::to_string(number) + ": " + fault.what()}};
            understood_all = false;
        }
        std::cout << json::to_line(answer) << '\n' << std::flush;
    }
    if (!std::cout) {
        throw std::runtime_error("cannot write to standard output");
    }
    return understood_all ? 0 : 1;
}

}  // namespace trowel::app
