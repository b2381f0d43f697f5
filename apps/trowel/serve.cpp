#include "base/report.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"
#include "server/server.hpp"
#include "system/system.hpp"
#include "worlds/catalogs.hpp"
#include "worlds/host.hpp"

#include <trowel/store/world_file.hpp>

#include <format>
#include <iostream>

namespace trowel::app {
namespace {

/// Only a hash is kept, so an old link cannot be shown again. Once an owner has used one, no more go into a log.
std::string describe_way_in(KeyStore& keys, const Addresses& addresses, const std::filesystem::path& world) {
    if (keys.has_signed_in_owner()) {
        const std::string program = program_path().string();
        return "Build at " + addresses.own() + "\nFor a new owner's link, run: " + for_shell(program) +
               " link --world " + for_shell(world.string()) + "\n";
    }
    const std::string secret = keys.add({KeyKind::personal_link, keys.first_owner()});
    return "Build at " + link_to(addresses.for_others(), secret) +
           "\nThat is the owner's link: keep it to yourself. Invite others from the page.\n";
}

std::string describe_world(const std::filesystem::path& path, const World& world, bool is_new) {
    const std::size_t count = world.object_count();
    const char* advice = world.lost_pieces().empty() ? "" : "If it was built in another game, name that after serve.\n";
    return (is_new ? "Made a new world, " : "Holding ") + path.string() + " (" + std::to_string(count) +
           (count == 1 ? " object" : " objects") + "). Ctrl+C stops.\n" + advice;
}

std::string describe_reach(const Addresses& addresses, bool is_public) {
    std::string lines = addresses.own() != addresses.direct() ? "It listens at " + addresses.direct() + "\n" : "";
    for (const std::string& address : addresses.on_network()) {
        lines += "Others on the network can use " + address + (is_public ? "\n" : " with a link.\n");
    }
    if (!addresses.on_network().empty() && !addresses.for_others().starts_with("https:")) {
        lines += "It is not encrypted. On a network that you do not trust, put TLS in front: see docs/hosting.md.\n";
    }
    return is_public ? lines + "Anybody may come in as a visitor.\n" : lines;
}

}  // namespace

int serve(const Arguments& arguments) {
    // All that can fail without the world comes first, so that a mistake leaves no file behind.
    const GameFolder folder = load_game(arguments.game, Starter::build);
    Server server({arguments.host,
                   arguments.port,
                   arguments.url,
                   arguments.is_public,
                   {page_folder(arguments.page), folder.path},
                   arguments.watches ? std::optional(GameWatcher(arguments.game, folder)) : std::nullopt});

    const std::filesystem::path path = world_named_by(arguments);
    std::error_code is_missing;
    const bool is_new = std::filesystem::file_size(path, is_missing) == 0 || is_missing;
    WorldFile file(path, folder.starter);
    KeyStore keys(path, sodium_secrets());
    Room room(file.load(), server.room_options(folder.game, file));

    keys.set_address(server.addresses().for_others(), server.addresses().direct());
    const std::string way_in = describe_way_in(keys, server.addresses(), path);
    std::cout << describe_world(path, room.world(), is_new) << describe_reach(server.addresses(), arguments.is_public)
              << way_in << std::flush;
    server.run(room, keys, path);
    const std::optional<std::string> fault = file.check_file();
    print_notice("stopped; " + fault.value_or("all that was answered is saved"));
    return fault ? 1 : 0;
}

int serve_many(const Arguments& arguments) {
    prepare_for_many_worlds();
    const GameFolder folder = load_game(arguments.game, Starter::build);
    Host host(arguments, folder);
    const HostOptions& options = host.options();
    const std::string place = arguments.worlds.value_or("");
    const bool is_fleet = is_database_url(place);
    std::cout << std::format("Holding the worlds in {}, up to {} at once and in {} MiB. Ctrl+C stops.\n",
                             is_fleet ? "the database" : place, options.max_open_worlds,
                             options.max_memory_mib.value_or(0))
              << (is_fleet ? "The fleet reaches this process at " + options.advertised_url.value_or("") + "\n" : "")
              << describe_reach(host.addresses(), arguments.is_public) << "The lobby is at " << host.addresses().own()
              << '\n'
              << (options.max_player_worlds > 0
                      ? std::format("Players may start {} in all.\n", count_of(options.max_player_worlds, "world"))
                      : "To make a world, get a key from trowel key --worlds, and PUT /worlds/NAME.\n")
              << std::flush;
    host.run();
    print_notice("stopped; all that was answered is saved");
    return 0;
}

}  // namespace trowel::app
