#include "recorded.hpp"

namespace trowel::test {
namespace {

using Rollback = Recorded;

constexpr Cell one_east{1, 0, 0};
constexpr Cell one_up{0, 1, 0};

std::map<ObjectId, SkipReason> skips_of(const RollbackReport& report) {
    std::map<ObjectId, SkipReason> skips;
    for (const Skipped& each : report.skipped) {
        skips[each.id] = each.why;
    }
    return skips;
}

using Skips = std::map<ObjectId, SkipReason>;

TEST_F(Rollback, BringsThingsBackWithTheirIdsTraitsGroupsAndClaims) {
    const std::vector<ObjectId> blocks = row("block", {0, 0, 0}, one_east, 2, ann);
    const ObjectId flag = row("flag", {0, 0, 2}, one_east, 1, ann)[0];
    make(Group{blocks}, ann);
    make(SetGuest{world().area_marked_by(flag).value().id, cy.player()}, ann);
    act("deposit", blocks[0], ann);
    const std::string before = contents();
    make(Demolish{{blocks[0], blocks[1], flag}}, bo);
    // After a restart the group's id would be free, were it not remembered.
    reopen();
    const std::vector<ObjectId> others = row("block", {20, 0, 0}, one_east, 2, cy);
    make(Group{others}, cy);
    EXPECT_EQ(roll_back(bo).restored, 3U);
    EXPECT_EQ(world().with_groups({blocks[0]}), blocks);
    roll_back(cy);
    EXPECT_EQ(contents(), before);
}

TEST_F(Rollback, MovesBackJustTheShareOfWhatItRestores) {
    const std::vector<ObjectId> blocks = row("block", {0, 0, 0}, one_east, 5, ann);
    make(Undo(), ann);
    make(Redo(), ann);
    make(Translate{{blocks[1]}, {0, 0, 2}}, bo);
    const RollbackReport report = roll_back(ann);
    EXPECT_EQ(report.restored, 4U);
    EXPECT_EQ(skips_of(report), (Skips{{blocks[1], SkipReason::changed}}));
    EXPECT_EQ(timber(ann), 990);
    roll_back(bo);
    EXPECT_EQ(roll_back(ann).restored, 1U);
    EXPECT_EQ(timber(ann), 1000);
}

TEST_F(Rollback, TakesABalanceBelowZeroAndOnlyOnce) {
    act("mine", ObjectId::none, ann);
    make(SetTrait{{Holder::of(ann.player()), "timber"}, 2});
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(roll_back(ann).entry != 0, round == 0);
        EXPECT_EQ(timber(ann), -5);
    }
}

TEST_F(Rollback, LeavesWholeWhatWasPaidForAsAWhole) {
    act("hut", ObjectId{0}, ann);
    const std::vector<ObjectId> hut = world().piece_ids();
    make(Translate{{hut[0]}, {2, 0, 0}}, bo);
    EXPECT_EQ(roll_back(ann).skipped.size(), 2U);
    EXPECT_EQ(std::pair(world().piece_count(), timber(ann)), std::pair(std::size_t{2}, std::int64_t{975}));
}

TEST_F(Rollback, GivesBackWhatWasTakenFromAChestThatHasBeenFilledSince) {
    const ObjectId chest = row("block", {0, 0, 0}, one_east, 1, ann)[0];
    act("deposit", chest, ann);
    act("withdraw", chest, bo);
    act("deposit", chest, cy);
    roll_back(bo);
    EXPECT_EQ(std::pair(world().number({Holder::of(chest), "held"}), timber(bo)),
              std::pair(std::int64_t{14}, std::int64_t{1000}));
    EXPECT_EQ(skips_of(roll_back(ann)), (Skips{{chest, SkipReason::changed}}));
    EXPECT_EQ(world().number({Holder::of(chest), "held"}), 7);
}

TEST_F(Rollback, TakesAChestOutOfStorageWhateverItHoldsByNow) {
    const ObjectId chest = row("block", {0, 0, 0}, one_east, 1, bo)[0];
    act("deposit", chest, bo);
    make(StorePieces{{chest}}, ann);
    act("deposit", chest, cy);
    EXPECT_EQ(skips_of(roll_back(ann)), Skips());
    EXPECT_TRUE(world().stands(chest));
    EXPECT_EQ(world().number({Holder::of(chest), "held"}), 14);
}

TEST_F(Rollback, LeavesABalanceUnwrittenIfItWas) {
    const auto is_written = [&](const Actor& actor) {
        return !world().written_traits(Holder::of(actor.player())).empty();
    };
    // The second block's payments are the last to be taken back, since another has its place.
    row("block", {0, 0, 0}, one_east, 1, ann);
    make(Demolish{row("block", {5, 0, 0}, one_east, 1, ann)}, ann);
    const std::vector<ObjectId> others = row("block", {5, 0, 0}, one_east, 3, bo);
    roll_back(ann);
    EXPECT_FALSE(is_written(ann));

    make(CommandBatch{{Demolish{{others[1], others[2]}}, PlacePieces{"block", {{{9, 0, 0}}}}}}, cy);
    ASSERT_EQ(std::pair(timber(cy), is_written(cy)), std::pair(std::int64_t{1000}, true));
    const EntryNumber entry = roll_back(cy).entry;
    EXPECT_FALSE(is_written(cy));
    roll_back({.entry = entry});
    EXPECT_TRUE(is_written(cy));
}

TEST_F(Rollback, SaysWhyItLeavesEachThingAlone) {
    const ObjectId taken = row("block", {0, 0, 0}, one_east, 1, ann)[0];
    const std::vector<ObjectId> tower = row("block", {5, 0, 0}, one_up, 2, ann);
    make(Demolish{{taken, tower[1]}}, bo);
    const ObjectId pillar = row("block", {10, 0, 0}, one_east, 1, bo)[0];
    const ObjectId table = row("block", {15, 0, 0}, one_east, 1, bo)[0];
    row("stone", {0, 0, 0}, one_east, 1, cy);
    make(Demolish{{tower[0]}}, cy);
    row("block", {10, 1, 0}, one_east, 1, cy);
    make(PlacePieces{"crate", {{.spot = trowel::Spot{{31, 2, 1}}}}}, cy);
    const std::string before = contents();
    EXPECT_EQ(skips_of(roll_back(bo)), (Skips{{taken, SkipReason::occupied},
                                              {tower[1], SkipReason::unsupported},
                                              {pillar, SkipReason::holds_up},
                                              {table, SkipReason::holds_up}}));
    EXPECT_EQ(contents(), before);
}

TEST_F(Rollback, RefundsWhatWasMadeAndRemovedWhateverHasItsPlace) {
    make(Demolish{row("block", {0, 0, 0}, one_east, 1, ann)}, ann);
    row("stone", {0, 0, 0}, one_east, 1, bo);
    const RollbackReport report = roll_back(ann);
    EXPECT_EQ(std::tuple(report.restored, report.balances, report.skipped.size(), timber(ann)),
              std::tuple(0U, 1U, 0U, 1000));
    EXPECT_EQ(roll_back(ann).entry, 0U);
    for (int round = 0; round < 2; ++round) {
        roll_back({.entry = report.entry});
        EXPECT_EQ(timber(ann), 995);
    }
    roll_back(ann);
    EXPECT_EQ(timber(ann), 1000);
}

TEST_F(Rollback, PutsNoPartInsideOneThatHasMovedSince) {
    game.parts.overlap = false;
    reopen();
    const std::vector<ObjectId> parts = make(parts_in_rows(2));
    make(Translate{parts, {0, 0, 10}}, bo);
    make(Translate{{parts[1]}, {-2, 0, -10}}, ann);
    EXPECT_EQ(skips_of(roll_back(bo)), (Skips{{parts[0], SkipReason::occupied}, {parts[1], SkipReason::changed}}));
}

TEST_F(Rollback, LeavesANumberThatHasBeenSetOnAnObjectSince) {
    const TraitKey code{Holder::of(make(parts_in_rows(1))[0]), "code"};
    make(SetTrait{code, 9999}, Actor::game_for(bo.player()));
    make(SetTrait{code, 4321}, Actor::game_for(ann.player()));
    EXPECT_EQ(roll_back(bo).skipped.size(), 1U);
    EXPECT_EQ(world().number(code), 4321);
}

TEST_F(Rollback, RemovesABlueprintWhosePartIsOffTheGrain) {
    make(RestoreBlueprint{"ball", {.build = {Part{.solid = {.position = Vec3{1.0 / 3}}}}}},
         Actor::game_for(bo.player()));
    roll_back(bo);
    EXPECT_TRUE(world().blueprints().empty());
}

TEST_F(Rollback, HealsWhatWasHitInABoxAndNoMoreThanWasLost) {
    const std::vector<ObjectId> walls = row("block", {0, 0, 0}, {5, 0, 0}, 3, ann);
    for (const ObjectId id : {walls[0], walls[0], walls[0], walls[0], walls[1], walls[2]}) {
        act("hit", id, bo);
    }
    make(Repair{walls[1]}, ann);
    const RollbackReport report = roll_back({{.player = bo.player(), .box = Bounds{Vec3{0}, {20, 2, 2}}}});
    EXPECT_EQ(skips_of(report), (Skips{{walls[1], SkipReason::changed}}));
    for (const auto& [index, health] : {std::pair(0U, 100), std::pair(1U, 100), std::pair(2U, 70)}) {
        EXPECT_EQ(health_of(world(), walls[index]).value().value, health);
    }
}

TEST_F(Rollback, BringsBackWhatDecayedOnceItsClaimWasTaken) {
    const ObjectId flag = row("flag", {0, 0, 1}, one_east, 1, ann)[0];
    const std::vector<ObjectId> roofs = row("thatch", {0, 0, 0}, one_east, 2, ann);
    const std::string before = contents();
    make(Demolish{{flag}}, bo);
    const Timestamp since = now;
    room->step(std::size_t{61} * 60 * ticks_per_second);
    EXPECT_EQ(entries().front().op, "decay");
    EXPECT_EQ(entries().front().ids, roofs);
    EXPECT_EQ(roll_back({{.since = since}}).restored, 3U);
    EXPECT_EQ(contents(), before);
}

TEST_F(Rollback, IsForTheGameAndOwnersAndLeavesRolesAlone) {
    make(SetRole{bo.player(), Role::member}, ann);
    EXPECT_EQ(try_rollback({{.player = ann.player()}}, bo).refusal().reason, Reason::not_allowed);
    EXPECT_TRUE(try_rollback({{.since = Timestamp()}}, ann));
    EXPECT_EQ(world().players().at(bo.player()).role, Role::member);
    for (const RollbackRequest& wrong : {RollbackRequest(), RollbackRequest{.entry = 99},
                                         RollbackRequest{{.op = "rollback"}}, RollbackRequest{{.op = "place"}, 1}}) {
        EXPECT_EQ(try_rollback(wrong).refusal().reason, Reason::invalid);
    }
}

TEST_F(Rollback, GoesInStepsAndIsFinishedAfterAnyOfThemFails) {
    const std::string first = contents();
    const std::vector<ObjectId> parts = make(parts_in_rows(15'000), ann);
    make(Translate{parts, up}, ann);
    const std::string built = contents();
    std::vector<EntryNumber> rollbacks;
    for (Result<RollbackReport> report = Refusal(Reason::not_saved); !report;) {
        store->saves_left = 2;
        report = try_rollback({{.player = ann.player()}});
        rollbacks.push_back(entries().front().entry);
        reopen();
    }
    EXPECT_GT(rollbacks.size(), 1U);
    EXPECT_EQ(contents(), first);
    for (const EntryNumber entry : std::views::reverse(rollbacks)) {
        roll_back({.entry = entry});
    }
    EXPECT_TRUE(contents() == built);
}

TEST_F(Rollback, KeepsALargeBuildingStandingAtEachStep) {
    game.economy.start = {{"timber", 1'000'000}};
    start();
    PlacePieces building{"block", {}};
    for (int index = 0; index < 12'000; ++index) {
        building.placements.push_back({{index % 50, index / 2000, index / 50 % 40}});
    }
    const std::string first = contents();
    const std::vector<ObjectId> ids = make(building, ann);
    make(Translate{ids, {2, 0, 0}}, ann);
    make(Turn{ids, up, 180, {52, 0, 40}}, ann);
    make(Demolish{ids}, ann);
    const std::string last = contents();
    int steps = 0;
    on_changes = [&](const Changes&) {
        ++steps;
        EXPECT_TRUE(
            std::ranges::none_of(world().piece_ids(), [&](ObjectId id) { return world().support_of(id) == 0; }));
    };
    const RollbackReport report = roll_back(ann);
    EXPECT_GT(steps, 5);
    EXPECT_EQ(report.skipped.size(), 0U);
    EXPECT_EQ(contents(), first);
    EXPECT_EQ(entries().front().entry, report.entry);
    roll_back({.entry = report.entry});
    EXPECT_EQ(contents(), last);
}

TEST_F(Rollback, LetsOthersBuildMeanwhileAndSparesThat) {
    const std::vector<ObjectId> parts = make(parts_in_rows(20'000), ann);
    close();
    store = std::make_unique<FailingStore>(path);
    std::deque<std::function<void()>> background;
    RoomOptions threaded = options(store.get());
    threaded.run_in_background = [&](auto work, auto done) {
        background.insert(background.end(), {std::move(work), std::move(done)});
    };
    room = std::make_unique<Room>(store->file.load(), threaded);
    const auto finish = [&] {
        for (; !background.empty(); background.pop_front()) {
            background.front()();
        }
    };
    std::optional<Result<RollbackReport>> report;
    const auto keep_report = [&](Result<RollbackReport> given) { report = std::move(given); };
    room->roll_back(Actor::game(), {.filter = {.player = ann.player()}, .dry = true}, keep_report);
    finish();
    EXPECT_EQ(report.value()->restored, 20'000U);

    on_changes = [&](const Changes& changes) {
        if (changes.parts.size() > 1 && world().contains(parts.back())) {
            room->submit(bo, Translate{{parts.back()}, up}, {});
        }
    };
    room->roll_back(Actor::game(), {{.player = ann.player()}}, keep_report);
    EXPECT_FALSE(room->is_idle());
    finish();
    EXPECT_EQ(skips_of(*report.value()), (Skips{{parts.back(), SkipReason::changed}}));
    on_changes = {};
    room->roll_back(Actor::game(), {.entry = room->last_entry() - 1}, keep_report);
    finish();
    EXPECT_EQ(world().part_count(), 20'000U);
}

}  // namespace
}  // namespace trowel::test
