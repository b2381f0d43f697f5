#include "any_edit.hpp"
#include "network.hpp"
#include "rules/plan.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/history.hpp>

#include <set>

namespace trowel::test {
namespace {

class Undoing : public Yard {
protected:
    std::optional<Refusal> foresee(const Actor& actor, const Command& command) {
        if (!std::holds_alternative<CommandBatch>(command)) {
            return histories[actor.player()].find_refusal(rules, world, actor.player(), command);
        }
        const Result<Plan> plan = rehearse(rules, world, actor, command, world.next_id());
        return plan ? std::nullopt : std::optional(plan.refusal());
    }

    std::string_view act(const Actor& actor, const Command& command) {
        History& history = histories[actor.player()];
        const Writes before = world.contents();
        const std::optional<Refusal> foreseen = foresee(actor, command);
        const Result<Outcome> outcome = history.execute(rules, world, actor.player(), command);
        if (outcome) {
            EXPECT_FALSE(foreseen);
            created = outcome->created.first;
            return "ok";
        }
        EXPECT_TRUE(foreseen && foreseen->reason == outcome.refusal().reason);
        EXPECT_TRUE(world.contents() == before);
        return name_of(outcome.refusal().reason);
    }

    ObjectId put(const Actor& actor, const Command& command) {
        EXPECT_EQ(act(actor, command), "ok");
        return created;
    }

    std::map<PlayerId, History> histories;
    Actor ann = join("ann", Role::owner);
    Actor bo = join("bo");
};

/// A demolished chest's coins go to whoever demolishes it.
class SpillingHooks final : public Hooks {
public:
    std::optional<Refusal> on_remove(const Context& context, Transaction& transaction) const override {
        const std::int64_t coins = context.world.number({Holder::of(context.edit.id), "coins"});
        EXPECT_TRUE(transaction.add_to_trait({Holder::of(context.player), "coins"}, coins));
        return std::nullopt;
    }
};

class UndoingInARoom : public Network {
protected:
    UndoingInARoom() : Network(yard()) { settle({&page, &other_tab}); }

