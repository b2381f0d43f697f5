#include "network.hpp"
#include "own_rules.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/history.hpp>

namespace trowel::test {
namespace {

using Ruling = std::optional<Refusal>;

struct Reactions final : ReadyMadeHooks {
    std::function<Ruling(const Context&)> placed = [](const Context&) { return Ruling(); };
    std::function<Ruling(const Context&)> removed = placed;

    Ruling on_place(const Context& context, Transaction& transaction) const override {
        const Ruling refusal = placed(context);
        return refusal ? refusal : ReadyMadeHooks::on_place(context, transaction);
    }

    Ruling on_remove(const Context& context, Transaction& transaction) const override {
        const Ruling refusal = removed(context);
        return refusal ? refusal : ReadyMadeHooks::on_remove(context, transaction);
    }
};

class Consequence : public Yard {
protected:
    Consequence() {
        rules.hooks = hooks;
        ann = join("ann");
    }

    static Ruling as_game(const Context& context, const Command& command) {
        return context.consequences->submit(Actor::game(), command).refusal;
    }

    /// Each chest puts another beside it, up to the one at this x.
    void chain_chests_to(int last) {
        hooks->placed = [last](const Context& context) {
            const Cell cell = context.piece()->placement.cell;
            return cell.x < last ? as_game(context, piece("chest", cell + Cell{1, 0, 0})) : Ruling();
        };
    }

    std::shared_ptr<Reactions> hooks = std::make_shared<Reactions>();
    Actor ann = Actor::game();
    History history;
};

TEST_F(Consequence, IsJudgedAndItsRefusalCanRefuseTheWhole) {
    make(piece("chest", {2, 0, 0}));
    chain_chests_to(3);
    EXPECT_EQ(run(piece("chest", {0, 0, 0}), ann), "occupied");
    EXPECT_EQ(timber(ann), 100);
}

TEST_F(Consequence, ThatIsRefusedLeavesNothingWhileTheRestGoesOn) {
    hooks->placed = [](const Context& context) {
        if (context.piece()->name == "wall") {
            EXPECT_TRUE(as_game(
                context, CommandBatch{{piece("chest", {5, 0, 0}), Tell{.text = "No"}, piece("chest", {5, 0, 0})}}));
            return as_game(context, piece("floor", {0, 0, 0}));
        }
        return Ruling();
    };
    const Result<Outcome> outcome = execute(rules, world, ann, piece("wall", {0, 0, 0}));
    EXPECT_EQ(world.piece_ids(), (std::vector{ObjectId{1}, ObjectId{2}}));
    ASSERT_EQ(outcome->edits.size(), 2U);
    EXPECT_EQ(outcome->edits[0].player, ann.player());
    EXPECT_EQ(outcome->edits[1].player, PlayerId::none);
    EXPECT_TRUE(outcome->messages.empty());
    EXPECT_EQ(outcome->created.count, 1U);
}

TEST_F(Consequence, ChainsStopAtTheStatedDepth) {
    chain_chests_to(max_consequence_depth + 1);
    EXPECT_EQ(run(piece("chest", {0, 0, 0}), ann), "invalid");
    EXPECT_EQ(detail, "Its consequences nest more than 32 deep");
    EXPECT_EQ(run(piece("chest", {1, 0, 0}), ann), "ok");
    EXPECT_EQ(world.piece_count(), 33U);
}

TEST_F(Consequence, PastItsBoundRefusesEvenIfTheHookIgnoresThat) {
    hooks->placed = [](const Context& context) {
        while (!as_game(context, Tell{.text = "Again"})) {
        }
        return Ruling();
    };
    EXPECT_EQ(run(piece("wall", {0, 0, 0}), ann), "invalid");
    EXPECT_EQ(detail, "It has too many consequences");
}

TEST_F(Consequence, ThatOnlyWritesATraitIsBoundedByItsWork) {
    int writes = 0;
    hooks->placed = [&](const Context& context) {
        while (!as_game(context, AddToTrait{{Holder(), "count"}, 1})) {
            ++writes;
        }
        return Ruling();
    };
    EXPECT_EQ(run(piece("wall", {0, 0, 0}), ann), "invalid");
    EXPECT_EQ(detail, "Its consequences take too much work");
    EXPECT_GT(writes, 500'000);
}

TEST_F(Consequence, OfAProcedureThatDefersItselfIsBoundedToo) {
    Procedure again;
    again.run = [&](Consequences& game) {
        game.defer(again);
        return Ruling();
    };
    EXPECT_EQ(run(again), "invalid");
}

TEST_F(Consequence, LetsNeighboursBringEachOtherDownOnce) {
    std::vector<ObjectId> ids;
    ids.reserve(5);
    for (int x = 0; x < 5; ++x) {
        ids.push_back(make(piece("wall", {x, 0, 0}), ann));
    }
    int calls = 0;
    hooks->removed = [&](const Context& context) {
        ++calls;
        EXPECT_TRUE(as_game(context, Translate{{context.edit.id}, {0, 0, 2}}));
        return as_game(context, Demolish{context.world.piece_ids()});
    };
    EXPECT_EQ(run(Demolish{{ids[1], ids[3]}}, ann), "ok");
    EXPECT_EQ(calls, 5);
    EXPECT_EQ(world.piece_count(), 0U);
}

TEST_F(Consequence, ThatIsDeferredFindsTheSlotFree) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}), ann);
    hooks->removed = [](const Context& context) {
        EXPECT_EQ(as_game(context, piece("bench", {0, 0, 0})).value().reason, Reason::occupied);
        context.consequences->defer(
            {[](Consequences& game) { return game.submit(Actor::game(), piece("bench", {0, 0, 0})).refusal; }});
        return Ruling();
    };
    EXPECT_EQ(run(Demolish{{chest}}, ann), "ok");
    EXPECT_EQ(world.piece(world.piece_ids().at(0)).value().name, "bench");
}

