#include "access/secrets.hpp"
#include "base/report.hpp"
#include "commands.hpp"
#include "log.hpp"
#include "worlds/catalogs.hpp"

#include <iostream>

// The commands that take --worlds, and work whether or not those are being served.
namespace trowel::app {
namespace {

/// A slip in a folder's name would otherwise make a folder.
std::unique_ptr<WorldCatalog> existing_catalog(const std::string& place) {
    if (std::error_code ignored; !is_database_url(place) && !std::filesystem::is_directory(place, ignored)) {
        throw std::runtime_error("--worlds names no folder that exists, and no URL that starts with postgresql://");
    }
    return open_catalog(place);
}

}  // namespace

int manage_host_keys(const Arguments& arguments) {
    const std::string place = arguments.worlds.value_or("");
    const SecretScheme scheme = sodium_secrets();
    if (!arguments.revoked_key && !arguments.revokes_all) {
        std::error_code ignored;
        const bool is_new = !is_database_url(place) && !std::filesystem::exists(place, ignored);
        const std::string secret = scheme.new_secret();
        open_catalog(place)->add_key(scheme.hash_of(secret));
        if (is_new) {
            print_notice("made the folder " + place);
        }
        std::cout << secret << '\n';
        return 0;
    }
    const auto hash = arguments.revoked_key ? std::optional(scheme.hash_of(*arguments.revoked_key)) : std::nullopt;
    const std::size_t count = existing_catalog(place)->remove_keys(hash);
    if (hash && count == 0) {
        throw std::runtime_error("these worlds have no such key");
    }
    std::cout << "Revoked " << count_of(count, "key") << ".\n";
    return 0;
}

int back_up_named_world(const Arguments& arguments) {
    const std::unique_ptr<WorldCatalog> catalog = existing_catalog(arguments.worlds.value_or(""));
    const ScratchFile copy(catalog->scratch());
    if (!catalog->copy(arguments.world_name, copy)) {
        throw std::runtime_error("there is no world called " + arguments.world_name);
    }
    back_up(copy.path(), arguments.file);
    std::cout << "Copied " << arguments.world_name << " to " << arguments.file.string() << ".\n";
    return 0;
}

int restore_world(const Arguments& arguments) {
    const std::unique_ptr<WorldCatalog> catalog = open_catalog(arguments.worlds.value_or(""));
    NewWorld world(*catalog);
    try {
        back_up(arguments.file, world.path());
    } catch (const WorldFileError& failure) {
        const std::string message = failure.what();
        const std::string copy = world.path().string();
        throw std::runtime_error("cannot restore " + arguments.file.string() +
                                 message.substr(message.find(copy) + copy.size()));
    }
    if (!world.add({arguments.world_name})) {
        throw std::runtime_error("there is a world called " + arguments.world_name +
                                 " already, and restoring replaces nothing");
    }
    std::cout << "Copied " << arguments.file.string() << " to " << arguments.world_name << ".\n";
    return 0;
}

}  // namespace trowel::app
