#include "commands.hpp"
#include "games.hpp"
#include "local_room.hpp"
#include "log.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>

namespace trowel::app {

int run(const Arguments& arguments) {
    std::ios::sync_with_stdio(false);
    const Game game = load_game(arguments.game).game;
    const std::unique_ptr<WorldFile> file = arguments.world ? std::make_unique<WorldFile>(*arguments.world) : nullptr;
    LocalRoom room(file ? file->load() : World(), {.game = game, .store = file.get(), .on_warning = print_warning},
                   ActivitySet(game, ActivitySet::Audience::script));
    bool has_failed = false;
    std::string line;
    for (std::size_t number = 1; std::cout && std::getline(std::cin, line); ++number) {
        if (is_blank_line(line)) {
            continue;
        }
        const LineAnswer answer =
            room.interpreter().run(line, {.permission = ScriptPermission::exports, .line_number = number});
        // A refusal is an answer like any other, but an exported script with one has not given its world.
        has_failed = has_failed || answer.error || (answer.refusal && room.interpreter().is_restoring());
        std::cout << answer.json << '\n' << std::flush;
    }
    if (const std::optional<std::string> fault = file ? file->check_file() : std::nullopt) {
        throw std::runtime_error(*fault);
    }
    if (!std::cout) {
        throw std::runtime_error("cannot write to standard output");
    }
    if (room.interpreter().is_restoring()) {
        throw std::runtime_error(R"(the script is cut off before its "end")");
    }
    return has_failed ? 1 : 0;
}

}  // namespace trowel::app