TEST_F(Consequence, ThatRemovesANewClaimsPieceLeavesNoClaim) {
    hooks->placed = [](const Context& context) { return as_game(context, Demolish{{context.edit.id}}); };
    EXPECT_EQ(run(piece("lantern", {0, 0, 0}), ann), "ok");
    EXPECT_TRUE(world.areas().empty());
}

TEST_F(Consequence, IsUndoneEvenWhereThePlayerMayNotBuild) {
    make(strip(1, 5, Access::closed));
    chain_chests_to(2);
    ASSERT_TRUE(history.execute(rules, world, ann.player(), piece("chest", {0, 0, 0})));
    const Writes built = world.contents();
    for (int round = 0; round < 3; ++round) {
        ASSERT_TRUE(history.execute(rules, world, ann.player(), Undo()));
        EXPECT_EQ(world.piece_count(), 0U);
        ASSERT_TRUE(history.execute(rules, world, ann.player(), Redo()));
        EXPECT_TRUE(world.contents() == built);
    }
}

TEST_F(Consequence, MadeAsThePlayerIsNoWayRoundAClaimOnRedo) {
    hooks->placed = [&](const Context& context) {
        return context.piece()->name == "wall" ? context.consequences->submit(ann, piece("chest", {3, 0, 0})).refusal
                                               : Ruling();
    };
    ASSERT_TRUE(history.execute(rules, world, ann.player(), piece("wall", {0, 0, 0})));
    ASSERT_TRUE(history.execute(rules, world, ann.player(), Undo()));
    make(strip(2, 5, Access::closed));
    EXPECT_EQ(history.execute(rules, world, ann.player(), Redo()).refusal().reason, Reason::not_allowed);
}

