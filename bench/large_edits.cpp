// One player moves 100,000 parts across their own land, takes that back, and makes it again. Each is timed until it is
// saved, with its history.

#include "base/existing.hpp"
#include "bot.hpp"
#include "report.hpp"
#include "row_table.hpp"
#include "saved_world.hpp"
#include "scenes/scenes.hpp"

#include <trowel/net/room.hpp>

namespace trowel::bench {
namespace {

constexpr std::size_t moved_count = 100'000;
constexpr Vec3 castle_site{0, 0, 20'000};
constexpr Vec3 castle_step{8, 0, 4};

Game game_for_castles() {
    Game game = scenes::grid_game();
    game.rules.max_objects = 2'000'000;
    game.economy = {.start = {{"timber", 1'000'000}}, .costs = {{"floor", {{"timber", 1}}}, {"wall", {{"timber", 2}}}}};
    return game;
}

/// Gives the player the castle's land, among a hundred other plots, and has them build it.
std::vector<ObjectId> build_castle(Room& room, PlayerId player) {
    room.submit(Actor::game(), SetArea{.area = {.position = castle_site, .half_size = {900, 900}, .owner = player}},
                {});
    for (int plot = 0; plot < 100; ++plot) {
        room.submit(Actor::game(), SetArea{.area = {.position = Vec3{plot % 10, 0, plot / 10} * 50.0, .radius = 20}},
                    {});
    }
    PlaceParts castle;
    for (const Solid& solid : scenes::castle(159)) {
        castle.parts.push_back({.solid = moved(solid, castle_site + 4.0 * up), .name = "Brick"});
    }
    castle.parts.resize(moved_count);
    std::vector<ObjectId> ids;
    room.submit(Actor::as(player), castle, [&](const Answer& answer) { ids = answer.created.ids(); });
    return ids;
}

std::vector<Vec3> positions_of(const World& world, std::span<const ObjectId> ids) {
    std::vector<Vec3> positions;
    for (const ObjectId id : ids) {
        positions.push_back(existing(world.solid(id)).position);
    }
    return positions;
}

}  // namespace

void measure_large_edits(Report& report) {
    constexpr int move_count = 9;
    const SavedWorld saved(scenes::load(scenes::town(900'000)), folder_on_disk());
    WorldFile file(saved.path);
    Room room(file.load(), {.game = game_for_castles(), .store = &file});
    room.submit(Actor::game(), Join{{"mason"}}, {});
    const PlayerId mason = room.world().player_named("mason");
    const std::vector<ObjectId> ids = build_castle(room, mason);
    const std::vector<Vec3> start = positions_of(room.world(), ids);
    RowTable<Part> rows(saved.path.parent_path() / "peer.db");

    const std::array<Command, 3> commands{Translate{ids, castle_step}, Undo(), Redo()};
    std::array<Samples, 3> ours;
    Samples theirs;
    int refused = 0;
    for (std::size_t turn = 0; turn < move_count * commands.size(); ++turn) {
        ours[turn % 3].time([&] {
            room.submit(Actor::as(mason), commands[turn % 3],
                        [&](const Answer& answer) { refused += answer.refusal ? 1 : 0; });
            return true;
        });
        if (turn % 3 == 0) {
            theirs.time([&] {
                rows.write(ids, [&](ObjectId id) { return existing(room.world().part(id)); });
                return true;
            });
        }
    }

    const std::vector<Vec3> end = positions_of(read_world(saved.path), ids);
    Figure checks{0, refused, moved_count};
    for (std::size_t index = 0; index < moved_count; ++index) {
        checks.wrong += glm::distance(end.at(index), start.at(index) + castle_step * double{move_count}) > 1e-6 ? 1 : 0;
    }
    const auto add = [&](const std::string& what, const Samples& times, double most) {
        checks.value = times.median() / 1000;
        report.add({what, "ms", checks, "SQLite, only writing a row for each", {theirs.median() / 1000}, 0, most});
    };
    add("Move 100000 parts among a million, until saved, median", ours[0], 120);
    add("Undo that", ours[1], 0);
    add("Redo it", ours[2], 0);
}

}  // namespace trowel::bench
