// The commands `history` and `rollback`. Each runs the operation of that name, and puts its answer into words.

#include "access/secrets.hpp"
#include "base/report.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "games.hpp"
#include "log.hpp"
#include "server/remote_run.hpp"

#include <trowel/net/room.hpp>
#include <trowel/script/interpreter.hpp>
#include <trowel/store/detail/history_file.hpp>

#include <nlohmann/json.hpp>

#include <iomanip>
#include <iostream>

namespace trowel::app {
namespace {

using HistoryJson = nlohmann::ordered_json;

constexpr std::size_t most_ids_printed = 8;

std::string line_for(const char* op, const Arguments& arguments) {
    const HistoryArguments& given = arguments.history;
    HistoryJson line{{"op", op}, {"dry", given.dry}};
    const auto add = [&](const char* name, const auto& value) {
        if (value) {
            line[name] = *value;
        }
    };
    add("player", arguments.player);
    add("id", given.id);
    add("low", given.low.empty() ? nullptr : &given.low);
    add("high", given.high.empty() ? nullptr : &given.high);
    add("since", given.since);
    add("until", given.until);
    add("of_op", given.op);
    add("before", given.before);
    add("limit", given.limit);
    add("entry", given.entry);
    return line.dump(-1, ' ', false, HistoryJson::error_handler_t::replace);
}

/// Prints the answer if JSON was asked for, and throws if it is a refusal.
HistoryJson checked_answer(const std::string& text, const Arguments& arguments) {
    HistoryJson answer = HistoryJson::parse(text);
    if (arguments.history.prints_json) {
        std::cout << answer.dump() << '\n';
    }
    if (answer["ok"] != true) {
        throw std::runtime_error(printable(answer.value("detail", answer.value("error", ""))));
    }
    return answer;
}

/// The world's own game: the one that was named, or else a bundled one of the name that the world was last saved in.
/// Nothing if that is another game.
std::optional<Game> game_of_world(const Arguments& arguments, const std::optional<GameRecord>& saved) {
    const bool may_guess = !arguments.names_game && saved;
    for (const std::string& name : may_guess ? bundled_games() : std::set{arguments.game}) {
        if (Game game = load_game(name).game; !saved || game.name == saved->name) {
            return game;
        }
    }
    return std::nullopt;
}

/// Without the game, a free piece counts as a box of one cell.
Game game_for_queries(const Arguments& arguments, const std::optional<GameRecord>& saved) {
    Game game;
    if (const std::optional<Game> own =
            arguments.history.low.empty() ? std::nullopt : game_of_world(arguments, saved)) {
        game.grid = own->grid;
    } else if (saved) {
        game.grid.lattice = {
            .cell_size = saved->grid_spacing.x, .level_height = saved->grid_spacing.y, .origin = saved->grid_origin};
    }
    // What the file still has is listed, whatever the game keeps.
    game.history.keep_days = 100'000;
    return game;
}

std::string describe_ids(const HistoryJson& ids) {
    std::string text;
    for (std::size_t index = 0; index < std::min(ids.size(), most_ids_printed); ++index) {
        text += (index > 0 ? ", " : "") + ids[index].dump();
    }
    return ids.size() > most_ids_printed ? text + " and " + with_commas(ids.size() - most_ids_printed) + " more" : text;
}

void print_entries(const HistoryJson& entries) {
    std::vector<std::array<std::string, 5>> rows{{"entry", "time", "player", "op", "ids"}};
    for (const HistoryJson& entry : entries) {
        const std::string verb = entry.contains("verb") ? " " + entry["verb"].get<std::string>() : "";
        rows.push_back({entry["entry"].dump(), entry["time"],
                        entry["player"].is_null() ? "(the game)" : printable(entry["player"].get<std::string>()),
                        entry["op"].get<std::string>() + printable(verb), describe_ids(entry["ids"])});
    }
    std::array<std::size_t, 4> widths{};
    for (const auto& row : rows) {
        std::ranges::transform(widths, row, widths.begin(),
                               [](std::size_t width, const std::string& cell) { return std::max(width, cell.size()); });
    }
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            std::cout << std::left << std::setw(static_cast<int>(widths[column] + 2)) << row[column];
        }
        std::cout << row.back() << '\n';
    }
}

