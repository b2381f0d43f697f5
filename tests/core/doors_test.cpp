#include "yard.hpp"

#include <trowel/rules/history.hpp>
#include <trowel/tools/animator.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel::test {
namespace {

/// It is at x = 0, from z = 0 to 2.
class Door : public Yard {
protected:
    Door() {
        rules.game = village();
        set_up();
        door = make(piece("door", {0, 0, 0}), ann);
    }

    [[nodiscard]] bool is_passable() const { return !Surroundings(world).cast_ray({{-2, 1, 1}, {1, 0, 0}}, 4); }
    [[nodiscard]] Vec3 leaf() const { return world.solids_of(world.object(door).value()).back().position; }

    Actor ann = join("ann");
    Actor bob = join("bob");
    ObjectId door = ObjectId::none;
};

}  // namespace

TEST_F(Door, OpensAwayFromItsUserAndShutsExactly) {
    const Piece shut = world.piece(door).value();
    for (const double side : {-1.0, 1.0}) {
        world.set_character(ann.player(), Vec3{side, 0, 1});
        EXPECT_FALSE(is_passable());
        make(Use{door}, ann);
        EXPECT_TRUE(is_passable());
        EXPECT_TRUE(is_near(leaf(), {-side * 0.46, 1.025, 0.54}));
        make(Use{door}, ann);
        EXPECT_EQ(world.piece(door), shut);
    }
    EXPECT_EQ(timber(ann), 100);
}

TEST_F(Door, StaysOpenWhenTwoOpenIt) {
    make(Use{door, true}, ann);
    make(Use{door, true}, bob);
    EXPECT_TRUE(is_passable());
}

TEST_F(Door, IsForThoseWhomItsAreaLetsIn) {
    const ObjectId area = make(strip(-3, 3, Access::reserved, ann.player()));
    EXPECT_EQ(run(Use{door}, bob), "not-allowed");
    EXPECT_EQ(run(Use{door}, join("vic", Role::visitor)), "not-allowed");
    make(SetGuest{area, bob.player(), true}, ann);
    EXPECT_EQ(run(Use{door}, bob), "ok");
}

TEST_F(Door, NeedsReachAndWillNotShutOnAnybody) {
    rules.game.rules.reach = 5;
    world.set_character(ann.player(), Vec3{-9, 0, 1});
    EXPECT_EQ(run(Use{door}, ann), "out-of-range");
    world.set_character(ann.player(), Vec3{-3, 0, 1});
    make(Use{door}, ann);
    world.set_character(bob.player(), Vec3{0, 0, 1});
    EXPECT_EQ(run(Use{door}, ann), "blocked");
}

TEST_F(Door, AloneOpensAndNotInStorage) {
    EXPECT_EQ(run(Use{make(piece("wall", {5, 0, 0}))}, ann), "invalid");
    EXPECT_EQ(run(Use{make(PlaceParts{{Part()}})}, ann), "invalid");
    make(Use{door}, ann);
    make(StorePieces{{door}}, ann);
    EXPECT_EQ(run(Use{door}, ann), "invalid");
    make(MovePiece{door, {0, 0, 0}}, ann);
    EXPECT_FALSE(is_passable());
}

TEST_F(Door, IsNoStepOfAnybodysHistoryAndOvertakesNone) {
    History history;
    const ObjectId second = history.execute(rules, world, ann.player(), piece("door", {4, 0, 0}))->created.first;
    ASSERT_TRUE(history.execute(rules, world, ann.player(), Use{door}));
    make(Use{second}, bob);
    ASSERT_TRUE(history.execute(rules, world, ann.player(), Undo()));
    EXPECT_FALSE(world.contains(second));
    EXPECT_TRUE(is_passable());
}

TEST_F(Door, IsDrawnSwingingAndThenWhereItCollides) {
    Animator animator;
    animator.notice(execute(rules, world, ann, Use{door})->changes);
    const auto leaf_in = [](const Drawing& drawing) {
        const auto& transform = drawing.instances.begin()->second.back().transform;
        return drawing.origin + Vec3{transform[12], transform[13], transform[14]};
    };
    ASSERT_TRUE(animator.advance(world, 0.15, ann.player(), std::nullopt));
    EXPECT_EQ(animator.objects(), std::vector{door});
    EXPECT_NEAR(leaf_in(animator.drawing(world, {}, false)).x, 0.46 * std::sqrt(0.5), 1e-5);
    animator.advance(world, 0.2, ann.player(), std::nullopt);
    EXPECT_TRUE(animator.objects().empty());
    Drawing drawing;
    drawing.add(world.object(door).value(), world.grid());
    EXPECT_TRUE(is_near(leaf_in(drawing), leaf()));
}

}  // namespace trowel::test
