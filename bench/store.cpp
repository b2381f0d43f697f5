#include "base/existing.hpp"
#include "bot.hpp"
#include "report.hpp"
#include "row_table.hpp"
#include "saved_world.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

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

/// From a closed file to a room that takes commands.
template <class Kind>
void measure_opening(Report& report, const SavedWorld& saved, const std::string& what, int openings) {
    const std::filesystem::path peer = saved.path.parent_path() / "peer.db";
    {
        const World world = read_world(saved.path);
        RowTable<Kind>(peer).write(std::same_as<Kind, Part> ? world.part_ids() : world.piece_ids(),
                                   [&](ObjectId id) { return std::get<Kind>(existing(world.object(id))); });
    }
    Samples ours;
    Samples theirs;
    int wrong = 0;
    for (int round = 0; round < openings; ++round) {
        const auto room = ours.time([&] {
            return std::make_unique<Room>(WorldFile(saved.path).load(), RoomOptions{.game = scenes::grid_game()});
        });
        const std::size_t count = theirs.time([&] { return RowTable<Kind>(peer).read_every_value(); });
        wrong += room->world().object_count() == count ? 0 : 1;
    }
    report.add({"Open a world of " + what + ", median",
                "ms",
                {ours.median() / 1000, wrong, openings},
                "SQLite, only reading a row for each",
                {theirs.median() / 1000},
                0.83});
}

/// A member's edits all over a saved town, each timed until it is saved with its history.
class TownEditor {
public:
    explicit TownEditor(const SavedWorld& saved)
        : count_(saved.count), file_(saved.path), room_(file_.load(), {.game = roomy_game(), .store = &file_}) {
        room_.submit(Actor::game(), Join{{"mason", Role::owner}}, {});
    }

    void copy_move_and_demolish() {
        const ObjectId id{1 + count_ / 100 + random_.index(count_ - count_ / 100)};
        const Solid above = moved(existing(room_.world().solid(id)), up);
        const ObjectId copy = submit(PlaceParts{{Part{.solid = above}}});
        submit(Translate{{id}, up});
        submit(Demolish{{copy}});
    }

    [[nodiscard]] Figure at(double share) const { return {times_.percentile(share), checks_.wrong, checks_.checked}; }

private:
    static Game roomy_game() {
        Game game = scenes::grid_game();
        game.rules.max_objects = 20'000'000;
        return game;
    }

    ObjectId submit(const Command& command) {
        return times_.time([&] {
            ObjectId created = ObjectId::none;
            room_.submit(Actor::as(PlayerId{1}), command, [&](const Answer& answer) {
                checks_.count_checks_of({0, answer.refusal ? 1 : 0, 1});
                created = answer.created.first;
            });
            return created;
        });
    }

    std::size_t count_;
    WorldFile file_;
    Room room_;
    scenes::Random random_{10};
    Samples times_;
    Figure checks_;
};

}  // namespace

void measure_saving_and_opening(Report& report) {
    const Figure at_a_thousand = bytes_for_an_edit(SavedWorld(scenes::load(scenes::town(1000))));
    {
        const SavedWorld town(scenes::load(scenes::town(1'000'000)));
        report.add({"Written for one edit, at a million objects", "bytes", bytes_for_an_edit(town), "at a thousand",
                    at_a_thousand, 0.5});
        measure_opening<Part>(report, town, "a million parts", 5);
    }
    measure_opening<Piece>(report, SavedWorld(scenes::load({}, scenes::estate(1'000'000))), "a million pieces", 5);
}

void measure_world_of_ten_million(Report& report) {
    const SavedWorld small(scenes::load(scenes::town(1'000'000)), folder_on_disk());
    const SavedWorld large(scenes::load(scenes::town(10'000'000)), folder_on_disk());
    measure_opening<Part>(report, large, "ten million parts", 1);
    TownEditor in_small(small);
    TownEditor in_large(large);
    for (int round = 0; round < 1000; ++round) {
        in_small.copy_move_and_demolish();
        in_large.copy_move_and_demolish();
    }
    for (const auto& [name, share] : {std::pair("median", 0.5), std::pair("p99", 0.99)}) {
        report.add({std::string("An edit among ten million, until saved, ") + name, "µs", in_large.at(share),
                    "among a million", in_small.at(share), 0.5});
    }
}

}  // namespace trowel::bench
