#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"

#include <iostream>

// The commands for making a game.
namespace trowel::app {
namespace {

/// What is allowed, and yet more often a slip than meant.
void warn_of_likely_slips(const Game& game) {
    for (const auto& [piece, price] : game.economy.costs) {
        for (const auto& amount : price) {
            if (!game.economy.start.contains(amount.first)) {
                print_warning("pieces." + piece + " costs \"" + amount.first + "\", which [start] gives nobody");
            }
        }
    }
    for (const PieceKind& kind : game.grid.palette) {
        if (!kind.view.empty()) {
            print_warning("pieces." + kind.name + " asks for the view \"" + kind.view +
                          "\"; the bundled page has no views, and draws it plainly");
        }
    }
}

}  // namespace

int new_game(const Arguments& arguments) {
    const std::filesystem::path file = arguments.file / "game.toml";
    if (std::filesystem::exists(file)) {
        throw std::runtime_error(file.string() + " is there already, and was left as it is");
    }
    std::error_code error;
    std::filesystem::create_directories(arguments.file, error);
    if (error || !std::filesystem::copy_file(resource_folder() / "new-game.toml", file, error)) {
        throw std::runtime_error("cannot write " + file.string() + ": " + error.message());
    }
    std::cout << "Wrote " << file.string() << ". To play it: trowel serve " << arguments.file << '\n';
    return 0;
}

int check_game(const Arguments& arguments) {
    const GameFolder folder = inspect_game(arguments.game, Starter::build);
    for (const std::string& mistake : folder.mistakes) {
        std::cerr << mistake << '\n';
    }
    if (!folder.mistakes.empty()) {
        std::cerr << folder.mistakes.size() << (folder.mistakes.size() == 1 ? " mistake.\n" : " mistakes.\n");
        return 1;
    }
    warn_of_likely_slips(folder.game);
    const std::size_t pieces = folder.game.grid.palette.size();
    std::cout << folder.game.name << " is sound, with " << pieces << (pieces == 1 ? " piece.\n" : " pieces.\n");
    return 0;
}

}  // namespace trowel::app
