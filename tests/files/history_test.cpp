#include "history/block.hpp"
#include "recorded.hpp"
#include "store/sqlite.hpp"

namespace trowel::test {
namespace {

using namespace std::chrono_literals;
using WorldHistory = Recorded;

std::vector<std::string> ops_of(const std::vector<HistoryEntry>& entries) {
    std::vector<std::string> ops;
    std::ranges::transform(entries, std::back_inserter(ops), &HistoryEntry::op);
    return ops;
}

using Ops = std::vector<std::string>;

TEST(Times, AreReadAsPeopleWriteThem) {
    const Timestamp now = parse_time("2026-03-01T18:30:00.250Z", {}).value();
    EXPECT_EQ(now.time_since_epoch(), 1'772'389'800'250ms);
    for (const auto& [text, meant] :
         std::map<std::string, std::string>{{"2h", "2026-03-01T16:30:00.250Z"},
                                            {"1d12h30m", "2026-02-28T06:00:00.250Z"},
                                            {"1.5s", "2026-03-01T18:29:58.750Z"},
                                            {"2024-02-29", "2024-02-29T00:00:00.000Z"},
                                            {"2026-03-01 18:30", "2026-03-01T18:30:00.000Z"},
                                            {"2026-03-01T00:30:00,123456+01:00", "2026-02-28T23:30:00.123Z"},
                                            {"2026-03-01T18:30:00.001-0530", "2026-03-02T00:00:00.001Z"}}) {
        EXPECT_EQ(format_time(parse_time(text, now).value()), meant) << text;
    }
    for (const char* wrong : {"", "2", "h", "-2h", "2 h", "2x", "2026-02-30", "2026-03-01T24:00", "2026-03-01T1", "now",
                              "2026-03-01T18:30Zx", "2026-03-01T18:30+", "9999999999999d"}) {
        EXPECT_FALSE(parse_time(wrong, now)) << wrong;
    }
}

TEST_F(WorldHistory, HasEachCommandWithItsConsequencesAndNoneThatFailed) {
    const std::vector<ObjectId> tower = row("block", {0, 0, 0}, {0, 1, 0}, 3, ann);
    EXPECT_TRUE(run(PlacePieces{"block", {{}}}, bo).refusal);
    store->saves_left = 0;
    EXPECT_TRUE(run(Demolish{{tower[2]}}, cy).refusal);
    make(Demolish{{tower[0]}}, bo);
    reopen();
    const HistoryEntry latest = entries().front();
    EXPECT_EQ(std::tie(latest.entry, latest.time, latest.op, latest.ids), std::tuple(5U, now, "demolish", tower));
    EXPECT_EQ(latest.player, bo.player());
    EXPECT_EQ(ops_of(entries()), (Ops{"demolish", "place", "join", "join", "join"}));
    EXPECT_EQ(ask({.limit = 1, .max_edits = 9})->entries[0].edits.at(1).action, Action::collapse);
}

TEST_F(WorldHistory, FindsWhatAScanOfAllOfItFinds) {
    struct Made {
        HistoryEntry entry;
        Vec3 position;
    };
    std::vector<Made> made;
    scenes::Random random(3);
    // Long names fill enough blocks for several segments.
    const auto play = [&] {
        for (int step = 0; step < 500; ++step) {
            const Actor actor = step == 77 ? cy : Actor::as(static_cast<PlayerId>(1 + random.below(2)));
            Part part{.solid = {.position = random.vector(-3000, 3000)}, .name = std::to_string(random.between(0, 1))};
            part.name.resize(max_name_bytes, '.');
            part.solid.position.y = 9;
            const std::vector<ObjectId> ids = make(PlaceParts{{part}}, actor);
            made.push_back({{made.size() + 4, now, actor.player(), "place_part", "", 0, ids}, part.solid.position});
        }
        return std::nullopt;
    };
    while (made.size() < 8000) {
        room->run_task(play, {});
    }
    for (int round = 0; round < 40; ++round) {
        const Made& some = made[random.index(made.size())];
        HistoryFilter filter{.op = "place_part"};
        const PlayerId player = round < 5 ? cy.player() : some.entry.player;
        filter.player = random.chance(0.5) ? std::optional(player) : std::nullopt;
        filter.id = random.chance(0.2) ? some.entry.ids[0] : ObjectId::none;
        filter.box = random.chance(0.5) ? std::optional(Bounds{some.position, some.position}.grown(200)) : std::nullopt;
        filter.since = some.entry.time - 1s * random.below(2000);
        filter.until = some.entry.time + 1s * random.below(2000);
        std::vector<EntryNumber> expected;
        for (const auto& [entry, position] : std::views::reverse(made)) {
            if (entry.player == filter.player.value_or(entry.player) && entry.time >= filter.since &&
                entry.time <= filter.until && (filter.id == ObjectId::none || filter.id == entry.ids[0]) &&
                (!filter.box || filter.box->meets(bounds_of(Solid{.position = position})))) {
                expected.push_back(entry.entry);
            }
        }
        std::vector<EntryNumber> found;
        HistoryQuery query{.filter = filter, .limit = 300};
        do {
            const HistoryPage page = *ask(query);
            std::ranges::transform(page.entries, std::back_inserter(found), &HistoryEntry::entry);
            query.before = page.next;
        } while (query.before);
        EXPECT_EQ(found, expected);
    }
}

TEST_F(WorldHistory, ALineOfSightFindsWhatStoodOnIt) {
    const std::vector<ObjectId> blocks = row("block", {0, 0, 0}, {1, 0, 0}, 3, ann);
    make(Demolish{blocks}, bo);
    const HistoryPage page = *ask({.sight = RaySegment{{{3, 10, 1}}, 10}, .max_edits = 100});
    EXPECT_EQ(ops_of(page.entries), (Ops{"demolish", "place"}));
    EXPECT_EQ(std::pair(page.entries[0].edits.size(), page.entries[0].edits[0].id),
              std::pair(std::size_t{1}, blocks[1]));
    EXPECT_TRUE(ask({.sight = RaySegment{{{3, 10, 1}}, 7}})->entries.empty());
}

TEST_F(WorldHistory, MembersAreNotShownStorageOrTraits) {
    make(SetRole{bo.player(), Role::member});
    make(SetRole{cy.player(), Role::visitor});
    const ObjectId chest = row("block", {0, 0, 0}, {1, 0, 0}, 1, ann)[0];
    act("deposit", chest, ann);
    act("hit", chest, ann);
    make(StorePieces{{chest}}, ann);
    const ObjectId gift = make(GrantPiece{"stone"}, Actor::game_for(ann.player()))[0];
    EXPECT_EQ(ops_of(entries({.player = ann.player()}, bo)), (Ops{"store", "act", "place"}));
    EXPECT_EQ(entries({.player = ann.player()}, ann).size(), 5U);
    EXPECT_TRUE(entries({.id = gift}, bo).empty());
    EXPECT_FALSE(ask({.filter = {.op = "store"}, .max_edits = 9}, bo)->entries.at(0).edits.at(0).after);
    EXPECT_EQ(ask({}, cy).refusal().reason, Reason::not_allowed);
}

TEST_F(WorldHistory, DoorsDoNotFloodIt) {
    const ObjectId door = row("door", {0, 0, 0}, {1, 0, 0}, 1, ann)[0];
    const auto swing = [&] {
        for (int count = 0; count < 20'000; ++count) {
            room->submit(ann, Use{door}, {});
        }
        return std::nullopt;
    };
    room->run_task(swing, {});
    EXPECT_EQ(ops_of(entries({.id = door})), Ops{"place"});
    EXPECT_EQ(entries({.op = "use"}).size(), max_entries_per_page);
    close();
    EXPECT_LT(sqlite::query_integer(sqlite::Database(path), "SELECT sum(length(data)) FROM history"), 25'000);
}

TEST_F(WorldHistory, StaysWithinItsSizeAndReusesTheSpace) {
    game.history.keep_mib = 0.25;
    reopen();
    const Timestamp first = now;
    const std::vector<ObjectId> parts = make(parts_in_rows(1000), ann);
    std::vector<std::uintmax_t> sizes;
    for (int round = 0; round < 3; ++round) {
        for (int step = 0; step < 100; ++step) {
            make(Translate{parts, up}, ann);
        }
        reopen();
        sizes.push_back(fs::file_size(path));
    }
    EXPECT_LE(sizes[2], sizes[0] + sizes[0] / 20);
    EXPECT_GT(entries().size(), 20U);
    EXPECT_EQ(ask({})->complete_after + 1, entries().back().entry);
    EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world_snapshot(path, first); }), "goes back only to"));
    std::size_t undone = 0;
    const std::size_t kept = entries().size();
    game.history.keep_mib = 100;
    reopen();
    while (!run(Undo(), ann).refusal) {
        ++undone;
    }
    EXPECT_EQ(undone, kept);
}

