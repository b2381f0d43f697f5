#include "base/report.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"
#include "models/model_checks.hpp"
#include "system/system.hpp"

#include <format>
#include <iostream>
#include <set>

// The commands for making a game.
namespace trowel::app {
namespace {

bool is_named_in_script(const Game& game, const std::string& trait) {
    return game.script.source && game.script.source->find(trait) != std::string::npos;
}

bool is_trait_used(const Game& game, const std::string& trait) {
    const auto has_it = [&](const PieceKind& kind) { return kind.traits.contains(trait); };
    return game.economy.start.contains(trait) || std::ranges::any_of(game.grid.palette, has_it) ||
           is_named_in_script(game, trait);
}

/// One that is just as `trowel new` wrote it may simply not be wanted.
bool has_own_script_file(const GameFolder& folder) {
    const Result<std::string> own = read_file(folder.path / "rules.lua");
    const Result<std::string> given = read_file(resource_folder() / "new-game" / "rules.lua");
    return own && (!given || *own != *given);
}

void warn_of_own_rules(const GameFolder& folder, std::vector<std::string>& warnings) {
    const Game& game = folder.game;
    if (game.script.path.empty() && has_own_script_file(folder)) {
        warnings.emplace_back("rules.lua is not run; to run it, add script = \"rules.lua\" under [rules]");
    }
    for (const auto& [name, rules] : game.traits) {
        if (!is_trait_used(game, name)) {
            warnings.push_back("traits." + name +
                               " is for a trait that no piece, [start] or script has; is it misspelt?");
        }
    }
    if (game.teams.empty() && (game.economy.payer == OwnerScope::team || game.rules.storage == OwnerScope::team)) {
        warnings.emplace_back("the payer or the storage is \"team\", but the game has no teams");
    }
}

void warn_of_unmet_needs(const Grid& grid, std::vector<std::string>& warnings) {
    std::set<std::string> tags;
    std::set<std::string> socket_kinds;
    for (const PieceKind& kind : grid.palette) {
        tags.insert(kind.tags.begin(), kind.tags.end());
        std::ranges::transform(kind.sockets, std::inserter(socket_kinds, socket_kinds.end()), &PieceSocket::kind);
    }
    const auto warn_of_unknown = [&](const std::vector<std::string>& names, const std::set<std::string>& known,
                                     const std::string& subject, const char* what) {
        for (const std::string& name : names) {
            if (!known.contains(name)) {
                warnings.push_back(std::format("{} \"{}\", which is no {}; is it misspelt?", subject, name, what));
            }
        }
    };
    for (const PieceKind& kind : grid.palette) {
        warn_of_unknown(kind.needs, tags, "pieces." + kind.name + " needs", "piece's tag");
        for (const PieceSocket& socket : kind.sockets) {
            warn_of_unknown(socket.accepts, socket_kinds, "a socket of pieces." + kind.name + " accepts",
                            "socket's kind");
        }
        if (kind.rests_on.empty() && kind.sockets.empty()) {
            warnings.push_back("pieces." + kind.name + " rests on nothing and has no sockets, so it cannot be placed");
        }
    }
}

/// What is allowed, and yet more often a slip than meant.
std::vector<std::string> warnings_about(const GameFolder& folder) {
    const Game& game = folder.game;
    std::vector<std::string> warnings = folder.warnings;
    warn_of_own_rules(folder, warnings);
    warn_of_unmet_needs(game.grid, warnings);
    for (const auto& [piece, price] : game.economy.costs) {
        for (const auto& amount : price) {
            const auto rules = game.traits.find(amount.first);
            if (rules != game.traits.end() && rules->second.seen_by == SeenBy::nobody) {
                warnings.push_back("pieces." + piece + " costs \"" + amount.first +
                                   "\", which nobody sees, so pages cannot tell who can pay");
            } else if (!game.economy.start.contains(amount.first) && !is_named_in_script(game, amount.first)) {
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
              << " and its script, rules.lua. To play it: trowel serve " << for_shell(arguments.file.string())
              << " --watch\n";
    return 0;
}

int check_game(const Arguments& arguments) {
    GameFolder folder = inspect_game(arguments.game, Starter::build);
    check_models(folder);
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