TEST_F(Consequence, ComeAfterTheIdsOfABatch) {
    chain_chests_to(1);
    const ObjectId first = world.next_id();
    const Result<Outcome> outcome = history.execute(
        rules, world, ann.player(),
        CommandBatch{{piece("chest", {0, 0, 0}), piece("wall", {4, 0, 4}), Translate{{IdRange{first}[1]}, {2, 0, 0}}}});
    EXPECT_EQ(outcome->created.ids(), (IdRange{first, 2}.ids()));
    EXPECT_EQ(world.piece(IdRange{first}[1]).value().placement.cell, (Cell{5, 0, 4}));
    EXPECT_EQ(world.piece(IdRange{first}[2]).value().placement.cell, (Cell{1, 0, 0}));
    EXPECT_EQ(history.depth().undo, 1U);
    EXPECT_EQ(run(CommandBatch{{piece("wall", {7, 0, 7}), Undo()}}, ann), "invalid");
    EXPECT_EQ(run(CommandBatch{{piece("wall", {7, 0, 7}), AddToTrait{timber_of(ann.player()), 1}}}, ann),
              "not-allowed");
}

class OwnYard : public Yard {
protected:
    void start(OwnerScope scope) {
        rules = {with_own_rules(yard(), scope), true, std::make_shared<OwnRules>()};
        world = World();
        set_up();
        players = {join("ann", Role::owner), join("bo"), join("cat")};
    }

    std::vector<Actor> players;
};

