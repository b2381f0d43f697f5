// What a history takes on disk, and how soon it answers.

#include "history/log_writer.hpp"
#include "real_builds.hpp"
#include "report.hpp"
#include "row_log.hpp"
#include "saved_world.hpp"
#include "scenes/random.hpp"
#include "store/history_table.hpp"

#include <trowel/net/room.hpp>

namespace trowel::bench {
namespace {

constexpr std::uint32_t history_players = 200;
constexpr const char* row_log_name = "a row each, as CoreProtect";

World world_of_players() {
    World world;
    for (std::uint32_t id = 1; id <= history_players; ++id) {
        commit(world, {.players = {{PlayerId{id}, Player{"player " + std::to_string(id), Role::owner}}}});
    }
    return world;
}

Game game_with_prices() {
    Game game = scenes::grid_game();
    game.economy.start = {{"timber", 10'000'000}};
    game.economy.costs = {{"floor", {{"timber", 10}}}, {"wall", {{"timber", 15}}}};
    game.economy.refund = 0.5;
    return game;
}

using Submit = std::function<std::vector<ObjectId>(PlayerId, const Command&)>;

/// Plays in a new world, and counts the pages that its history then takes.
void report_size(Report& report, const std::string& what, double most, const std::function<void(const Submit&)>& play) {
    const SavedWorld saved(world_of_players());
    RowLog peer(saved.path.parent_path() / "peer");
    Timestamp now = system_time();
    scenes::Random random(2);
    Figure ours;
    double changes = 0;
    {
        WorldFile file(saved.path);
        const auto log_for_peer = [&](const Event& event) {
            const Object& object = event.edit.after ? *event.edit.after : event.edit.before.value();
            const auto* part = std::get_if<Part>(&object);
            peer.add(now.time_since_epoch().count() / 1000, event.player,
                     part != nullptr ? Cell(part->solid.position) : std::get<Piece>(object).placement.cell,
                     static_cast<int>(event.kind));
            ++changes;
        };
        Room room(file.load(),
                  {.game = game_with_prices(), .store = &file, .on_event = log_for_peer, .time = [&] { return now; }});
        const Submit submit = [&](PlayerId player, const Command& command) {
            now += std::chrono::milliseconds(random.below(500));
            IdRange created;
            room.submit(Actor::as(player), command, [&](const Answer& answer) {
                created = answer.created;
                ours.wrong += answer.refusal ? 1 : 0;
                ++ours.checked;
            });
            return created.ids();
        };
        room.run_task([&] { return play(submit), std::nullopt; }, {});
    }
    const sqlite::Database database(saved.path);
    const auto free_bytes = [&] {
        return sqlite::query_integer(database,
                                     "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size");
    };
    const std::int64_t before = free_bytes();
    database.execute("DROP TABLE history");
    ours.value = static_cast<double>(free_bytes() - before) / changes;
    report.add(
        {"History for each object changed, " + what, "bytes", ours, row_log_name, {peer.bytes() / changes}, 0, most});
}

/// Each player has a plot, on which they place, move, paint and demolish.
void play_singly(const Submit& submit, bool uses_pieces) {
    scenes::Random random(1);
    std::vector<std::vector<ObjectId>> built(history_players);
    for (int step = 0; step < 200'000; ++step) {
        const int index = random.below(history_players);
        const auto player = static_cast<PlayerId>(index + 1);
        std::vector<ObjectId>& own = built[static_cast<std::size_t>(index)];
        const Cell cell = Cell{index % 15, 0, index / 15} * 40 + Cell{step / 200 % 30, step % 200, step / 6000};
        if (own.empty() || random.chance(0.6)) {
            const Part part{{random.shape(), Vec3(cell) * 4.0 + glm::round(random.vector(1, 4)) / 2.0,
                             glm::round(random.vector(1, 4)), random.axis_aligned_rotation()},
                            static_cast<Material>(random.below(6)),
                            Color::from_rgb(0x102030U * static_cast<std::uint32_t>(random.below(12)))};
            const PlacePieces piece{random.chance(0.5) ? "floor" : "wall", {{cell, 0}}};
            std::ranges::copy(submit(player, uses_pieces ? Command(piece) : PlaceParts{{part}}),
                              std::back_inserter(own));
            continue;
        }
        std::swap(own[random.index(own.size())], own.back());
        const int choice = random.below(3);
        if (choice == 0) {
            submit(player, Demolish{{own.back()}});
            own.pop_back();
        } else if (uses_pieces) {
            submit(player, MovePiece{own.back(), cell});
        } else {
            submit(player, choice == 1 ? Command(Translate{{own.back()}, random.axis()})
                                       : SetProperties{{own.back()}, {{"reflectance", random.below(10) / 10.0}}});
        }
    }
}

void paste_move_and_demolish(const Submit& submit, const Build& build) {
    const std::vector<ObjectId> ids = submit(PlayerId{1}, PlaceBuild{build});
    submit(PlayerId{1}, Translate{ids, {8, 0, 4}});
    submit(PlayerId{1}, Demolish{ids});
}

constexpr std::uint64_t queried_objects = 1'000'000;

Cell cell_of_object(std::uint64_t id) {
    return Cell{id % 1000, 1, id / 1000} * 4;
}

/// Writes the history alone, since ten million commands would take many minutes. Each moves any one of a million parts.
void write_ten_million_moves(const SavedWorld& saved, RowLog& peer) {
    const sqlite::Database database(saved.path);
    HistoryTable table(database);
    LogWriter writer;
    scenes::Random random(4);
    const Timestamp start = system_time() - std::chrono::hours(24 * 29);
    database.execute("BEGIN");
    for (EntryNumber entry = 1; entry <= 10'000'000;) {
        Commit commit;
        HistoryCommit history{.now = start, .grid = std::make_shared<Grid>()};
        for (std::size_t index = 0; index < 1000; ++index, ++entry) {
            const std::uint64_t id = 1 + random.index(queried_objects);
            const auto player = static_cast<PlayerId>(1 + random.index(history_players));
            const Timestamp time = start + std::chrono::milliseconds(200 * entry);
            const Part part{.solid = {.position = Vec3(cell_of_object(id))}};
            commit.changes.push_back({.parts = {{ObjectId{id}, part, Part{.solid = moved(part.solid, up)}}}});
            history.records.push_back(
                {{entry, time, 0, player, "translate"}, index, {}, counts_of(commit.changes.back())});
            peer.add(time.time_since_epoch().count() / 1000, player, cell_of_object(id), 1);
        }
        commit.history = std::make_shared<HistoryCommit>(std::move(history));
        writer.write(table, commit);
    }
    database.execute("COMMIT");
}

}  // namespace

void measure_history_size(Report& report) {
    report_size(report, "parts singly", 45, [](const Submit& submit) { play_singly(submit, false); });
    report_size(report, "priced pieces singly", 45, [](const Submit& submit) { play_singly(submit, true); });
    report_size(report, "100,000 priced pieces at once", 12, [](const Submit& submit) {
        const std::vector<Piece> pieces = scenes::estate(100'000);
        paste_move_and_demolish(submit, {pieces.begin(), pieces.end()});
    });
    report_size(report, "a town of 100,000 parts at once", 12, [](const Submit& submit) {
        Build town;
        std::ranges::transform(scenes::town(100'000), std::back_inserter(town),
                               [](const Solid& solid) { return Part{solid}; });
        paste_move_and_demolish(submit, town);
    });
    const Result<Import> castle =
        read_roblox(scenes::read_bytes(scenes::shared_folder() / "roblox/builds/eagles-castle.rbxl"));
    if (!castle) {
        Report::skip("History of the real castle", no_real_builds);
        return;
    }
    report_size(report, "the real castle at once", 12, [&](const Submit& submit) {
        paste_move_and_demolish(submit, {castle->parts.begin(), castle->parts.end()});
    });
}

void measure_history_queries(Report& report) {
    const SavedWorld saved(world_of_players());
    RowLog peer(saved.path.parent_path() / "peer");
    write_ten_million_moves(saved, peer);
    Samples openings;
    const auto file = openings.time([&] { return std::make_unique<WorldFile>(saved.path); });
    Room room(file->load(), {.store = file.get()});
    const auto measure = [&](const std::string& whose, const auto& question_for) {
        Samples ours;
        Samples theirs;
        Figure figure;
        for (std::uint64_t id = 10'000; id <= queried_objects; id += 10'000) {
            const auto [filter, condition] = question_for(id);
            std::size_t found = 0;
            ours.time([&, wanted = filter] {
                room.read_history(Actor::game(), {wanted},
                                  [&](Result<HistoryPage> page) { found = page->entries.size(); });
                return 0;
            });
            figure.wrong += found == theirs.time([&, where = condition] { return peer.count_latest(where); }) ? 0 : 1;
            ++figure.checked;
        }
        figure.value = ours.percentile(0.99) / 1000;
        report.add({"The latest page of " + whose + " among 10 million changes, p99",
                    "ms",
                    figure,
                    row_log_name,
                    {theirs.percentile(0.99) / 1000},
                    0,
                    20});
    };
    const auto where_is = [](std::uint64_t id) {
        return "world = 1 AND x = " + std::to_string(cell_of_object(id).x) +
               " AND z = " + std::to_string(cell_of_object(id).z);
    };
    measure("an object", [&](std::uint64_t id) { return std::pair(HistoryFilter{.id = ObjectId{id}}, where_is(id)); });
    measure("a player", [](std::uint64_t id) {
        return std::pair(HistoryFilter{static_cast<PlayerId>(id / 10'000)}, "user = " + std::to_string(id / 10'000));
    });
    report.add({"Open a world whose history has those changes", "ms", {openings.median() / 1000}});
}

}  // namespace trowel::bench
