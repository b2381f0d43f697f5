#include "base/report.hpp"
#include "commands.hpp"
#include "exchange/exporting.hpp"
#include "files.hpp"
#include "games.hpp"
#include "log.hpp"
#include "real_time.hpp"

#include <trowel/store/world_file.hpp>

#include <iostream>
#include <set>

namespace trowel::app {

int export_file(const Arguments& arguments) {
    const auto check = [&](const std::optional<Refusal>& refusal) {
        if (refusal) {
            throw std::runtime_error("cannot export " + arguments.file.string() + ": " + refusal->detail);
        }
    };
    check(check_format(extension_of(arguments.file)));
    const Game game = load_game(arguments.game).game;
    const std::filesystem::path path = world_named_by(arguments);
    const std::optional<Timestamp> time = arguments.at ? parse_time(*arguments.at, real_time()) : std::nullopt;
    auto [world, saved_game] = time ? read_world_snapshot(path, *time) : read_world_snapshot(path);
    world.set_up(game.setting());
    const std::set<ObjectId> distinct(arguments.ids.begin(), arguments.ids.end());
    const std::vector<ObjectId> ids(distinct.begin(), distinct.end());
    const Result<std::unique_ptr<ExportStream>> file =
        export_of(world, ids.empty() ? std::nullopt : std::optional(ids), game, extension_of(arguments.file));
    check(file ? write_file(arguments.file, [&] { return (*file)->read(); }) : file.refusal());

    const std::size_t left_in_storage = extension_of(arguments.file) == script_extension ? 0 : world.stored_count();
    const std::size_t count = ids.empty() ? world.object_count() - left_in_storage : ids.size();
    std::cout << "Exported " << count_of(count, "object") << " to " << arguments.file.string() << ".\n" << std::flush;
    std::ranges::for_each((*file)->warnings, print_notice);
    if (saved_game && saved_game->name != game.name) {
        print_warning("the world was last saved in the game " + in_quotes(saved_game->name) + ", not " +
                      in_quotes(game.name) + "; to export it as it is there, name that game");
    } else if (!world.lost_pieces().empty()) {
        print_warning("the world has pieces that " + game.name + " lacks; if it was built in another game, name that");
    }
    return 0;
}

}  // namespace trowel::app