TEST_F(OwnYard, RandomCommandsKeepTheBalanceAndRefusalsChangeNothing) {
    std::map<std::size_t, int> accepted;
    for (int seed = 0; seed < cases(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        start(seed % 2 == 0 ? OwnerScope::team : OwnerScope::player);
        Random random(static_cast<std::uint64_t>(seed));
        std::array<History, 3> histories;
        for (int step = 0; step < 250; ++step) {
            const std::size_t who = random.index(3);
            Command command = random.chance(0.5) ? any_use_of_rules(world, random) : any_edit(world, random);
            if (random.chance(0.2)) {
                command = random.chance(0.7) ? Command(Undo()) : Redo();
            }
            const auto before = std::tuple(world.contents(), world.next_id());
            const Result<Outcome> outcome = histories.at(who).execute(rules, world, players[who].player(), command);
            accepted[command.index()] += outcome ? 1 : 0;
            ASSERT_TRUE(outcome || std::tuple(world.contents(), world.next_id()) == before);
            ASSERT_EQ(timber_made(world, rules.game), 0) << step;
        }
    }
    for (const Command& kind : std::vector<Command>{Act(), CommandBatch(), SetTeam(), Undo(), Redo(), Demolish()}) {
        EXPECT_GT(accepted[kind.index()], 20) << kind.index();
    }
}

TEST_F(OwnYard, AVerbIsJudgedAndIsInNobodysUndo) {
    start(OwnerScope::player);
    const Actor bo = players[1];
    const Actor cat = players[2];
    History history;
    const ObjectId chest = history.execute(rules, world, bo.player(), piece("chest", {0, 0, 0}))->created.first;
    const ObjectId wall = make(piece("wall", {0, 0, 0}), bo);
    make(strip(-1, 1, Access::reserved, bo.player()));

    EXPECT_EQ(run(Act{"deposit", chest}, cat), "not-allowed");
    EXPECT_EQ(run(Act{"knock", chest}, cat), "ok");
    for (const Act& bad :
         {Act{"deposit"}, Act{"deposit", wall}, Act{"open", chest}, Act{"knock", chest, std::string(1025, ' ')}}) {
        EXPECT_EQ(run(bad, bo), "invalid");
    }
    EXPECT_EQ(run(Act{"knock", chest}), "invalid");
    EXPECT_TRUE(history.execute(rules, world, bo.player(), Act{"deposit", chest}));
    EXPECT_TRUE(
        history.execute(rules, world, bo.player(), CommandBatch{{Act{"knock", chest}, piece("floor", {0, 0, 0})}}));
    EXPECT_EQ(history.depth().undo, 1U);

    rules.game.rules.reach = 5;
    world.set_character(cat.player(), Vec3{20, 0, 0});
    EXPECT_EQ(run(Act{"knock", chest}, cat), "out-of-range");
    make(RemovePlayer{bo.player()});
    EXPECT_EQ(run(Act{"knock", chest}, bo), "not-allowed");
}

TEST_F(OwnYard, TeammatesAreGuestsAndTrustedAndShareAPurseAndAStorage) {
    start(OwnerScope::team);
    const Actor bo = players[1];
    const Actor cat = players[2];
    make(strip(0, 3, Access::reserved, bo.player()));
    const ObjectId part = make(PlaceParts{{Part{.solid = block({-20, 1, 0})}}}, bo);
    EXPECT_EQ(run(SetTeam{cat.player(), red}, cat), "not-allowed");
    make(SetTeam{bo.player(), red}, players[0]);
    EXPECT_EQ(run(piece("wall", {1, 0, 0}), cat), "not-allowed");
    EXPECT_EQ(run(Demolish{{part}}, cat), "not-allowed");

    make(SetTeam{cat.player(), red});
    const ObjectId wall = make(piece("wall", {1, 0, 0}), cat);
    EXPECT_EQ(run(Demolish{{part}}, cat), "ok");
    EXPECT_EQ(world.number({Holder::of(red), "timber"}), 98);
    EXPECT_EQ(timber(cat), 100);

    make(StorePieces{{wall}}, cat);
    make(SetTeam{cat.player(), blue});
    EXPECT_EQ(run(MovePiece{wall, {-9, 0, 0}}, cat), "not-stored");
    EXPECT_EQ(run(MovePiece{wall, {-9, 0, 0}}, bo), "ok");

    Area blues = strip(10, 12, Access::reserved);
    blues.team = blue;
    make(blues);
    EXPECT_EQ(run(piece("wall", {11, 0, 0}), cat), "ok");
    EXPECT_EQ(run(piece("floor", {11, 0, 0}), bo), "not-allowed");
}

TEST_F(OwnYard, AnAreasTraitsGoWithItAndComeBackWithAnUndo) {
    start(OwnerScope::player);
    History history;
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), players[1]);
    const TraitKey motto{Holder::of(world.areas().begin()->first), "motto"};
    const std::string longest(max_trait_text_bytes, 'x');
    EXPECT_EQ(run(SetTrait{motto, longest + "x"}), "invalid");
    make(SetTrait{motto, longest});
    ASSERT_TRUE(history.execute(rules, world, players[1].player(), Demolish{{lantern}}));
    EXPECT_FALSE(world.trait(motto));
    ASSERT_TRUE(history.execute(rules, world, players[1].player(), Undo()));
    EXPECT_EQ(world.trait(motto), TraitValue(longest));
}

TEST_F(OwnYard, OnlyCopiedTraitsGoWithCopiesAndBlueprints) {
    start(OwnerScope::player);
    rules.game.traits["hoard"].copied = true;
    const ObjectId chest = make(piece("chest", {0, 0, 0}), players[1]);
    make(CommandBatch{{SetTrait{{Holder::of(chest), "dye"}, 7}, SetTrait{{Holder::of(chest), "health"}, 1},
                       SetTrait{{Holder::of(chest), "hoard"}, 9}}});
    make(strip(0, 0, Access::reserved, players[1].player()));
    const auto traits_of_paste = [&](const Build& build, double x, const Actor& actor) {
        const ObjectId id = make(PlaceBuild{*moved(build, {.offset = {x, 0, 0}}, world.lattice())}, actor);
        EXPECT_TRUE(attachments_of(world.object(id).value()).empty());
        return world.traits_of(Holder::of(id));
    };
    Build copy = *copy_of(world, {chest});
    remember_sources(copy, {chest}, world, rules.game);
    EXPECT_EQ(traits_of_paste(copy, 10, players[1]), (Traits{{"dye", 7}, {"health", 100}, {"hoard", 9}}));
    // Copying is no way to read what one may not see.
    EXPECT_EQ(traits_of_paste(copy, 12, players[2]), (Traits{{"dye", 7}, {"health", 100}}));

    make(SaveBlueprint{"dyed", {chest}}, players[2]);
    make(Demolish{{chest}}, players[1]);
    EXPECT_EQ(traits_of_paste(world.blueprints().at("dyed").build, 14, players[2]),
              (Traits{{"dye", 7}, {"health", 100}}));
}