TEST_F(WorldHistory, ForgetsWhatIsOldEvenWhileNobodyBuilds) {
    make(parts_in_rows(3000), ann);
    make(parts_in_rows(1), bo);
    now += 24h * 31;
    EXPECT_TRUE(entries().empty());
    const RollbackReport report = roll_back(ann);
    EXPECT_EQ(std::pair(report.restored, report.cut_off_at), std::pair(std::size_t{0}, std::optional(now - 24h * 30)));
    room->tick(0);
    room->tick(1);
    EXPECT_EQ(ask({})->complete_after, 5U);
    reopen();
    make(parts_in_rows(1), bo);
    EXPECT_EQ(entries().at(0).entry, 6U);
}

TEST_F(WorldHistory, AnotherGamePurgesNothingThatItsOwnWouldKeep) {
    game.history.keep_days = 90;
    reopen();
    make(parts_in_rows(3000), ann);
    now += 24h * 40;
    const Game own = std::exchange(game, Game{.name = "Sandbox"});
    for (int round = 0; round < 2; ++round) {
        reopen();
        make(parts_in_rows(1), bo);
    }
    EXPECT_EQ(ask({})->complete_after, 0U);
    game = own;
    game.history = {};
    reopen();
    make(parts_in_rows(1), bo);
    EXPECT_EQ(ask({})->complete_after, 4U);
}

