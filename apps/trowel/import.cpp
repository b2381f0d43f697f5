#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "local_room.hpp"
#include "log.hpp"

#include <iostream>

namespace trowel::app {

int import_file(const Arguments& arguments) {
    const auto failure = [&](const Refusal& refusal) {
        return std::runtime_error("cannot import " + arguments.file.string() + ": " + refusal.detail);
    };
    const Game game = load_game(arguments.game).game;
    // Read before the world is opened, so that a bad file does not leave an empty world behind.
    Result<Import> import = read_import(arguments.file, {arguments.keep_loose});
    if (!import) {
        throw failure(import.refusal());
    }
    for (const std::string& warning : import->warnings) {
        std::cerr << "trowel: " << warning << '\n';
    }
    if (import->parts.empty()) {
        throw failure(nothing_to_import());
    }
    const Answer answer = LocalRoom({.game = game, .on_warning = print_warning}, arguments.world)
                              .edit(Actor::game(), PlaceParts{std::move(import->parts)});
    if (answer.refusal) {
        throw failure(*answer.refusal);
    }
    std::cout << "Imported " << answer.created.count << (answer.created.count == 1 ? " part.\n" : " parts.\n");
    return 0;
}

}  // namespace trowel::app
