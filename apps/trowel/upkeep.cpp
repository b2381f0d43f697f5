#include "access/keyring.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"
#include "server/addresses.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>

// The commands that work beside a running room.
namespace trowel::app {
namespace {

std::filesystem::path world_named_by(const Arguments& arguments) {
    return arguments.world ? *arguments.world : default_world_path(find_game_folder(arguments.game));
}

std::string address_for_link(const Arguments& arguments, const Keyring& keyring) {
    if (arguments.url) {
        return checked_url(*arguments.url);
    }
    return keyring.address().empty() ? "http://127.0.0.1:" + std::to_string(Arguments().port) + "/" : keyring.address();
}

}  // namespace

int print_link(const Arguments& arguments) {
    Keyring keyring(world_named_by(arguments));
    const std::string address = address_for_link(arguments, keyring);
    if (arguments.player && !keyring.has_player(*arguments.player)) {
        throw std::runtime_error("this world has no player called " + in_quotes(*arguments.player));
    }
    const Key key = arguments.invite ? Key{KeyKind::invite_link}
                                     : Key{KeyKind::personal_link, arguments.player.value_or(keyring.first_owner())};
    const std::string secret = keyring.renew(key);
    if (arguments.sign_out) {
        keyring.sign_out(key.player);
    }
    std::cout << link_to(address, secret) << '\n';
    return 0;
}

int back_up_world(const Arguments& arguments) {
    const std::filesystem::path world = world_named_by(arguments);
    back_up(world, arguments.file);
    std::cout << "Copied " << world.string() << " to " << arguments.file.string() << ".\n";
    return 0;
}

}  // namespace trowel::app
