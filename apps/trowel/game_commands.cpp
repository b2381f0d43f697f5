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
    const auto is_named_in_script = [&](const std::string& trait) {
        return game.script.source && game.script.source->find(trait) != std::string::npos;
    };
    for (const auto& [piece, price] : game.economy.costs) {
        for (const auto& amount : price) {
            const auto rules = game.traits.find(amount.first);
            if (rules != game.traits.end() && rules->second.seen_by == SeenBy::nobody) {
                warnings.push_back("pieces." + piece + " costs \"" + amount.first +
                                   "\", which nobody sees, so pages cannot tell who can pay");
            } else if (!game.economy.start.contains(amount.first) && !is_named_in_script(amount.first)) {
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
    namespace fs = std::filesystem;
    constexpr std::array names{"game.toml", "rules.lua", "trowel.d.lua", ".luarc.json"};
    for (const char* name : names) {
        if (fs::exists(arguments.file / name)) {
            throw std::runtime_error((arguments.file / name).string() + " is there already, and was left as it is");
        }
    }
    std::error_code error;
    fs::create_directories(arguments.file, error);
    for (const char* name : names) {
        if (error || !fs::copy_file(resource_folder() / "new-game" / name, arguments.file / name, error)) {
            throw std::runtime_error("cannot write " + (arguments.file / name).string() + ": " + error.message());
        }
    }
    std::cout << "Wrote " << (arguments.file / names.front()).string()
              << " and its script, rules.lua. To play it: trowel serve " << arguments.file << " --watch\n";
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
