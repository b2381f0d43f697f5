#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "server/server.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>

namespace trowel::app {
namespace {

/// Only this machine can connect, so every page is the world's owner.
constexpr const char* local_player = "builder";

/// Saves a command of the game's before anybody is let in.
void set_up(WorldFile& file, World& world, const Game& game, const Command& command) {
    const Result<Outcome> outcome = execute({game, true}, world, Actor::game(), command);
    std::optional<std::string> failure;
    if (outcome) {
        file.save({&outcome->changes, 1}, [&](const auto& cause) { failure = cause; });
    } else {
        failure = outcome.refusal().detail;
    }
    if (failure) {
        throw std::runtime_error("cannot set the world up: " + *failure);
    }
}

}  // namespace

int serve(const Arguments& arguments) {
    // All that can fail without the world comes first, so that a mistake leaves no file behind.
    const Game game = find_game(arguments.game);
    const PlaceParts starter_build = read_starter_build(arguments.game);
    Server server(arguments.host, arguments.port, resource_folder() / "web");

    const std::filesystem::path path = arguments.world ? *arguments.world : default_world_path(arguments.game);
    WorldFile file(path);
    World world = file.load();
    if (file.is_new()) {
        set_up(file, world, game, starter_build);
    }
    set_up(file, world, game, Join{{local_player, Role::owner}});

    const std::unique_ptr<Store> store = server.in_background(file);
    Room room(std::move(world), {game, store.get(), [](ByteView bytes) { return read_roblox(bytes); }});
    std::cout << "Holding " << path.string() << " (" << room.world().part_count() << " parts). Ctrl+C stops.\n"
              << "Build at " << server.url() << '\n'
              << std::flush;
    server.run(room, room.world().player_named(local_player));
    return 0;
}

}  // namespace trowel::app
