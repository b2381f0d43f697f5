#include "commands.hpp"
#include "server/addresses.hpp"
#include "system/system.hpp"
#include "worlds/catalogs.hpp"

#include <trowel/history/time.hpp>

#include <CLI/CLI.hpp>

#include <iostream>

namespace trowel::app {
namespace {

constexpr int usage_status = 2;
constexpr const char* game_help = "sandbox, island, claims, fort, or a folder with a game.toml";

CLI::Option* add_world_options(CLI::App& command, Arguments& arguments, const std::string& more_help) {
    command.add_option("GAME", arguments.game, game_help)->capture_default_str()->check([](const std::string& game) {
        return is_database_url(game) ? "a database's URL goes after --worlds" : "";
    });
    return command.add_option("--world", arguments.world, "The world's file" + more_help)
        ->type_name("FILE")
        ->check([](const std::string& path) {
            if (is_database_url(path)) {
                return "it takes a file; a database is for --worlds, which serve, key, backup and restore take";
            }
            return path.empty() ? "the world's file needs a name" : "";
        });
}

CLI::Option* add_worlds_option(CLI::App& command, Arguments& arguments, const std::string& help) {
    return command.add_option("--worlds", arguments.worlds, help + ": a folder, or a postgresql:// URL")
        ->type_name("PLACE");
}

CLI::Option* add_world_name_option(CLI::App& command, Arguments& arguments) {
    return command.add_option("--name", arguments.world_name, "The world's name among --worlds")
        ->type_name("NAME")
        ->check([](const std::string& name) {
            return is_world_name(name) ? "" : std::string("a world's name must be ") + world_name_rule;
        });
}

/// Empty if it has none.
std::string flaw_of_url(const std::string& url) {
    try {
        static_cast<void>(checked_url(url));
        return "";
    } catch (const std::runtime_error& flaw) {
        return flaw.what();
    }
}

void add_time_option(CLI::App& command, const char* flag, std::optional<std::string>& time, const std::string& help) {
    command.add_option(flag, time, help + ": an age such as 2h, or ISO 8601")
        ->type_name("TIME")
        ->check([](const std::string& text) {
            return parse_time(text, {}) ? "" : "a time is like 2026-03-01T18:30:00Z, or an age like 90s, 2h or 7d";
        });
}

void add_host_options(CLI::App& command, Arguments& arguments) {
    CLI::Option* worlds =
        add_worlds_option(command, arguments, "Hold many worlds instead")->excludes("--world", "--watch");
    const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
        return command.add_option(flag, value, help)->option_text(type)->needs(worlds)->group("With --worlds");
    };
    HostOptions& options = arguments.hosting;
    add("--max-player-worlds", options.max_player_worlds, "COUNT",
        "How many worlds players may start in all; by default none")
        ->check(CLI::Range(0, 1'000'000'000));
    add("--max-open-worlds", options.max_open_worlds, "COUNT", "The most worlds to hold at once; by default 1000")
        ->check(CLI::Range(1, 1'000'000));
    add("--max-memory-mib", options.max_memory_mib, "MIB", "The most memory to use; by default 3/4 of what there is")
        ->check(CLI::Range(64, 1 << 30));
    add("--idle-seconds", options.idle_seconds, "SECONDS",
        "How long a world that is not used stays open; by default 60")
        ->check(CLI::Range(0, 1'000'000'000));
    add("--advertise", options.advertised_url, "URL",
        "Where the fleet reaches this process; by default where it listens")
        ->check([](const std::string& url) {
            const std::optional<WebAddress> address = parse_web_address(url);
            const bool is_plain = address && !address->is_secure && address->path.size() <= 1;
            return is_plain ? "" : "it must be an address such as http://10.0.0.5:8080/";
        });
}

CLI::App& add_serve(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("serve", "Hold a world, and serve the page on which to build in it");
    add_world_options(command, arguments, ", made if it is missing; by default one in your data folder");
    command.add_option("--host", arguments.host, "The address to listen on; 0.0.0.0 opens the room to the network")
        ->capture_default_str();
    command.add_option("--port", arguments.port, "The port to listen on; 0 takes any that is free")
        ->check(CLI::Range(0, 65535).description(""))
        ->capture_default_str();
    command.add_option("--url", arguments.url, "The address that players use, if a proxy or a name leads to the room")
        ->type_name("URL")
        ->check(flaw_of_url);
    command.add_flag("--public", arguments.is_public, "Let anybody in without a link, as a visitor");
    command.add_option("--page", arguments.page, "Serve the page in this folder, in place of the bundled one")
        ->type_name("FOLDER")
        ->check([](const std::string& folder) { return CLI::ExistingFile(folder + "/index.html"); });
    command.add_flag("--watch", arguments.watches,
                     "Take up changes to the game file and its script, while players stay");
    add_host_options(command, arguments);
    return command;
}

CLI::App& add_link(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("link", "Print a new owner's link, and end the old one");
    add_world_options(command, arguments, "; by default the one in your data folder");
    CLI::Option* invite = command.add_flag("--invite", arguments.invite, "Renew the members' invite link instead");
    command.add_option("--player", arguments.player, "Renew the link that signs in as this player instead")
        ->type_name("NAME")
        ->check([](const std::string& name) { return name.empty() ? "the name is empty" : ""; })
        ->excludes(invite);
    command.add_flag("--sign-out", arguments.sign_out, "Also sign out every browser of the link's player")
        ->excludes(invite);
    command.add_option("--url", arguments.url, "The room's address; by default as it was last served")
        ->type_name("URL")
        ->check(flaw_of_url);
    return command;
}

CLI::App& add_key(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("key", "Print a new key for a game's backend, or revoke one");
    add_world_options(command, arguments, ", made if it is missing; by default the one in your data folder");
    add_worlds_option(command, arguments, "A key for all of these worlds instead")->excludes("--world");
    CLI::Option* one =
        command.add_option("--revoke", arguments.revoked_key, "Revoke this key instead")->type_name("KEY");
    command.add_flag("--revoke-all", arguments.revokes_all, "Revoke every key instead")->excludes(one);
    command.parse_complete_callback(
        [&] { arguments.names_game = command.count("GAME") > 0 || arguments.world == std::nullopt; });
    return command;
}

CLI::App& add_backup(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("backup", "Copy a world, even while it is being served");
    command.add_option("FILE", arguments.file, "The copy to make")->required();
    CLI::Option* world = add_world_options(command, arguments, "; by default the one in your data folder");
    CLI::Option* worlds = add_worlds_option(command, arguments, "Copy one of many instead")->excludes(world);
    worlds->needs(add_world_name_option(command, arguments)->needs(worlds));
    return command;
}

CLI::App& add_restore(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("restore", "Add a world's file or a backup to many worlds");
    command.add_option("FILE", arguments.file, "The world to add, which stays as it is")->required();
    add_worlds_option(command, arguments, "Where to add it")->required();
    add_world_name_option(command, arguments)->required();
    return command;
}

/// CLI11 quotes the words that it did not expect, and one of those may be a database's URL.
std::string describe_usage_error(const CLI::App* program, const CLI::Error& error) {
    const std::string message = CLI::FailureMessage::simple(program, error);
    const std::size_t url = std::min(message.find("postgres://"), message.find("postgresql://"));
    const bool is_quoted = url != std::string::npos && message.find_first_of("@=", url) != std::string::npos;
    return is_quoted ? message.substr(0, url) + "postgresql://…\n" : message;
}

CLI::App& add_run(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("run", "Answer JSON Lines from standard input on standard output");
    CLI::Option* world = add_world_options(command, arguments, ", made if it is missing; without it nothing is saved");
    command.add_option("--url", arguments.url, "Send the lines to the world that is served at this address instead")
        ->type_name("URL")
        ->check(flaw_of_url)
        ->excludes(world);
    command.add_option("--key", arguments.key, "The key for --url, which trowel key prints")
        ->type_name("KEY")
        ->envname("TROWEL_KEY");
    return command;
}

void add_from_option(CLI::App& command, Arguments& arguments) {
    command.add_option("--from", arguments.from, "Where in a Roblox place the parts are, such as Lighting, or all")
        ->type_name("NAME")
        ->capture_default_str();
}

CLI::App& add_import(CLI::App& program, Arguments& arguments) {
    CLI::App& command =
        *program.add_subcommand("import", "Add a Roblox file's parts to a world, or play a script in it");
    command.add_option("FILE", arguments.file, "A .rbxm, .rbxl, .rbxmx, .rbxlx or .jsonl file")->required();
    add_world_options(command, arguments, ", made if it is missing")->required();
    command.add_flag("--keep-loose", arguments.keep_loose, "Leave a Roblox file's unanchored parts unanchored");
    add_from_option(command, arguments);
    return command;
}

CLI::App& add_export(CLI::App& program, Arguments& arguments) {
    CLI::App& command =
        *program.add_subcommand("export", "Write a world as a Roblox file or a script, even while it is being served");
    command.add_option("FILE", arguments.file, "The .rbxm, .rbxl, .rbxmx, .rbxlx or .jsonl file to write")->required();
    add_world_options(command, arguments, "; by default the one in your data folder");
    command.add_option("--ids", arguments.ids, "Only these objects")
        ->type_name("1,2,3")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_time_option(command, "--at", arguments.at, "The world as it was at this time");
    return command;
}

CLI::App& add_history_command(CLI::App& program, Arguments& arguments, const char* name, const char* description) {
    CLI::App& command = *program.add_subcommand(name, description);
    HistoryArguments& history = arguments.history;
    add_world_options(command, arguments, "; by default the one in your data folder");
    command.add_option("--player", arguments.player, "Only what this player did")->type_name("NAME");
    command.add_option("--id", history.id, "Only this object or area")->type_name("ID");
    const auto add_corner = [&](const char* flag, std::vector<double>& corner, const char* help) {
        return command.add_option(flag, corner, help)->option_text("X,Y,Z")->delimiter(',')->expected(3);
    };
    CLI::Option* low = add_corner("--low", history.low, "Only what is in the box from this corner");
    low->needs(add_corner("--high", history.high, "The box's opposite corner")->needs(low));
    add_time_option(command, "--since", history.since, "Only from this time on");
    add_time_option(command, "--until", history.until, "Only up to this time");
    command.add_option("--op", history.op, "Only this operation, such as demolish")->type_name("OP");
    command.add_flag("--json", history.prints_json, "Print the operation's answer, as trowel run does");
    command.parse_complete_callback([&] { arguments.names_game = command.count("GAME") > 0; });
    return command;
}

CLI::App& add_history(CLI::App& program, Arguments& arguments) {
    CLI::App& command = add_history_command(program, arguments, "history",
                                            "List who did what in a world, even while it is being served");
    command.add_option("--limit", arguments.history.limit, "The most entries to list; by default 50")
        ->type_name("COUNT");
    command.add_option("--before", arguments.history.before, "Only entries before this one")->type_name("ENTRY");
    return command;
}

CLI::App& add_rollback(CLI::App& program, Arguments& arguments) {
    CLI::App& command =
        add_history_command(program, arguments, "rollback", "Take back what was done, even while it is being served");
    command.add_option("--entry", arguments.history.entry, "This one entry, which may be a rollback")
        ->type_name("ENTRY");
    command.add_flag("--dry", arguments.history.dry, "Only say what it would do");
    return command;
}

CLI::App& add_kit_command(CLI::App& program, Arguments& arguments) {
    CLI::App& command = *program.add_subcommand("kit", "Make a game from a folder of glTF models, or add them to one");
    command.add_option("MODELS", arguments.file, "A folder of .glb and .gltf files, or one such file")->required();
    command.add_option("--game", arguments.game, "The game's folder, made if it is missing")
        ->type_name("FOLDER")
        ->check([](const std::string& path) { return path.empty() ? "the game's folder needs a name" : ""; })
        ->required();
    return command;
}

int dispatch(int count, char** words) {
    Arguments arguments;
    CLI::App program("Trowel: place, drag and keep things in a shared world.", "trowel");
    program.set_version_flag("--version", "trowel " TROWEL_VERSION);
    program.require_subcommand(0, 1);
    program.failure_message(describe_usage_error);

    CLI::App& serving = add_serve(program, arguments);
    CLI::App& linking = add_link(program, arguments);
    CLI::App& backing_up = add_backup(program, arguments);
    CLI::App& restoring = add_restore(program, arguments);

    CLI::App& keying = add_key(program, arguments);
    CLI::App& running = add_run(program, arguments);

    CLI::App& importing = add_import(program, arguments);
    CLI::App& exporting = add_export(program, arguments);

    CLI::App& listing = add_history(program, arguments);
    CLI::App& rolling_back = add_rollback(program, arguments);
    CLI::App& describing =
        *program.add_subcommand("info", "Describe a world, a model or a Roblox file, and change nothing");
    describing.add_option("FILE", arguments.file, "The file to describe")->required();
    add_from_option(describing, arguments);

    CLI::App& starting = *program.add_subcommand("new", "Write a small game to start from");
    starting.add_option("FOLDER", arguments.file, "Where to write its game.toml and its script")->required();

    CLI::App& adding_kit = add_kit_command(program, arguments);
    CLI::App& checking = *program.add_subcommand("check", "Report every mistake in a game, with its line");
    checking.add_option("GAME", arguments.game, game_help)->required();

    try {
        words = program.ensure_utf8(words);
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : usage_status;
    }
    std::for_each(words + 1, words + count, check_argument);
    for (const auto& [command, perform] :
         {std::pair(&serving, arguments.worlds ? &serve_many : &serve), std::pair(&linking, &print_link),
          std::pair(&backing_up, arguments.worlds ? &back_up_named_world : &back_up_world),
          std::pair(&restoring, &restore_world),
          std::pair(&keying, arguments.worlds ? &manage_host_keys : &manage_keys),
          std::pair(&running, arguments.url ? &run_remotely : &run), std::pair(&importing, &import_file),
          std::pair(&exporting, &export_file), std::pair(&describing, &describe_file), std::pair(&starting, &new_game),
          std::pair(&adding_kit, &add_kit), std::pair(&checking, &check_game), std::pair(&listing, &list_history),
          std::pair(&rolling_back, &roll_back)}) {
        if (command->parsed()) {
            const int status = perform(arguments);
            if (command != &serving && !std::cout.flush()) {
                throw std::runtime_error("cannot write to standard output");
            }
            return status;
        }
    }
    std::cerr << program.help();
    return usage_status;
}

}  // namespace
}  // namespace trowel::app

int main(int count, char** words) {
    trowel::app::prepare_process();
    try {
        return trowel::app::dispatch(count, words);
    } catch (const std::exception& error) {
        std::cerr << "trowel: " << error.what() << '\n';
        return 1;
    }
}
