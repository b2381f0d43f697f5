#include "access/player_names.hpp"
#include "access/secrets.hpp"
#include "base/report.hpp"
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

/// As the world spells it.
std::string player_like(const std::string& name, const KeyStore& keys) {
    const std::map<std::string, bool> players = keys.players();
    const auto is_alike = [&](const auto& entry) { return likeness_of(entry.first) == likeness_of(name); };
    const auto found = players.contains(name) ? players.find(name) : std::ranges::find_if(players, is_alike);
    if (found == players.end()) {
        throw std::runtime_error("this world has no player called " + in_quotes(name));
    }
    if (found->second) {
        throw std::runtime_error(in_quotes(found->first) + " has been removed; an owner can let them back in");
    }
    return found->first;
}

std::string purpose_of(const AccessKey& key) {
    if (key.kind == KeyKind::invite_link) {
        return "invites members";
    }
    return key.player.empty() ? "makes the world's owner" : "signs in as " + in_quotes(key.player);
}

}  // namespace

int print_link(const Arguments& arguments) {
    KeyStore keys(world_named_by(arguments), sodium_secrets());
    keys.check_world();
    const std::string address = arguments.url ? checked_url(*arguments.url) : last_address_of(keys);
    const std::string player = arguments.player ? player_like(*arguments.player, keys) : keys.first_owner();
    const AccessKey key =
        arguments.invite ? AccessKey{KeyKind::invite_link} : AccessKey{KeyKind::personal_link, player};
    const std::string secret = keys.renew(key);
    print_notice("this link " + purpose_of(key) + ", in place of any that did before");
    if (arguments.sign_out) {
        keys.sign_out(key.player);
    }
    std::cout << link_to(address, secret) << '\n';
    return 0;
}

int manage_keys(const Arguments& arguments) {
    const std::filesystem::path world = world_named_by(arguments);
    const bool revokes = arguments.revoked_key || arguments.revokes_all;
    // So that a backend can be given its key before the world is first served.
    if (std::error_code ignored; !revokes && !std::filesystem::exists(world, ignored)) {
        // Without a game's name, the default game's starter could end up in another game's world.
        const WorldFile made(world,
                             arguments.names_game ? load_game(arguments.game, Starter::build).starter : Writes());
    }
    KeyStore keys(world, sodium_secrets());
    if (!revokes) {
        std::cout << keys.add({KeyKind::backend}) << '\n';
    } else if (arguments.revokes_all) {
        std::cout << "Revoked " << count_of(keys.revoke_backends(), "key") << ".\n";
    } else if (keys.revoke_backend(arguments.revoked_key.value_or(""))) {
        std::cout << "Revoked 1 key.\n";
    } else {
        throw std::runtime_error("this world has no such key");
    }
    return 0;
}

int back_up_world(const Arguments& arguments) {
    const std::filesystem::path world = world_named_by(arguments);
    back_up(world, arguments.file);
    std::cout << "Copied " << world.string() << " to " << arguments.file.string() << ".\n";
    return 0;
}

}  // namespace trowel::app
