#include "keep.hpp"

#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel::test {
namespace {

using Health = Keep;
using Decay = Keep;

TEST_F(Health, AtZeroByAnyRouteAPieceIsDestroyedAndWhatItHeldCollapses) {
    const auto key = [](ObjectId id) { return TraitKey{Holder::of(id), "health"}; };
    const std::vector<std::function<Command(ObjectId)>> routes{
        [](ObjectId id) { return Damage{{id}, 100}; },
        [](ObjectId /*id*/) { return Damage{.amount = 500, .position = Vec3{-0.5, 0, 1}, .radius = 0.5}; },
        [&](ObjectId id) { return SetTrait{key(id), -300}; }, [&](ObjectId id) { return AddToTrait{key(id), -100}; }};
    for (const auto& route : routes) {
        const std::vector<ObjectId> column = line("block", Cell{0}, upward, 2, ann);
        EXPECT_EQ(preview_support(room.rules(), world, Actor::game(), route(column[0])).collapsing,
                  std::vector{column[1]});
        make(route(column[0]), Actor::game_for(ann.player()));
        EXPECT_EQ(std::pair(answer.destroyed, answer.collapsed),
                  std::pair(std::vector{column[0]}, std::vector{column[1]}));
    }
    EXPECT_EQ(timber(ann), 920);
}

TEST_F(Health, DamageIsTheGamesAloneAndReachesColliders) {
    const ObjectId id = make(piece("block", Cell{0}));
    EXPECT_EQ(run(Damage{{id}, 1}, ann), "not-allowed");
    EXPECT_EQ(run(Damage{{id}, -1}), "invalid");
    EXPECT_EQ(run(Damage{{make(piece("flag", {9, 0, 9}))}, 1}), "invalid");
    make(Damage{.amount = 5, .position = Vec3{3, 3, 3}, .radius = 1.7});
    make(Damage{.amount = 30, .position = Vec3{3, 3, 3}, .radius = 1.75});
    EXPECT_EQ(health(id), 70);
}

TEST_F(Health, ARepairCostsTheMissingShareRoundedUp) {
    const ObjectId id = make(piece("block", Cell{0}), ann);
    make(Damage{{id}, 31});
    make(Repair{id}, bo);
    make(Repair{id}, bo);
    EXPECT_EQ(std::pair(health(id), timber(bo)), std::pair(100L, 996L));
    make(Undo(), bo);
    EXPECT_EQ(std::pair(health(id), timber(bo)), std::pair(69L, 1000L));
    make(SetTrait{timber_of(bo.player()), 3});
    EXPECT_EQ(run(Repair{id}, bo), "no-resource");
    make(piece("flag", {1, 0, 0}), ann);
    EXPECT_EQ(run(Repair{id}, bo), "not-allowed");
    EXPECT_EQ(run(Upgrade{id, "stone"}, bo), "not-allowed");
}

TEST_F(Health, AnUpgradeIsWholeOrNothing) {
    const std::vector<ObjectId> ids = line("block", Cell{0}, upward, 2, ann);
    make(Group{ids});
    make(SetTrait{{Holder::of(ids[0]), "moss"}, 3});
    make(Damage{ids, 40});
    make(SetTrait{timber_of(bo.player()), 29});
    const Writes start = world.contents();
    EXPECT_EQ(run(Upgrade{ids[0], "stone"}, bo), "no-resource");
    EXPECT_EQ(run(Upgrade{ids[0], "thatch"}, ann), "invalid");
    make(Upgrade{ids[0], "stone"}, ann);
    EXPECT_EQ(std::tuple(health(ids[0]), timber(ann), support(ids[1])), std::tuple(400, 950, 100));
    EXPECT_EQ(world.number({Holder::of(ids[0]), "moss"}), 3);
    EXPECT_EQ(world.with_groups({ids[0]}), ids);
    make(Undo(), ann);
    EXPECT_TRUE(world.contents() == start);
    EXPECT_EQ(run(Upgrade{make(piece("block", {1, 1, 0})), "stone"}, ann), "unsupported");
}

TEST_F(Health, NoTrickHeals) {
    const ObjectId id = make(piece("block", Cell{0}), ann);
    make(Damage{{id}, 60});
    make(StorePieces{{id}}, ann);
    make(MovePiece{id, {3, 0, 0}}, ann);
    make(Demolish{{id}}, ann);
    EXPECT_EQ(timber(ann), 992);
    for (int step = 0; step < 3; ++step) {
        make(Undo(), ann);
        EXPECT_EQ(health(id), 40);
    }
    EXPECT_EQ(run(Undo(), ann), "not-allowed");

    const ObjectId whole = make(piece("block", {5, 0, 0}));
    make(Upgrade{whole, "stone"}, bo);
    make(Damage{{whole}, 300});
    EXPECT_EQ(run(Undo(), bo), "not-allowed");
    make(Repair{whole}, bo);
    make(Damage{{whole}, 100});
    EXPECT_EQ(run(Undo(), bo), "not-allowed");
}

TEST_F(Health, TakingBackARepairNeedsAccessAndThePieceAsItWasLeft) {
    const std::vector<std::function<void(ObjectId)>> interferences{
        [&](ObjectId id) { make(piece("flag", world.piece(id)->placement.cell + eastward), ann); },
        [&](ObjectId id) { make(Upgrade{id, "stone"}, ann); }, [&](ObjectId id) { make(StorePieces{{id}}, ann); },
        [&](ObjectId id) { make(Damage{{id}, 1}); }};
    int x = 0;
    for (const auto& interfere : interferences) {
        for (const bool is_redo : {false, true}) {
            const ObjectId id = make(piece("block", {x += 20, 0, 0}), ann);
            make(Damage{{id}, 90});
            make(Repair{id}, bo);
            if (is_redo) {
                make(Undo(), bo);
            }
            interfere(id);
            EXPECT_EQ(run(is_redo ? Command(Redo()) : Undo(), bo), "not-allowed") << x;
        }
    }
}

TEST_F(Decay, WearsDownWhatIsInNoPrivateAreaWithNoWrites) {
    const ObjectId exposed = make(piece("thatch", Cell{0}), ann);
    const ObjectId held = make(piece("block", {0, 1, 0}), ann);
    make(piece("flag", {20, 0, 0}), ann);
    const ObjectId sheltered = make(piece("thatch", {21, 0, 0}), ann);
    const Writes start = world.contents();
    pass_minutes(30);
    EXPECT_EQ(std::pair(health(exposed), health(sheltered)), std::pair(50L, 100L));
    EXPECT_TRUE(world.traits_of(Holder::of(exposed)) == (Traits{{"health", 50}}));
    room.step(std::size_t{30} * 60 * ticks_per_second - 1);
    store.finish_all();
    EXPECT_TRUE(world.contents() == start);
    EXPECT_EQ(health(exposed), 1);
    room.step(1);
    store.finish_all();
    EXPECT_FALSE(world.contains(exposed) || store.disk.contains(held));
}

TEST_F(Decay, StopsInAClaimOrInStorageAndGoesOnAfterward) {
    const ObjectId id = make(piece("thatch", Cell{0}), ann);
    pass_minutes(6);
    const ObjectId flag = make(piece("flag", {1, 0, 0}), ann);
    pass_minutes(120);
    make(Undo(), ann);
    EXPECT_EQ(health(id), 90);
    pass_minutes(6);
    make(Redo(), ann);
    make(Demolish{{flag}}, ann);
    pass_minutes(6);
    make(Undo(), ann);
    EXPECT_EQ(health(id), 70);
    make(Redo(), ann);
    pass_minutes(6);
    for (const Command& removal : {Command(StorePieces{{id}}), Command(Demolish{{id}})}) {
        make(removal, ann);
        pass_minutes(120);
        make(Undo(), ann);
        EXPECT_EQ(health(id), 60);
    }
    pass_minutes(6);
    Room reopened(store.load(), {.game = keep()});
    reopened.step(std::size_t{29} * 60 * ticks_per_second);
    EXPECT_EQ(health_of(reopened.world(), id), (BoundedValue{2, 100}));
    reopened.step(std::size_t{60} * ticks_per_second);
    EXPECT_FALSE(reopened.world().contains(id));
}

TEST_F(Decay, CountsInDamageRepairsRefundsAndUndo) {
    const ObjectId id = make(piece("thatch", Cell{0}), ann);
    pass_minutes(15);
    EXPECT_EQ(run(Undo(), ann), "not-allowed");
    make(Damage{{id}, 25});
    make(Repair{id}, ann);
    EXPECT_EQ(std::pair(health(id), timber(ann)), std::pair(100L, 940L));
    pass_minutes(45);
    make(Upgrade{id, "block"}, ann);
    pass_minutes(60);
    EXPECT_EQ(health(id), 100);
    make(Undo(), ann);
    EXPECT_EQ(health(id), 25);
    make(Demolish{{id}}, ann);
    EXPECT_EQ(timber(ann), 945);
}

TEST_F(Decay, ALittleOfItDoesNotEndAnUndo) {
    const ObjectId id = make(piece("thatch", Cell{0}), ann);
    pass_minutes(3);
    make(Undo(), ann);
    EXPECT_EQ(timber(ann), 1000);
    make(Redo(), ann);
    EXPECT_EQ(health(id), 95);
}

TEST_F(Decay, ANewRateNeitherHealsNorHarms) {
    const ObjectId worn = make(piece("thatch", Cell{0}), ann);
    const ObjectId repaired = make(piece("thatch", {3, 0, 0}), ann);
    pass_minutes(30);
    make(Repair{repaired}, ann);
    for (const double hours : {0.1, 30.0, 0.0, 2.0}) {
        change_game([&](Game& game) { game.grid.palette[1].decay_hours = hours; });
        room.step(2);
        store.finish_all();
        EXPECT_EQ(std::pair(health(worn), health(repaired)), std::pair(50L, 100L)) << hours;
    }
    pass_minutes(12);
    EXPECT_EQ(health(worn), 40);
}

TEST_F(Decay, BeginsWhenTheRulesSayAndOutlastsAFailedSave) {
    const std::vector<ObjectId> ids = line("block", Cell{0}, eastward, 2500);
    pass_minutes(100);
    change_game([](Game& game) { game.grid.palette[0].decay_hours = 0.5; });
    pass_minutes(29);
    EXPECT_EQ(health(ids[0]), 4);
    room.step(std::size_t{60} * ticks_per_second + 10);
    store.finish("disk full");
    store.finish_all();
    EXPECT_GT(world.piece_count(), 0U);
    pass_minutes(2);
    EXPECT_EQ(store.disk.piece_count(), 0U);
}

}  // namespace
}  // namespace trowel::test
