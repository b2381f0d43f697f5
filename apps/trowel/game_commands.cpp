#include "base/report.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"

#include <iostream>

// The commands for making a game.
namespace trowel::app {
namespace {

/// What is allowed, and yet more often a slip than meant.
std::vector<std::string> warnings_about(const GameFolder& folder) {
    const Game& game = folder.game;
    std::vector<std::string> warnings = folder.warnings;
    for (const auto& [piece, price] : game.economy.costs) {
        for (const auto& amount : price) {
            if (!game.economy.start.contains(amount.first)) {
                warnings.push_back("pieces." + piece + " costs \"" + amount.first + "\", which [start] gives nobody");
            }
        }
    }
    for (const PieceKind& kind : game.grid.palette) {
        if (!kind.view.empty()) {
            warnings.push_back("pieces." + kind.name + " asks for the view \"" + kind.view +
                               "\"; the bundled page has no views, and draws it plainly");
        }
    }
    return warnings;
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
    const std::vector<std::string> warnings = warnings_about(folder);
    std::ranges::for_each(warnings, print_warning);
    const std::string pieces = count_of(folder.game.grid.palette.size(), "piece");
    if (warnings.empty()) {
        std::cout << folder.game.name << " is sound, with " << pieces << ".\n";
    } else {
        std::cout << folder.game.name << " can be played, with " << pieces << " and "
                  << count_of(warnings.size(), "warning") << ".\n";
    }
    return 0;
}

}  // namespace trowel::app
