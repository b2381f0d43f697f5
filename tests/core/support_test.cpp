#include "keep.hpp"
#include "support_session.hpp"

#include <trowel/client/client.hpp>
#include <trowel/rules/consequences.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel::test {
namespace {

using Supports = Keep;

TEST(Distance, AgreesWithSweepingABall) {
    scenes::Random random(20);
    for (int round = 0; round < 3000; ++round) {
        const Solid solid = random.solid(1);
        const Vec3 way = random.direction();
        const Solid ball{Shape::ball, solid.position - way * 50.0, Vec3{1}};
        const Solid point{Shape::ball, ball.position + way * sweep(ball, way, 99, solid).value().distance, Vec3{0.6}};
        ASSERT_TRUE(come_within(point, solid, 0.202) && !come_within(solid, point, 0.198)) << round;
    }
}

TEST(Distance, IsNoneAtAContactAndTheGapAlongItsNormal) {
    scenes::Random random(21);
    for (int round = 0; round < 3000; ++round) {
        const Solid solid = random.solid(0.01);
        const Vec3 way = random.direction();
        const Solid other = moved(random.solid(0.01), -way * 50.0);
        const Contact contact = sweep(other, way, 99, solid).value();
        const Solid apart = moved(other, way * contact.distance + contact.normal * 0.05);
        ASSERT_TRUE(come_within(apart, solid, 0.052) && !come_within(apart, solid, 0.045)) << round;
        ASSERT_TRUE(come_within(moved(other, way * 50.0), solid, 0.02)) << round;
    }
}

TEST_F(Supports, AColumnLosesGoingUpAndABeamGoingAcross) {
    const std::vector<ObjectId> column = line("block", Cell{0}, upward, 10);
    EXPECT_EQ(std::pair(support(column[0]), support(column[9])), std::pair(100, 10));
    EXPECT_EQ(run(piece("block", {0, 10, 0})), "unsupported");
    // The first touches the column's foot at an edge, and does not rest on it.
    const std::vector<ObjectId> beam = line("block", {1, 1, 0}, eastward, 3);
    EXPECT_EQ(std::tuple(support(beam[0]), support(beam[1]), support(beam[2])), std::tuple(75, 50, 25));
    EXPECT_EQ(run(piece("block", {4, 1, 0})), "unsupported");
    EXPECT_EQ(support(make(piece("block", {-1, 1, -1}))), 75);
}

TEST_F(Supports, APieceNeverHasMoreThanItsStrength) {
    make(piece("stone", Cell{0}));
    EXPECT_EQ(support(make(piece("block", {0, 1, 0}))), 100);
    EXPECT_EQ(support(make(piece("stone", {0, 2, 0}))), 90);
}

TEST_F(Supports, PartsAndPlainPiecesGiveNoneAndSceneryGivesAll) {
    EXPECT_EQ(support(make(piece("flag", {0, 5, 0}))), -1);
    make(PlaceParts{{{.solid = block({3, 9, 1})}}});
    EXPECT_EQ(run(piece("block", {0, 6, 0})), "unsupported");
    EXPECT_EQ(run(piece("block", {1, 5, 0})), "unsupported");
    change_game([](Game& game) { game.scenery = {{.solid = block({22.03, 22.03, 1}, {4, 4, 2})}}; });
    EXPECT_EQ(support(make(piece("block", {9, 9, 0}))), 100);
    change_game([](Game& game) { game.scenery = {{.solid = block({22.04, 22.04, 1}, {4, 4, 2})}}; });
    EXPECT_EQ(support(answer.created.first), 0);
}

TEST_F(Supports, HillsHoldWhatTouchesThem) {
    change_game([](Game& game) { game.ground.heights = Heights{20, 3, {0, 0, 20, 0, 0, 20, 0, 0, 20}}; });
    EXPECT_EQ(support(make(piece("block", {4, 5, 0}))), 100);
    EXPECT_EQ(run(piece("block", {4, 6, 4})), "unsupported");
}

TEST_F(Supports, APasteIsJudgedWholeAndARingCannotHoldItself) {
    EXPECT_EQ(run(PlacePieces{"block", {{{0, 3, 0}}, {{1, 3, 0}}, {{1, 3, 1}}, {{0, 3, 1}}}}), "unsupported");
    const std::vector<ObjectId> column = line("block", {0, 3, 0}, -upward, 4);
    EXPECT_EQ(run(Translate{column, up * 2.0}), "unsupported");
    EXPECT_EQ(run(MovePiece{column[3], {0, 4, 0}}), "unsupported");
    make(Translate{column, east * 2.0});
    EXPECT_TRUE(answer.collapsed.empty());
}

TEST_F(Supports, WhatIsLeftUnsupportedCollapsesAndUndoBringsItBack) {
    const ObjectId pillar = make(piece("block", Cell{0}), ann);
    const std::vector<ObjectId> roof = line("block", {0, 1, 0}, eastward, 3, bo);
    const ObjectId crate = make(PlacePieces{"crate", {{.spot = trowel::Spot{{5, 4, 1}}}}}, bo);
    const Writes start = world.contents();
    for (int round = 0; round < 1000; ++round) {
        make(round % 2 == 0 ? Command(Demolish{{pillar}}) : Redo(), ann);
        ASSERT_EQ(std::tuple(world.piece_count(), timber(ann), timber(bo)), std::tuple(0U, 995, 970));
        ASSERT_EQ(world.stored_in(bo.player()), std::vector{crate});
        ASSERT_TRUE(round % 2 == 1 || answer.collapsed == roof);
        make(Undo(), ann);
    }
    EXPECT_TRUE(world.contents() == start);
    EXPECT_EQ(support(roof[2]), 50);
}

TEST_F(Supports, UndoingAPillarBringsDownWhatOthersHaveBuiltOnIt) {
    make(piece("block", Cell{0}), ann);
    const ObjectId top = make(piece("block", {0, 1, 0}), bo);
    make(Undo(), ann);
    EXPECT_EQ(answer.collapsed, std::vector{top});
    make(Redo(), ann);
    EXPECT_EQ(support(top), 90);
}

TEST_F(Supports, ABatchMaySwapAPillar) {
    const std::vector<ObjectId> column = line("block", Cell{0}, upward, 3);
    make(CommandBatch{{Demolish{{column[0]}}, Damage{{column[2]}, 1}, piece("stone", Cell{0})}});
    EXPECT_EQ(support(column[1]), 100);
}

TEST_F(Supports, HooksSeeACollapseAndTheGameMayRefundIt) {
    struct Watching final : ReadyMadeHooks {
        std::optional<Refusal> on_remove(const Context& context, Transaction& transaction) const override {
            actions.push_back(context.edit.action);
            return ReadyMadeHooks::on_remove(context, transaction);
        }
        mutable std::vector<Action> actions;
    };
    const auto hooks = std::make_shared<Watching>();
    change_game([](Game& game) { game.economy.collapse_refund = 0.4; }, hooks);
    const std::vector<ObjectId> column = line("block", Cell{0}, upward, 2, bo);
    make(Damage{{column[1]}, 50});
    make(StorePieces{{column[0]}}, ann);
    EXPECT_EQ(hooks->actions, (std::vector{Action::store, Action::collapse}));
    EXPECT_EQ(std::pair(timber(ann), timber(bo)), std::pair(1000L, 982L));
}

TEST_F(Supports, AHookThatBreaksWhatItRebuildsIsStopped) {
    struct Rebuilding final : Hooks {
        std::optional<Refusal> on_remove(const Context& context, Transaction& /*transaction*/) const override {
            context.consequences->defer({[](Consequences& later) {
                const ObjectId id = later.submit(Actor::game(), piece("block", Cell{0})).created.first;
                return later.submit(Actor::game(), SetTrait{{Holder::of(id), "health"}, 0}).refusal;
            }});
            return std::nullopt;
        }
    };
    change_game([](Game& /*game*/) {}, std::make_shared<Rebuilding>());
    const ObjectId id = make(piece("block", Cell{0}));
    EXPECT_EQ(run(Damage{{id}, 100}), "invalid");
    EXPECT_EQ(health(id), 100);
}

TEST_F(Supports, NewRulesCollapseNothingAndWarn) {
    const std::vector<ObjectId> column = line("block", Cell{0}, upward, 10);
    std::string warnings;
    Game weaker = keep();
    weaker.grid.palette[0].support = SupportMaterial{50, 10, 25};
    Room reopened(store.load(), {.game = weaker, .on_warning = [&](const std::string& line) { warnings += line; }});
    EXPECT_EQ(warnings, "5 of this world's pieces have no support; they stand, and hold nothing up");
    reopened.submit(Actor::game(), Demolish{{column[2]}}, [&](const Answer& given) { answer = given; });
    EXPECT_EQ(answer.collapsed, (std::vector{column[3], column[4]}));
    EXPECT_EQ(reopened.world().piece_count(), 7U);
}

TEST_F(Supports, AnOpenDoorHoldsAsItDoesWhenShut) {
    const ObjectId door = make(piece("door", Cell{0}));
    make(Use{door});
    EXPECT_EQ(support(make(piece("wall", {0, 1, 1}))), 75);
    make(Use{door});
    EXPECT_TRUE(answer.collapsed.empty());
}

TEST_F(Supports, ACollapseMayBeLargerThanAnyCommand) {
    change_game([](Game& game) {
        game.grid.palette[0].support = SupportMaterial{1000, 1, 1};
        game.economy.costs.clear();
    });
    const ObjectId pillar = make(piece("block", Cell{0}), ann);
    for (const int first : {0, 175}) {
        PlacePieces deck{"block", {}};
        CellRange{{first, 1, 0}, {first + 174, 1, 299}}.for_each(
            [&](const Cell& cell) { deck.placements.push_back({cell}); });
        make(deck);
    }
    make(Demolish{{pillar}}, ann);
    EXPECT_EQ(answer.collapsed.size(), 105'000U);
    make(Undo(), ann);
    EXPECT_EQ(support(world.piece_at(Slot::at({349, 1, 299}, SlotKind::inside, 0))), 651);
}

TEST(SeededSupport, EqualsANaiveSolver) {
    int collapsed = 0;
    for (int seed = 1; seed <= cases(4); ++seed) {
        const SupportSession::Tally tally = SupportSession(static_cast<std::uint64_t>(seed)).run(600);
        ASSERT_EQ(tally.wrong, 0) << seed;
        collapsed += tally.collapsed;
    }
    EXPECT_GT(collapsed, 50);
}

TEST_F(Supports, APageAgreesWithTheRoomAtTheEdgeOfWhatItHolds) {
    change_game([](Game& game) {
        game.network.interest_radius = 16;
        game.grid.palette[0].support = SupportMaterial{60, 2, 1};
    });
    // The bridge stands on pillars that are far beyond what the page holds.
    const ObjectId west = make(piece("block", {-40, 0, 0}));
    const std::vector<ObjectId> bridge = line("block", {-40, 1, 0}, eastward, 55);
    Page page(room, ann.player());
    const auto expect_agreement = [&](double focus) {
        page.replica.attend({.focus = {focus, 0, 0}});
        for (int round = 0; round < 4; ++round) {
            settle({&page});
        }
        const World& near = page.replica.world();
        ASSERT_LT(near.piece_count(), 35U);
        for (const ObjectId id : near.piece_ids()) {
            ASSERT_EQ(near.support_of(id), support(id)) << focus;
            const Command ghost = piece("wall", near.piece(id)->placement.cell + upward, 1);
            ASSERT_EQ(page.replica.check(ghost), room.check(ann, ghost));
        }
    };
    for (const double focus : {10, 14, -3, 25, 10}) {
        expect_agreement(focus);
    }
    const ObjectId nearer = make(piece("block", {-20, 0, 0}));
    expect_agreement(10);
    ASSERT_FALSE(page.replica.submit(piece("block", {8, 0, 0})));
    expect_agreement(10);
    page.cut_off();
    make(Demolish{{nearer}});
    page.connect();
    expect_agreement(10);
    ASSERT_FALSE(page.replica.submit(Undo()));
    expect_agreement(10);
    ASSERT_TRUE(page.replica.world().contains(bridge[45]));
    make(Demolish{{west}});
    expect_agreement(10);
    EXPECT_EQ(page.replica.world().piece_count(), 0U);
}

TEST_F(Supports, AClientMarksWhatWouldFallAndShowsItTumble) {
    const std::vector<ObjectId> column = line("block", Cell{0}, upward, 4);
    Client client(room, ann.player(), new_page_id());
    const auto pass = [&](double seconds) {
        client.advance(0);
        settle({});
        return client.advance(seconds);
    };
    const auto count_in = [](const Drawing& drawing) {
        return drawing.instances.empty() ? 0 : drawing.instances.begin()->second.size();
    };
    const auto debris = [&] { return count_in(client.animator().drawing(world, Selection(), false)); };
    pass(0);
    PieceTool& tool = client.editor().pieces();
    client.editor().set_tool(Tool::remove);
    tool.aim(Ray{{-5, 3, 1}, east});
    EXPECT_EQ(tool.state().support.collapsing, (std::vector{column[2], column[3]}));
    EXPECT_EQ(count_in(client.take_collapsing().value()), 2U);
    tool.press();
    ASSERT_FALSE(tool.release());
    EXPECT_TRUE(pass(0.1));
    EXPECT_EQ(debris(), 2U);
    pass(3);
    EXPECT_EQ(debris(), 0U);
}

}  // namespace
}  // namespace trowel::test
