#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "server/server.hpp"

#include <trowel/store/world_file.hpp>
#include <trowel/world/transaction.hpp>

#include <iostream>

namespace trowel::app {
namespace {

void save_starter(WorldFile& file, World& world, const Writes& starter) {
    const Changes changes = commit(world, starter);
    std::optional<std::string> failure;
    file.save({&changes, 1}, [&](const auto& cause) { failure = cause; });
    if (failure) {
        throw std::runtime_error("cannot set the world up: " + *failure);
    }
}

}  // namespace

int serve(const Arguments& arguments) {
    // All that can fail without the world comes first, so that a mistake leaves no file behind.
    const GameFolder folder = load_game(arguments.game, Starter::build);
    Server server(arguments.host, arguments.port, {resource_folder() / "web", folder.path});

    const std::filesystem::path path = arguments.world ? *arguments.world : default_world_path(folder.path);
    WorldFile file(path);
    World world = file.load();
    if (file.is_new()) {
        save_starter(file, world, folder.starter);
    }

    const std::unique_ptr<Store> store = server.in_background(file);
    Room room(std::move(world), {.game = folder.game,
                                 .store = store.get(),
                                 .read_file = [](ByteView bytes) { return read_roblox(bytes); },
                                 .on_warning = print_warning});
    std::cout << "Holding " << path.string() << " (" << room.world().object_count() << " objects). Ctrl+C stops.\n"
              << "Build at " << server.url() << '\n'
              << std::flush;
    server.run(room);
    return 0;
}

}  // namespace trowel::app