TEST_F(OwnYard, ABlueprintGivesItsHiddenTraitsToItsAuthorAloneAndToItsOwnKinds) {
    start(OwnerScope::player);
    rules.game.traits["hoard"].copied = true;
    const ObjectId chest = make(piece("chest", {0, 0, 0}), players[1]);
    make(CommandBatch{{SetTrait{{Holder::of(chest), "dye"}, 7}, SetTrait{{Holder::of(chest), "hoard"}, 9}}});
    make(SaveBlueprint{"full", {chest}}, players[1]);
    Build build = world.blueprints().at("full").build;
    const auto traits_of_paste = [&](double x, const Actor& actor) {
        return world.traits_of(
            Holder::of(make(PlaceBuild{*moved(build, {.offset = {x, 0, 0}}, world.lattice())}, actor)));
    };
    EXPECT_EQ(traits_of_paste(10, players[1]), (Traits{{"dye", 7}, {"health", 100}, {"hoard", 9}}));
    EXPECT_EQ(traits_of_paste(12, players[2]), (Traits{{"dye", 7}, {"health", 100}}));
    build = {Part{.attachments = attachments_of(build.front())}};
    EXPECT_EQ(traits_of_paste(20, players[1]), Traits());
}

class OwnNetwork : public Network {
protected:
    OwnNetwork() : Network(with_own_rules(yard(), OwnerScope::player), std::make_shared<OwnRules>()) {}
};

TEST_F(OwnNetwork, APagesProcedureIsOneRequestWhoseEditsNameEachOther) {
    Page page(room, join("ann"));
    settle({&page});
    const Actor ann = Actor::as(page.replica.player());
    EXPECT_FALSE(page.replica.submit(Procedure{[&](Consequences& game) {
        std::ignore = game.submit(ann, piece("table", {0, 0, 0}));
        return game.submit(ann, Translate{{game.submit(ann, piece("wall", {5, 0, 5})).created.first}, {2, 0, 0}})
            .refusal;
    }}));
    EXPECT_EQ(page.replica.world().piece_count(), 2U);
    EXPECT_FALSE(page.replica.submit(StorePieces{{page.replica.last_created()[1]}}));
    settle({&page});
    ASSERT_EQ(page.answers.size(), 2U);
    const Piece wall = room.world().piece(page.answers[0].created[1]).value();
    EXPECT_TRUE(wall.storage && wall.placement.cell == (Cell{6, 0, 5}));
    EXPECT_TRUE(page.replica.world().contents() == room.world().contents());
}

TEST_F(OwnNetwork, AMessageReachesOnlyItsPlayerAndOnlyOnceItIsSaved) {
    Page ann(room, join("ann"));
    Page bo(room, join("bo"));
    const ObjectId chest = as_game(piece("chest", {0, 0, 0})).first;
    settle({&ann, &bo});
    ann.replica.submit(Act{"knock", chest});
    ann.deliver_to_room();
    store.finish("The disk is full");
    settle({&ann, &bo});
    EXPECT_TRUE(ann.messages.empty());
    ann.replica.submit(Act{"knock", chest});
    settle({&ann, &bo});
    EXPECT_EQ(ann.messages, std::vector<std::string>{"Hollow"});
    EXPECT_TRUE(bo.messages.empty());
}

