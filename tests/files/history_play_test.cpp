#include "../core/support.hpp"
#include "recorded.hpp"

namespace trowel::test {
namespace {

/// Seeded play by three players in a small space, so that their work is entangled.
class HistoryPlay : public Recorded {
protected:
    void begin(std::uint64_t seed) {
        random = scenes::Random(seed);
        game.economy.payer = seed % 2 == 0 ? OwnerScope::team : OwnerScope::player;
        game.rules.storage = game.economy.payer;
        game.economy.start = {{"timber", 100'000}};
        game.parts.overlap = seed % 3 != 0;
        start();
        run(SetTeam{ann.player(), team_id("red")});
        run(SetTeam{bo.player(), team_id("red")});
    }

    Actor anybody() { return Actor::as(static_cast<PlayerId>(1 + random.below(3))); }

    ObjectId any_object() {
        std::vector<ObjectId> ids = world().piece_ids();
        std::ranges::copy(world().part_ids(), std::back_inserter(ids));
        return ids.empty() ? ObjectId::none : ids[random.index(ids.size())];
    }

    Command placing_near(ObjectId id, const Cell& step) {
        const Bounds near = world().stands(id) ? world().bounds(id) : Bounds{Vec3{4, 0, 4}, Vec3{4, 0, 4}};
        const PieceKind& kind = game.grid.palette[random.index(game.grid.palette.size())];
        if (kind.form.slot == SlotKind::free) {
            const Vec3 top{near.center().x, near.high.y, near.center().z};
            return PlacePieces{kind.name, {{.spot = trowel::Spot{top, Rotation::about(up, 15.0 * random.below(24))}}}};
        }
        Cell cell = world().lattice().cell_at(near.center()) + step;
        cell.y = std::max(cell.y, 0);
        PlacePieces command{kind.name, {{cell, random.below(4)}}};
        if (random.chance(0.3)) {
            command.placements.push_back({cell + Cell{0, 1, 0}, command.placements[0].turns});
        }
        return command;
    }

    Command any_command() {
        const ObjectId id = any_object();
        const Cell step{random.below(3) - 1, random.below(3) - 1, random.below(3) - 1};
        const auto verb = game.verbs[random.index(game.verbs.size())].name;
        const std::vector<Command> commands{
            Demolish{{id}},
            Demolish{{id, any_object()}},
            StorePieces{{id}},
            MovePiece{id, {random.below(6), 0, random.below(6)}},
            Translate{{id, any_object()}, Vec3(step) * 2.0},
            Undo(),
            Undo(),
            Redo(),
            Upgrade{id, random.chance(0.5) ? "stone" : "block"},
            Repair{id},
            Use{id},
            Act{verb, ObjectId::none, std::to_string(static_cast<std::uint64_t>(id))},
            Act{verb, ObjectId::none, std::to_string(static_cast<std::uint64_t>(id))},
            CommandBatch{{Demolish{{id}}, placing_near(id, Cell{0})}},
            PlaceParts{{Part{.solid = {.position = glm::round(random.vector(1, 8))}}}},
            SetProperties{{id}, {{"transparency", random.below(4) / 4.0}}},
            Group{{id, any_object()}},
            SaveBlueprint{"plan", {id}},
            SetTeam{anybody().player(), team_id(random.chance(0.5) ? "red" : "blue")},
            SetTrust{anybody().player(), random.chance(0.5)},
        };
        return random.chance(0.4) ? placing_near(id, step) : commands[random.index(commands.size())];
    }

    /// With failed saves and restarts, and if it is asked for with decay.
    void play(int steps, bool lets_time_pass, const std::function<void()>& after_each = {}) {
        for (int step = 0; step < steps; ++step) {
            asker = anybody();
            store->saves_left = random.chance(0.03) ? 0 : -1;
            run(any_command(), asker);
            store->saves_left = -1;
            asker = Actor::game();
            if (lets_time_pass && random.chance(0.03)) {
                now += std::chrono::seconds(1);
                room->step(std::size_t{20} * 60 * ticks_per_second);
            }
            if (random.chance(0.01)) {
                reopen();
            }
            if (after_each) {
                after_each();
            }
        }
    }

    [[nodiscard]] bool is_all_supported() const {
        return std::ranges::none_of(world().piece_ids(), [&](ObjectId id) { return world().support_of(id) == 0; });
    }

    scenes::Random random{0};
    Actor asker = Actor::game();
};

TEST_F(HistoryPlay, RollingEverybodyBackGivesTheStartingWorld) {
    for (int seed = 0; seed < cases(12); ++seed) {
        SCOPED_TRACE(seed);
        begin(static_cast<std::uint64_t>(seed));
        play(60, false);
        const std::string first = contents();
        const Timestamp since = now + std::chrono::milliseconds(1);
        play(400, seed % 4 == 1);
        const std::string last = contents();
        const RollbackReport report = roll_back({{.since = since}});
        EXPECT_EQ(report.skipped.size(), 0U);
        EXPECT_GT(report.restored, 10U);
        EXPECT_EQ(roll_back({{.since = since}}).entry, 0U);
        if (seed % 4 != 1) {
            ASSERT_EQ(contents(), first);
        }
        reopen();
        EXPECT_EQ(roll_back({.entry = report.entry}).skipped.size(), 0U);
        if (seed % 4 != 1) {
            ASSERT_EQ(contents(), last);
        }
    }
}

TEST_F(HistoryPlay, RollingOneBackSparesTheOthersAndCanBeTakenBack) {
    std::set<SkipReason> reasons;
    // In this one a piece is held up equally by two others, and the choice must be the same after the restart.
    std::set<int> seeds{49};
    for (int seed = 0; seed < cases(24); ++seed) {
        seeds.insert(seed);
    }
    for (const int seed : seeds) {
        SCOPED_TRACE(seed);
        begin(static_cast<std::uint64_t>(seed));
        const std::string first = contents();
        const Timestamp since = now + std::chrono::milliseconds(1);
        // Each object as ann last left it. A change that others have taken back again is no longer their work.
        std::map<ObjectId, std::optional<Object>> left_by_ann;
        on_changes = [&](const Changes& changes) {
            for (const ObjectId id : asker.player() == ann.player() ? changes.object_ids() : std::vector<ObjectId>()) {
                left_by_ann[id] = world().object(id);
            }
        };
        play(400, false);
        on_changes = {};
        const auto shut = [](std::optional<Object> object) {
            if (auto* piece = object ? std::get_if<Piece>(&*object) : nullptr) {
                piece->swing = 0;
            }
            return object;
        };
        std::map<ObjectId, std::optional<Object>> of_others;
        for (ObjectId id{1}; id < world().next_id(); id = IdRange{id}[1]) {
            if (!left_by_ann.contains(id) || shut(left_by_ann[id]) != shut(world().object(id))) {
                of_others[id] = world().object(id);
            }
        }
        const std::string before = contents();
        const RollbackReport foreseen = roll_back({.filter = {.player = ann.player()}, .dry = true});
        ASSERT_EQ(contents(), before);
        const RollbackReport report = roll_back(ann);
        EXPECT_EQ(foreseen.restored, report.restored);
        EXPECT_EQ(foreseen.skipped, report.skipped);
        for (const Edit& edit : foreseen.preview) {
            EXPECT_EQ(world().object(edit.id), edit.after);
        }
        for (const auto& [id, object] : of_others) {
            EXPECT_EQ(world().object(id), object) << static_cast<int>(id);
        }
        EXPECT_TRUE(is_all_supported());
        std::ranges::transform(report.skipped, std::inserter(reasons, reasons.end()), &Skipped::why);

        const std::string after = contents();
        reopen();
        const EntryNumber second = roll_back(ann).entry;
        ASSERT_EQ(contents(), after);
        ASSERT_EQ(second, 0U);
        const RollbackReport again = roll_back({.entry = report.entry});
        ASSERT_EQ(contents(), before);
        ASSERT_EQ(roll_back({.entry = report.entry}).entry, 0U);
        roll_back({.entry = again.entry});
        ASSERT_EQ(contents(), after);

        // If anything had been minted, it would be left over.
        roll_back({.entry = entries({.op = "rollback"}).front().entry});
        play(100, false);
        EXPECT_EQ(roll_back({{.since = since}}).skipped.size(), 0U);
        ASSERT_EQ(contents(), first);
    }
    EXPECT_EQ(reasons.size(), 4U);
}

TEST_F(HistoryPlay, TheWorldAtATimeIsAsItWasThen) {
    for (int seed = 0; seed < cases(4); ++seed) {
        begin(static_cast<std::uint64_t>(seed));
        std::map<Timestamp, std::string> exports;
        play(500, true, [&] {
            if (random.chance(0.02)) {
                roll_back(anybody());
            }
            if (random.chance(0.05)) {
                exports[now] = save_script(world(), game);
            }
        });
        for (const auto& [time, script] : exports) {
            World past = read_world_snapshot(path, time).world;
            past.set_up(game.setting());
            ASSERT_EQ(save_script(past, game), script) << seed;
        }
    }
}

TEST_F(HistoryPlay, UndoAfterARestartIsAsWithoutOne) {
    for (int seed = 0; seed < cases(8); ++seed) {
        SCOPED_TRACE(seed);
        begin(static_cast<std::uint64_t>(seed));
        Room unbroken(read_world(path), options(nullptr));
        // A step is dropped when it is refused twice running, and that count starts again at a restart.
        std::set<PlayerId> have_been_refused;
        int restarts = 0;
        for (int step = 0; step < 600; ++step) {
            const Actor actor = random.chance(0.8) ? ann : bo;
            const Command command = random.chance(0.2) ? Command(Undo()) : any_command();
            const bool reverses = std::holds_alternative<Undo>(command) || std::holds_alternative<Redo>(command);
            const Answer answer = run(command, actor);
            unbroken.submit(actor, command, [&](const Answer& given) { EXPECT_EQ(given.refusal, answer.refusal); });
            if (reverses && answer.refusal && answer.refusal->detail.find("skipped") == std::string::npos &&
                answer.refusal->reason == Reason::not_allowed) {
                have_been_refused.insert(actor.player());
            } else if (!answer.refusal && (reverses || std::holds_alternative<PlacePieces>(command))) {
                have_been_refused.erase(actor.player());
            }
            if (random.chance(0.02)) {
                room->step(std::size_t{60} * ticks_per_second);
                unbroken.step(std::size_t{60} * ticks_per_second);
            }
            if (have_been_refused.empty() && random.chance(0.15)) {
                reopen();
                ++restarts;
            }
            ASSERT_TRUE(world().contents() == unbroken.world().contents()) << step;
        }
        EXPECT_GT(restarts, 10);
    }
}

}  // namespace
}  // namespace trowel::test