/// With a key that lasts only as long as the request. Whoever can write the world's file can make one anyway.
std::string answer_of_server(const std::string& address, KeyStore& keys, const std::string& line) {
    const std::string key = keys.add({KeyKind::backend});
    try {
        std::string answer = answers_to(address, key, line, 1);
        keys.revoke_backend(key);
        return answer;
    } catch (const std::runtime_error& failure) {
        keys.revoke_backend(key);
        throw std::runtime_error(std::string("another process has the world open, and asking it failed: ") +
                                 failure.what());
    }
}

std::string answer_of_file(const std::filesystem::path& path, const Game& game, const std::string& line, bool is_dry) {
    if (is_dry) {
        // With a background, a room tries the rollback on a copy that it reads from the file, which is only read.
        HistoryFile file(path);
        const auto at_once = [](const auto& work, const auto& done) {
            work();
            done();
        };
        Room room(std::move(file.players().world),
                  {.game = game, .hooks = hooks_for(game), .store = &file, .run_in_background = at_once});
        return Interpreter(room).run(line).json;
    }
    WorldFile file(path);
    Room room(file.load(), {.game = game, .hooks = hooks_for(game), .store = &file, .on_warning = print_warning});
    return Interpreter(room).run(line).json;
}

std::string_view words_for_skip(std::string_view why) {
    const std::map<std::string_view, std::string_view> words{{"changed", "changed since"},
                                                             {"occupied", "its place is taken"},
                                                             {"unsupported", "nothing would hold it up"},
                                                             {"holds-up", "it holds up later work"},
                                                             {"world-full", "the world is full"}};
    return words.contains(why) ? words.at(why) : why;
}

void print_report(const HistoryJson& report, bool is_dry) {
    std::cout << (is_dry ? "It would restore " : "Restored ")
              << count_of(report["restored"].get<std::size_t>(), "object");
    if (const auto balances = report["balances"].get<std::size_t>(); balances > 0) {
        std::cout << (is_dry ? ", and move back " : ", and moved back ") << count_of(balances, "balance");
    }
    std::cout << (report["entry"].is_null()
                      ? ".\n"
                      : ". To take that back, roll back --entry " + report["entry"].dump() + ".\n");
    std::map<std::string, HistoryJson> by_reason;
    for (const HistoryJson& skipped : report["skipped"]) {
        const bool has_id = !skipped["id"].is_null();
        by_reason[std::string(words_for_skip(skipped["why"].get<std::string>())) + (has_id ? "): " : "): entry ")]
            .push_back(skipped[has_id ? "id" : "entry"]);
    }
    for (const auto& [reason, ids] : by_reason) {
        std::cout << "Left alone (" << reason << describe_ids(ids) << '\n';
    }
    std::cout << std::flush;
    std::ranges::for_each(report.value("warnings", std::vector<std::string>()), print_warning);
}

}  // namespace

int list_history(const Arguments& arguments) {
    HistoryFile file(world_named_by(arguments));
    auto& [players, saved_game] = file.players();
    Room room(std::move(players), {.game = game_for_queries(arguments, saved_game), .store = &file});
    const HistoryJson page = checked_answer(Interpreter(room).run(line_for("history", arguments)).json, arguments);
    if (arguments.history.prints_json) {
        return 0;
    }
    if (page["entries"].empty()) {
        std::cout << "No entries.\n";
    } else {
        print_entries(page["entries"]);
    }
    if (!page["next"].is_null()) {
        std::cout << "For older entries, add --before " << page["next"] << ".\n";
    }
    return 0;
}

int roll_back(const Arguments& arguments) {
    const std::filesystem::path path = world_named_by(arguments);
    const std::optional<GameRecord> saved = HistoryFile(path).players().game;
    const std::string line = line_for("rollback", arguments);
    std::optional<std::string> answer;
    if (KeyStore keys(path, sodium_secrets()); const std::optional<std::string> address = keys.holder_address()) {
        if (address->empty()) {
            throw std::runtime_error("another process has the world open, and does not serve it");
        }
        answer = answer_of_server(*address, keys, line);
    }
    // Another game's rules would judge what fits wrongly, and could purge the history.
    const std::optional<Game> game = answer ? std::nullopt : game_of_world(arguments, saved);
    if (!answer && !game) {
        throw std::runtime_error("the world was last saved in the game " +
                                 in_quotes(saved.value_or(GameRecord()).name) + "; name that game after rollback");
    }
    const HistoryJson report = checked_answer(
        game ? answer_of_file(path, *game, line, arguments.history.dry) : answer.value_or(""), arguments);
    if (!arguments.history.prints_json) {
        print_report(report, arguments.history.dry);
    }
    return 0;
}

}  // namespace trowel::app