TEST_F(OwnNetwork, VerbsCountAgainstTheRateLimitEvenInABatch) {
    Page page(room, join("ann"));
    const ObjectId chest = as_game(piece("chest", {0, 0, 0})).first;
    settle({&page});
    page.replica.submit(CommandBatch{std::vector<Command>(400, Act{"knock", chest})});
    for (int count = 0; count < 400; ++count) {
        page.replica.submit(Act{"knock", chest});
    }
    settle({&page});
    // The batch overdraws the limit, which leaves nothing for the verbs after it.
    EXPECT_EQ(page.answers.at(1).refusal.value().reason, Reason::too_fast);
    EXPECT_EQ(room.world().number({Holder::of(chest), "knocks"}), 400);
}

TEST_F(OwnNetwork, ANewGameReachesAPageOnTheSameConnectionWithItsEditsKept) {
    Page page(room, join("ann"));
    settle({&page});
    page.replica.submit(piece("wall", {0, 0, 0}));
    page.deliver_to_room();
    page.replica.submit(piece("wall", {1, 0, 0}));
    Game game = room.rules().game;
    game.name = "Second";
    room.set_rules(game, room.rules().hooks, {});
    for (int round = 0; round < 4; ++round) {
        settle({&page});
    }
    EXPECT_FALSE(page.link.closed);
    EXPECT_EQ(page.replica.rules().game.name, "Second");
    EXPECT_EQ(page.answers.size(), 2U);
    EXPECT_EQ(room.world().piece_count(), 2U);
    EXPECT_EQ(page.replica.undo_depth().undo, 2U);
}

struct Income final : ReadyMadeHooks {
    [[nodiscard]] std::vector<Timer> timers(const Game& /*game*/) const override {
        return {{2, {[](Consequences& game) {
                     EXPECT_EQ(game.world().clock() % 120, 0U);
                     return game.submit(Actor::game(), AddToTrait{{Holder(), "paid"}, 1}).refusal;
                 }}}};
    }
};

TEST(GameClock, FallsBehindRatherThanCatchUpWithASlowTimerButStepsInFull) {
    struct Slow final : ReadyMadeHooks {
        [[nodiscard]] std::vector<Timer> timers(const Game& /*game*/) const override {
            return {{0.1, {[](Consequences& game) {
                         game.charge(2'000'000);
                         return game.submit(Actor::game(), AddToTrait{{Holder(), "runs"}, 1}).refusal;
                     }}}};
        }
    };
    Room room(World(), {.hooks = std::make_shared<Slow>()});
    for (const double now : {0, 4, 8}) {
        room.tick(now);
    }
    EXPECT_EQ(room.world().number({Holder(), "runs"}), 2);
    room.step(60);
    EXPECT_EQ(room.world().number({Holder(), "runs"}), 12);
}

TEST(GameClock, RunsEachTimerOnceAcrossAnyCrashAndStandsWhileStopped) {
    ManualStore store;
    Random random(1);
    double now = 0;
    for (int life = 0; life < 200; ++life) {
        Room room(store.load(), {.hooks = std::make_shared<Income>(), .store = &store});
        const std::uint64_t start = room.world().clock();
        room.tick(now += 1000);
        EXPECT_EQ(room.world().clock(), start);
        for (int step = random.below(20); step > 0; --step) {
            room.tick(now += random.between(0, 1));
            if (store.is_saving() && random.chance(0.7)) {
                store.finish();
            }
        }
        store.crash(random.chance(0.5));
        ASSERT_EQ(store.disk.number({Holder(), "paid"}), static_cast<std::int64_t>(store.disk.clock() / 120));
    }
    EXPECT_GT(store.disk.number({Holder(), "paid"}), 100);
}

TEST(GameClock, StaysAtZeroAndSavesNothingInAGameWithNoUseForIt) {
    ManualStore store;
    Room room(World(), {.store = &store});
    room.tick(0);
    room.tick(3);
    room.step(600);
    EXPECT_EQ(room.world().clock(), 0U);
    EXPECT_FALSE(store.is_saving());
}

}  // namespace
}  // namespace trowel::test
