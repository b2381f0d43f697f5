#include "access/secrets.hpp"
#include "commands.hpp"
#include "games.hpp"
#include "local_room.hpp"
#include "log.hpp"
#include "real_time.hpp"
#include "server/addresses.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>

namespace trowel::app {

namespace {

/// Nobody has a page here, so this is the only way to see what a script says.
void print_message(const Tell& message, const World& world) {
    const bool is_to_all = message.player == PlayerId::none;
    print_notice("to " + (is_to_all ? "everybody" : in_quotes(world.players().at(message.player).name)) + ": " +
                 message.text);
}

std::string make_personal_link(const std::filesystem::path& world, const std::string& player) {
    KeyStore keys(world, sodium_secrets());
    return link_to(last_address_of(keys), keys.add({KeyKind::personal_link, player}));
}

}  // namespace

int run(const Arguments& arguments) {
    std::ios::sync_with_stdio(false);
    const Game game = load_game(arguments.game).game;
    const std::unique_ptr<WorldFile> file = arguments.world ? std::make_unique<WorldFile>(*arguments.world) : nullptr;
    LocalRoom room(file ? file->load() : World(),
                   {.game = game,
                    .hooks = hooks_for(game),
                    .store = file.get(),
                    .on_warning = print_warning,
                    .on_message = [&room](const Tell& message) { print_message(message, room.world()); },
                    .time = real_time},
                   ActivitySet(game, ActivitySet::Audience::script));
    if (arguments.world) {
        room.link_maker = std::bind_front(make_personal_link, *arguments.world);
    }
    bool has_failed = false;
    std::string line;
    for (std::size_t number = 1; std::cout && std::getline(std::cin, line); ++number) {
        if (is_blank_line(line)) {
            continue;
        }
        const LineAnswer answer =
            room.interpreter().run(line, {.permission = ScriptPermission::exports, .line_number = number});
        // A refusal is an answer like any other, but an exported script with one has not given its world.
        has_failed = has_failed || answer.error || (answer.refusal && room.interpreter().is_restoring());
        std::cout << answer.json << '\n' << std::flush;
    }
    if (const std::optional<std::string> fault = file ? file->check_file() : std::nullopt) {
        throw std::runtime_error(*fault);
    }
    if (!std::cout) {
        throw std::runtime_error("cannot write to standard output");
    }
    if (room.interpreter().is_restoring()) {
        throw std::runtime_error(R"(the script is cut off before its "end")");
    }
    return has_failed ? 1 : 0;
}

}  // namespace trowel::app