TEST_F(WorldHistory, AGameOrAStoreMayKeepNone) {
    game.history.keep_days = 0;
    reopen();
    make(parts_in_rows(1), ann);
    make(Undo(), ann);
    EXPECT_EQ(ask({}).refusal().detail, "This world keeps no history");
    EXPECT_TRUE(mentions(failure_of([&] { std::ignore = read_world_snapshot(path, now); }), "has no history"));
    EXPECT_FALSE(Room(World()).history_time());
    room->set_rules(trading_keep(), nullptr, {});
    make(parts_in_rows(1), ann);
    // Whoever had followed it up to the last player's joining has missed something.
    EXPECT_EQ(std::pair(ask({})->complete_after, room->last_entry()), std::pair(EntryNumber{4}, EntryNumber{5}));
}

TEST_F(WorldHistory, DamageToItIsReportedAndStopsNoEdit) {
    make(parts_in_rows(3000), ann);
    make(parts_in_rows(1), ann);
    close();
    sqlite::Database(path).execute("UPDATE history SET data = substr(data, 1, 9) WHERE key > 0 AND length(data) > 9");
    reopen();
    EXPECT_EQ(ask({.limit = 9}).refusal().detail, "The world's history is damaged");
    make(parts_in_rows(1), bo);
    EXPECT_TRUE(run(Undo(), ann).refusal);
    EXPECT_GT(room->last_entry(), 5U);
    make(Undo(), bo);
}

}  // namespace
}  // namespace trowel::test
