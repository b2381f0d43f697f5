#include "report.hpp"
#include "saved_world.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"
#include "store/sqlite.hpp"

#include <trowel/net/room.hpp>

#include <fstream>

// Opening a world file of a million objects, and saving one edit to it.
namespace trowel::bench {
namespace {

double bytes_written_so_far() {
    std::ifstream counters("/proc/self/io");
    for (std::string word; counters >> word && word != "wchar:";) {
    }
    double bytes = 0;
    counters >> bytes;
    return bytes;
}

/// Each edit moves one part. Folding the log into the file counts too.
Figure bytes_for_an_edit(const SavedWorld& saved) {
    constexpr int edits = 2000;
    scenes::Random random(8);
    Figure figure{.checked = edits};
    const double before = bytes_written_so_far();
    {
        WorldFile file(saved.path);
        Room room(file.load(), {.store = &file});
        for (int edit = 0; edit < edits; ++edit) {
            const Translate move{{ObjectId{1 + random.index(saved.count)}}, up};
            room.submit(Actor::game(), move, [&](const Answer& answer) { figure.wrong += answer.refusal ? 1 : 0; });
        }
    }
    figure.value = (bytes_written_so_far() - before) / edits;
    return figure;
}

/// SQLite alone hands over every value of every row, and nothing is made of them.
std::size_t read_every_value(const SavedWorld& saved, const std::string& table) {
    const sqlite::Database database(saved.path);
    const auto columns =
        sqlite::query_integer(database, ("SELECT count(*) FROM pragma_table_info('" + table + "')").c_str());
    std::size_t count = 0;
    for (sqlite::Statement rows(database, ("SELECT * FROM " + table).c_str()); rows.next_row(); ++count) {
        for (std::int64_t column = 0; column < columns; ++column) {
            static_cast<void>(rows.real());
        }
    }
    return count;
}

/// From a closed file to a room that takes commands.
void measure_opening(Report& report, const SavedWorld& saved, const std::string& table) {
    constexpr int openings = 5;
    Samples ours;
    Samples theirs;
    int wrong = 0;
    for (int round = 0; round < openings; ++round) {
        const auto room = ours.time([&] {
            return std::make_unique<Room>(WorldFile(saved.path).load(), RoomOptions{.game = scenes::grid_game()});
        });
        wrong += room->world().object_count() == theirs.time([&] { return read_every_value(saved, table); }) ? 0 : 1;
    }
    report.add({"Open a world of a million " + table + ", median",
                "ms",
                {ours.median() / 1000, wrong, openings},
                "SQLite, only reading it",
                {theirs.median() / 1000},
                0,
                2000});
}

}  // namespace

void measure_saving_and_opening(Report& report) {
    const Figure at_a_thousand = bytes_for_an_edit(SavedWorld(scenes::load(scenes::town(1000))));
    {
        const SavedWorld town(scenes::load(scenes::town(1'000'000)));
        report.add({"Written for one edit, at a million objects", "bytes", bytes_for_an_edit(town), "at a thousand",
                    at_a_thousand, 0.5});
        measure_opening(report, town, "parts");
    }
    measure_opening(report, SavedWorld(scenes::load({}, scenes::estate(1'000'000))), "pieces");
}

}  // namespace trowel::bench
