#include "games.hpp"

#include "base/text.hpp"
#include "files.hpp"
#include "local_room.hpp"
#include "log.hpp"
#include "models/model_checks.hpp"

#include <trowel/formats/game_file.hpp>
#include <trowel/lua/lua_hooks.hpp>

#include <set>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

bool is_game_file(const fs::path& path) {
    return folded(path.filename().string()) == "game.toml";
}

std::string text_of(const fs::path& path) {
    Result<std::string> text = read_file(path);
    if (!text) {
        throw std::runtime_error(path.string() + ": " + text.refusal().detail);
    }
    return std::move(*text);
}

std::string located(const fs::path& path, std::size_t line, const std::string& text) {
    return path.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " + text;
}

/// Whoever is sent the game is sent its script, so no link may lead out of the folder.
Result<std::string> read_script(const GameFolder& folder) {
    const std::optional<fs::path> file = file_within(folder.path, folder.game.script.path);
    return file ? read_file(*file) : Refusal(Reason::invalid, "the game's folder has no such script");
}

void load_script(GameFolder& folder) {
    GameScript& script = folder.game.script;
    if (script.path.empty()) {
        for (const Verb& verb : folder.game.verbs) {
            folder.mistakes.push_back(
                located(folder.files.front(), 0,
                        "the verb " + verb.name + " has no function; name a script in [rules], and write it there"));
        }
        return;
    }
    const fs::path file = folder.files.emplace_back(folder.path / script.path);
    Result<std::string> source = read_script(folder);
    if (!source) {
        folder.mistakes.push_back(located(file, 0, source.refusal().detail));
        return;
    }
    script.source = std::make_shared<const std::string>(std::move(*source));
    for (const Mistake& mistake : find_script_mistakes(folder.game)) {
        folder.mistakes.push_back(located(file, mistake.line, printable(mistake.text)));
    }
}

/// It runs with no prices and nothing kept off add-only land, but its claims are real.
void build_starter(GameFolder& folder) {
    const fs::path path = folder.path / "starter.jsonl";
    if (!fs::exists(path)) {
        return;
    }
    Game game = folder.game;
    game.economy.costs.clear();
    game.economy.add_only_pieces.clear();
    const ActivitySet activities(game, ActivitySet::Audience::script);
    LocalRoom room(World(), {.game = game, .hooks = hooks_for(game)}, activities);
    constexpr std::size_t most_mistakes = 100;
    for (const Mistake& failure : room.interpreter().play(text_of(path), most_mistakes).failures) {
        folder.mistakes.push_back(located(path, failure.line, failure.text));
    }
    folder.starter = room.world().contents();
}

}  // namespace

std::set<std::string> bundled_games() {
    std::set<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(resource_folder() / "games", ignored)) {
        names.insert(entry.path().filename().string());
    }
    return names;
}

fs::path game_file_in(const fs::path& folder) {
    fs::path file = folder / "game.toml";
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        file = is_game_file(entry.path()) && !fs::exists(file, ignored) ? entry.path() : file;
    }
    return file;
}

fs::path find_game_folder(const std::string& name) {
    const std::set<std::string> bundled = bundled_games();
    if (bundled.contains(name)) {
        return resource_folder() / "games" / name;
    }
    const fs::path path = is_game_file(name) ? fs::path(name).parent_path() : fs::path(name);
    if (std::error_code ignored; !name.empty() && fs::exists(game_file_in(path), ignored)) {
        return path.empty() ? "." : path;
    }
    std::string choices;
    for (const std::string& game : bundled) {
        choices += game + ", ";
    }
    throw std::runtime_error("no game is called \"" + name + "\"; name one of " + choices +
                             "or a folder with a game.toml" +
                             (name.ends_with(".world") ? ", and put --world before a world's file" : ""));
}

fs::path world_named_by(const Arguments& arguments) {
    return arguments.world ? *arguments.world : default_world_path(find_game_folder(arguments.game));
}

std::string last_address_of(const KeyStore& keys) {
    return keys.address().empty() ? "http://127.0.0.1:" + std::to_string(Arguments().port) + "/" : keys.address();
}

std::shared_ptr<const Hooks> hooks_for(const Game& game) {
    return game.script.path.empty() ? nullptr : make_lua_hooks({.on_log = print_notice});
}

GameFolder inspect_game(const std::string& name, Starter starter) {
    GameFolder folder{find_game_folder(name)};
    const fs::path file = game_file_in(folder.path);
    const std::string text = text_of(file);
    GameReading reading =
        read_game_file(text, [&](const std::string& model) { return find_model_flaw(folder.path, model); });
    folder.game = std::move(reading.game);
    for (const Mistake& mistake : reading.mistakes) {
        folder.mistakes.push_back(located(file, mistake.line, mistake.text));
    }
    folder.files.push_back(file);
    load_script(folder);
    if (folder.mistakes.empty()) {
        for (const Mistake& warning : find_game_file_warnings(text)) {
            folder.warnings.push_back(located(file, warning.line, warning.text));
        }
    }
    if (starter == Starter::build && folder.mistakes.empty()) {
        build_starter(folder);
    }
    return folder;
}

GameFolder load_game(const std::string& name, Starter starter) {
    GameFolder folder = inspect_game(name, starter);
    std::string report;
    for (const std::string& mistake : folder.mistakes) {
        report += "\n" + mistake;
    }
    if (!report.empty()) {
        throw std::runtime_error("the game has mistakes:" + report);
    }
    if (starter == Starter::build) {
        std::ranges::for_each(folder.warnings, print_warning);
    }
    return folder;
}

}  // namespace trowel::app
