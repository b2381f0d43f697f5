#include "commands.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace trowel::app {
namespace {

constexpr int usage_status = 2;
constexpr const char* game_help = "sandbox, island, claims, or a folder with a game.toml";

CLI::Option* add_world_options(CLI::App& command, Arguments& arguments, const std::string& without_world) {
    command.add_option("GAME", arguments.game, game_help)->capture_default_str();
    return command.add_option("--world", arguments.world, "The world's file, made if it is missing" + without_world)
        ->type_name("FILE")
        ->check([](const std::string& path) { return path.empty() ? "the world's file needs a name" : ""; });
}

int dispatch(int count, char** words) {
    Arguments arguments;
    CLI::App program("Trowel: place, drag and keep things in a shared world.", "trowel");
    program.set_version_flag("--version", "trowel " TROWEL_VERSION);
    program.require_subcommand(0, 1);

    CLI::App& serving = *program.add_subcommand("serve", "Hold a world, and serve the page on which to build in it");
    add_world_options(serving, arguments, "; by default one in your data folder");
    serving.add_option("--host", arguments.host, "A loopback address to listen on")->capture_default_str();
    serving.add_option("--port", arguments.port, "The port to listen on; 0 takes any that is free")
        ->check(CLI::Range(0, 65535).description(""))
        ->capture_default_str();

    CLI::App& running = *program.add_subcommand("run", "Answer JSON Lines from standard input on standard output");
    add_world_options(running, arguments, "; without it nothing is saved");

    CLI::App& importing = *program.add_subcommand("import", "Add the parts of a binary Roblox file to a world");
    importing.add_option("FILE", arguments.file, "A .rbxl or .rbxm file")->required();
    add_world_options(importing, arguments, "")->required();
    importing.add_flag("--keep-loose", arguments.keep_loose, "Leave unanchored parts unanchored");

    CLI::App& starting = *program.add_subcommand("new", "Write a small game to start from");
    starting.add_option("FOLDER", arguments.file, "Where to write its game.toml")->required();

    CLI::App& checking = *program.add_subcommand("check", "Report every mistake in a game, with its line");
    checking.add_option("GAME", arguments.game, game_help)->required();

    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : usage_status;
    }
    for (const auto& [command, perform] :
         {std::pair(&serving, &serve), std::pair(&running, &run), std::pair(&importing, &import_file),
          std::pair(&starting, &new_game), std::pair(&checking, &check_game)}) {
        if (command->parsed()) {
            return perform(arguments);
        }
    }
    std::cerr << program.help();
    return usage_status;
}

}  // namespace
}  // namespace trowel::app

int main(int count, char** words) {
    // A file size limit then fails the save, as a full disk does, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return trowel::app::dispatch(count, words);
    } catch (const std::exception& error) {
        std::cerr << "trowel: " << error.what() << '\n';
        return 1;
    }
}