    PlayerId ann = join("ann");
    Page page{room, ann};
    Page other_tab{room, ann};
};

}  // namespace

TEST_F(Undoing, AnySequenceIsUndoneToTheSameWorldAndRedoneToTheSameEnd) {
    std::set<std::size_t> kinds_done;
    for (int seed = 0; seed < cases(12); ++seed) {
        SCOPED_TRACE(seed);
        Random random(static_cast<std::uint64_t>(seed));
        histories.clear();
        std::vector<Writes> worlds{world.contents()};
        for (int edit = 0; edit < 150; ++edit) {
            const Command command = any_edit(world, random);
            if (act(ann, command) == "ok" && world.contents() != worlds.back()) {
                worlds.push_back(world.contents());
                kinds_done.insert(command.index());
            }
        }
        const auto go = [&](const Command& step, const Writes& expected) {
            EXPECT_EQ(act(ann, step), "ok");
            return world.contents() == expected;
        };
        for (int lap = 0; lap < 2; ++lap) {
            for (std::size_t index = worlds.size() - 1; index-- > 0;) {
                ASSERT_TRUE(go(Undo(), worlds[index]));
            }
            EXPECT_EQ(act(ann, Undo()), "invalid");
            for (std::size_t index = 1; lap == 0 && index < worlds.size(); ++index) {
                ASSERT_TRUE(go(Redo(), worlds[index]));
            }
        }
        EXPECT_EQ(timber(ann), 100);
    }
    // All but the four about players, undo, redo, use, act, procedures, the game's own ten, the two about health
    // and the time of day.
    EXPECT_EQ(kinds_done.size(), std::variant_size_v<Command> - 22);
}

TEST_F(Undoing, AChestThatSpilledItsCoinsTakesThemBack) {
    rules.hooks = std::make_shared<SpillingHooks>();
    const ObjectId chest = put(bo, piece("chest", {0, 0, 0}));
    const TraitKey in_chest{Holder::of(chest), "coins"};
    const TraitKey in_purse{Holder::of(bo.player()), "coins"};
    make(SetTrait{in_chest, 64});
    put(bo, Demolish{{chest}});
    EXPECT_EQ(world.number(in_purse), 64);

    make(AddToTrait{in_purse, -1});
    EXPECT_EQ(act(bo, Undo()), "no-resource");
    make(AddToTrait{in_purse, 1});
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_EQ(std::pair(world.number(in_chest), world.number(in_purse)),
              (std::pair<std::int64_t, std::int64_t>(64, 0)));
    // Taking back its placement would destroy the coins that were put in since.
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    EXPECT_EQ(act(bo, Redo()), "ok");
    EXPECT_EQ(world.number(in_chest) + world.number(in_purse), 64);
}

TEST_F(Undoing, BalancesMoveByWhatTheStepMovedThem) {
    const ObjectId bench = put(bo, piece("bench", {0, 0, 0}));
    put(bo, Demolish{{bench}});
    make(SetTrait{timber_of(bo.player()), 2});
    // The bench costs 5, but bringing it back only returns the refund of 2.
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_EQ(world.piece(bench).value().placed_by, bo.player());
    EXPECT_EQ(timber(bo), 0);
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_EQ(timber(bo), 5);
    make(AddToTrait{timber_of(bo.player()), -1});
    EXPECT_EQ(act(bo, Redo()), "no-resource");
}

TEST_F(Undoing, AStepThatAnotherHasOvertakenIsDroppedAndOlderOnesStayInReach) {
    const ObjectId first = put(bo, place_at(0));
    const ObjectId second = put(bo, place_at(5));
    put(ann, SetProperties{{second}, {{"color", "#ff0000"}}});
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_FALSE(world.contains(first));
    EXPECT_TRUE(world.contains(second));
    EXPECT_EQ(histories[ann.player()].depth(), (UndoDepth{1, 0}));
}

TEST_F(Undoing, ItIsJudgedByTheWorldOfNowAndKeptIfThatRefuses) {
    const ObjectId chest = put(bo, piece("chest", {0, 0, 0}));
    put(bo, Demolish{{chest}});
    const ObjectId squatter = make(piece("bench", {0, 0, 0}));
    EXPECT_EQ(act(bo, Undo()), "occupied");
    make(Translate{{squatter}, {0, 0, 10}});
    const ObjectId area = make(strip(0, 0, Access::closed));
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    make(RemoveArea{area});
    world.set_character(ann.player(), Vec3{1, 0, 1});
    EXPECT_EQ(act(bo, Undo()), "blocked");
    world.set_character(ann.player(), std::nullopt);
    rules.game.rules.max_objects = 1;
    EXPECT_EQ(act(bo, Undo()), "world-full");
    rules.game.rules.max_objects = 2;
    EXPECT_EQ(act(bo, Undo()), "ok");
    rules.game.economy.demolish = Demolishers::nobody;
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
}

TEST_F(Undoing, AClaimComesBackWithItsGuestsUnlessTheLandIsTaken) {
    const ObjectId lantern = put(bo, piece("lantern", {0, 0, 0}));
    put(bo, SetGuest{world.area_marked_by(lantern).value().id, ann.player()});
    const auto areas = world.areas();
    put(bo, Demolish{{lantern}});
    put(ann, piece("lantern", {3, 0, 0}));
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    put(ann, Undo());
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_TRUE(world.areas() == areas);
}

TEST_F(Undoing, AClaimIsJudgedAsItWillComeBackAndLetsInWhatComesBackWithIt) {
    rules.game.rules.outside = Access::closed;
    const std::vector home{put(bo, piece("lantern", {0, 0, 0})), put(bo, piece("wall", {1, 0, 1})),
                           put(bo, place_at(-3))};
    const Writes built = world.contents();
    for (const Actor& demolisher : {bo, ann}) {
        put(demolisher, Demolish{home});
        EXPECT_EQ(act(demolisher, Undo()), "ok");
        EXPECT_TRUE(world.contents() == built);
    }

    AreaEntry claim = world.area_marked_by(home[0]).value();
    claim.area.radius = 40;
    make(SetArea{claim.id, claim.area});
    put(bo, Demolish{home});
    put(ann, piece("lantern", {15, 0, 0}));
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
}

TEST_F(Undoing, ABaseIsMovedAndPastedWithItsClaimAndUndoneAgain) {
    rules.game.rules.outside = Access::closed;
    const std::vector home{put(bo, piece("lantern", {0, 0, 0})), put(bo, piece("wall", {2, 0, 0})),
                           put(bo, place_at(-3))};
    const Writes built = world.contents();
    const auto paste_at = [&](double x) {
        return PlaceBuild{*moved(*copy_of(world, home), {.offset = {x, 0, 0}}, world.lattice())};
    };
    put(bo, Translate{home, {40, 0, 0}});
    put(ann, paste_at(-80));
    EXPECT_EQ(act(bo, paste_at(-68)), "not-allowed");
    EXPECT_EQ(act(join("cy", Role::visitor), paste_at(100)), "not-allowed");
    EXPECT_EQ(act(bo, Translate{{home[1], home[2]}, {40, 0, 0}}), "not-allowed");
    put(ann, Undo());
    put(bo, Undo());
    EXPECT_TRUE(world.contents().areas == built.areas && world.contents().pieces == built.pieces);
}

TEST_F(Undoing, AClaimDoesNotComeBackWithoutItsPiece) {
    const ObjectId lantern = put(bo, piece("lantern", {0, 0, 0}));
    put(ann, RemoveArea{world.area_marked_by(lantern).value().id});
    make(Demolish{{lantern}});
    EXPECT_EQ(act(ann, Undo()), "not-allowed");
}

TEST_F(Undoing, AStepThatIsForbiddenTwiceRunningIsDropped) {
    rules.game.economy.demolish = Demolishers::nobody;
    const ObjectId chest = make(piece("chest", {0, 0, 0}));
    put(bo, Translate{{chest}, {2, 0, 0}});
    put(bo, piece("wall", {5, 0, 5}));
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    EXPECT_EQ(act(bo, Undo()), "ok");
    EXPECT_EQ(world.piece_at({}), chest);
    EXPECT_EQ(timber(bo), 98);
}

TEST_F(Undoing, TwoPlayersWhoUndoAtRandomMakeNoTimber) {
    rules.game.economy.refund = 1;
    Random random(5);
    for (int step = 0; step < cases(2000); ++step) {
        const Command reversal = random.chance(0.7) ? Command(Undo()) : Redo();
        act(random.chance(0.5) ? ann : bo, random.chance(0.35) ? reversal : any_edit(world, random));
        std::int64_t in_pieces = 0;
        for (const ObjectId id : world.piece_ids()) {
            in_pieces += price_of(rules.game.economy, world.piece(id).value().name)["timber"];
        }
        ASSERT_EQ(timber(ann) + timber(bo) + in_pieces, 200);
    }
}

TEST_F(Undoing, LargeStepsAreKeptAHundredDeep) {
    Random random(6);
    PlaceParts heap;
    for (int part = 0; part < 1200; ++part) {
        heap.parts.push_back({.solid = random.solid(500), .name = std::string(90, 'a') + std::to_string(part)});
    }
    const Translate step{IdRange{make(heap), 1200}.ids(), up};
    History history;
    for (int edit = 0; edit < 105; ++edit) {
        ASSERT_TRUE(history.execute(rules, world, ann.player(), step));
    }
    EXPECT_EQ(history.depth().undo, 100U);
}

TEST_F(Undoing, ANewEditEndsRedoAndWhatIsNoEditDoesNot) {
    const ObjectId id = put(bo, place_at(0));
    put(bo, place_at(5));
    put(bo, Undo());
    put(bo, SetTrust{ann.player()});
    put(bo, Translate{{id}, Vec3{0}});
    EXPECT_EQ(histories[bo.player()].depth(), (UndoDepth{1, 1}));
    put(bo, place_at(9));
    EXPECT_EQ(act(bo, Redo()), "invalid");
    rules.game.rules.undo = false;
    EXPECT_EQ(act(bo, Undo()), "not-allowed");
    EXPECT_EQ(run(Undo()), "invalid");
}

TEST_F(Undoing, ItGoesAThousandDeep) {
    const ObjectId id = put(bo, place_at(0));
    for (int step = 0; step < 1200; ++step) {
        put(bo, Translate{{id}, {1, 0, 0}});
    }
    while (act(bo, Undo()) == "ok") {
    }
    EXPECT_EQ(world.solid(id).value().position.x, 200);
}

TEST_F(UndoingInARoom, EachOfAPlayersPagesHasTheOneHistory) {
    page.replica.submit(place_at(0));
    page.replica.submit(Translate{page.replica.last_created().ids(), {4, 0, 0}});
    page.replica.submit(Undo());
    settle({&page, &other_tab});
    EXPECT_EQ(other_tab.replica.undo_depth(), (UndoDepth{1, 1}));
    other_tab.replica.submit(Redo());
    page.cut_off();
    settle({&other_tab});
    page.connect();
    settle({&page});
    EXPECT_EQ(page.replica.undo_depth(), (UndoDepth{2, 0}));
    EXPECT_EQ(page.replica.world().solid(ObjectId{1}), block({4, 1, 0}));
}

TEST_F(UndoingInARoom, PagesThatEditAndUndoOverASlowNetworkEndWithTheRoomsWorld) {
    Page guest(room, join("bo", Role::member));
    settle({&page, &guest});
    Random random(1);
    for (int step = 0; step < cases(1500); ++step) {
        Page& acting = random.chance(0.6) ? page : guest;
        const Command reversal = random.chance(0.7) ? Command(Undo()) : Redo();
        acting.replica.submit(random.chance(0.25) ? reversal : any_edit(acting.replica.world(), random));
        acting.deliver_to_room(random.index(3));
        if (store.is_saving() && random.chance(0.5)) {
            store.finish(random.chance(0.05) ? std::optional("The disk is full") : std::nullopt);
        }
        tick(room, 0.04);
        acting.deliver_to_page(random.index(5));
    }
    settle({&page, &guest, &other_tab});
    EXPECT_TRUE(store.disk.contents() == room.world().contents());
    EXPECT_TRUE(page.replica.world().contents() == other_tab.replica.world().contents());
    for (const Page* each : {&page, &guest}) {
        EXPECT_TRUE(each->replica.is_live());
        EXPECT_TRUE(contents(each->replica.world()) == contents(room.world()));
        EXPECT_TRUE(each->replica.world().blueprints() == room.world().blueprints());
    }
    EXPECT_GT(page.replica.undo_depth().undo, 10U);
}

TEST_F(UndoingInARoom, AnUndoOfAnEditThatTheRoomRefusesLeavesTheOneBefore) {
    page.replica.submit(place_at(0));
    settle({&page});
    room.submit(Actor::game(), SetTrait{timber_of(ann), 0}, {});
    EXPECT_FALSE(page.replica.submit(piece("chest", {5, 0, 5})));
    page.replica.submit(Undo());
    settle({&page});
    EXPECT_EQ(store.disk.part_count(), 1U);
    page.replica.submit(Undo());
    settle({&page});
    EXPECT_EQ(store.disk.object_count(), 0U);
}

TEST_F(UndoingInARoom, AFailedSaveTakesTheHistoryBackToo) {
    page.replica.submit(place_at(0));
    settle({&page});
    for (const Command& command : {Command(Undo()), place_at(5), place_at(10)}) {
        page.replica.submit(command);
    }
    page.deliver_to_room();
    store.finish("The disk is full");
    settle({&page});
    EXPECT_EQ(page.replica.undo_depth(), (UndoDepth{1, 0}));
    page.replica.submit(Undo());
    settle({&page});
    EXPECT_EQ(store.disk.part_count(), 0U);
}

}  // namespace trowel::test
