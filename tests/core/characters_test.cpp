#include "net/protocol/messages.hpp"
#include "network.hpp"
#include "rules/plan.hpp"
#include "yard.hpp"

#include <trowel/tools/animator.hpp>

// Characters that pages walk, and a room checks.
namespace trowel::test {
namespace {

constexpr double frame_seconds = 0.05;

Game with_reach() {
    Game game = village();
    game.rules.reach = 10;
    game.spawn = {-5, 0, 1};
    return game;
}

class OnFoot : public Network {
protected:
    explicit OnFoot(Game game = with_reach()) : Network(std::move(game)) { pass(0.2); }

    /// Ann walks, while both pages and the room keep up with each other.
    void pass(double seconds, const Vec3& way = Vec3{0}) {
        for (int count = 0; count < std::lround(seconds / frame_seconds); ++count) {
            predict(frame_seconds, way);
            exchange();
        }
    }

    void predict(double seconds, const Vec3& way) {
        anns.replica.walk(MoveInput::along(way), seconds + 1e-9);
        anns.replica.attend({});
    }

    void exchange() {
        anns.deliver_to_room();
        bobs.deliver_to_room();
        store.finish_all();
        tick(room, frame_seconds);
        anns.deliver_to_page();
        bobs.deliver_to_page();
    }

    [[nodiscard]] Vec3 in_room() const { return room.world().characters().at(ann); }
    [[nodiscard]] Vec3 seen_by(const Page& page) const { return page.replica.world().characters().at(ann); }

    const PlayerId ann = join("ann", Role::member);
    const PlayerId bob = join("bob", Role::member);
    Page anns{room, ann};
    Page bobs{room, bob};
};

class FreeToFly : public OnFoot {
protected:
    FreeToFly() : OnFoot(village()) {}
};

}  // namespace

TEST_F(OnFoot, APageMovesAtOnceAndTheRoomArrivesAtTheSameBits) {
    as_game(PlaceParts{{{{Shape::ball, {-3, 0, 1.1}, Vec3{1.6}}}}});
    pass(0.2);
    EXPECT_EQ(in_room(), Vec3(-5, 0, 1));
    predict(0.5, east);
    const Vec3 predicted = seen_by(anns);
    EXPECT_GT(predicted.x, -4.5);
    EXPECT_EQ(in_room(), Vec3(-5, 0, 1));
    anns.deliver_to_room();
    EXPECT_EQ(in_room(), predicted);
    pass(1);
    EXPECT_EQ(seen_by(anns), in_room());
    EXPECT_TRUE(is_near(seen_by(bobs), in_room(), 0.001));
}

TEST_F(OnFoot, APageHasItsCharacterByTheTimeThatItIsLoaded) {
    Page late(room, ann);
    late.deliver_to_room();
    for (int round = 0; !late.replica.is_loaded(); ++round) {
        ASSERT_LT(round, 100);
        late.deliver_to_page(1);
        tick(room);
    }
    EXPECT_EQ(late.replica.drawn_feet(), in_room());
}

TEST_F(OnFoot, LagPullsNobodyBack) {
    double furthest = seen_by(anns).x;
    for (int count = 1; count <= 60; ++count) {
        predict(frame_seconds, east);
        tick(room, frame_seconds);
        if (count % 6 == 0) {
            anns.deliver_to_page();
            anns.deliver_to_room();
        }
        ASSERT_NEAR(seen_by(anns).x, furthest += 4.8 * frame_seconds, 1e-6);
    }
}

TEST_F(OnFoot, AWallThatThePageHadNotHeardOfPutsItBack) {
    as_game(piece("wall", {-2, 0, 0}));
    predict(0.5, east);
    EXPECT_GT(seen_by(anns).x, -3);
    pass(0.5);
    EXPECT_NEAR(seen_by(anns).x, -4.4, 0.002);
    EXPECT_TRUE(is_near(anns.replica.drawn_feet().value(), in_room(), 0.005));
}

TEST_F(OnFoot, ReachIsFromWhereTheRoomHasTheCharacter) {
    anns.replica.set_character(ann, Vec3{100, 0, 5});
    anns.replica.attend({.focus = {100, 0, 5}, .presence = {.point = {100, 0, 5}}});
    EXPECT_FALSE(anns.replica.submit(place_at(100)));
    exchange();
    EXPECT_EQ(anns.answers.at(0).refusal.value().reason, Reason::out_of_range);
    EXPECT_EQ(anns.shadow.part_count(), 0U);
}

TEST_F(OnFoot, ReachCannotBeCheatedByHurryingOrByNamingAPlace) {
    const Command far_off = piece("chest", {20, 0, 0});
    for (int message = 0; message < 20; ++message) {
        anns.outbox.push_back(wire::encode(wire::Walk{std::vector(wire::most_inputs, MoveInput{127, 0})}));
    }
    anns.deliver_to_room();
    EXPECT_LT(in_room().x, -5 + 4.8);
    EXPECT_EQ(room.check(Actor::as(ann), far_off).value().reason, Reason::out_of_range);
    for (const std::optional<Vec3>& feet : {std::optional(Vec3{38, 0, 0}), std::optional<Vec3>()}) {
        anns.outbox.push_back(wire::encode(wire::Appear{feet}));
        anns.deliver_to_room();
        EXPECT_EQ(in_room(), Vec3(-5, 0, 1));
    }
    pass(9, east);
    EXPECT_FALSE(room.check(Actor::as(ann), far_off));
}

TEST_F(OnFoot, APageThatSendsStridesWithoutPauseGoesNoFasterThanTime) {
    for (int count = 0; count < 200; ++count) {
        anns.outbox.push_back(wire::encode(wire::Walk{std::vector(30, MoveInput{127, 0})}));
        anns.deliver_to_room();
        tick(room, frame_seconds);
    }
    EXPECT_NEAR(in_room().x, -5 + 4.8 * 10.75, 1);
}

TEST_F(OnFoot, ACommandIsJudgedFromWhereItsSenderStoodEvenIfTheyHangUp) {
    room.submit(Actor::game(), piece("chest", {0, 0, 5}), {});
    anns.outbox.push_back(wire::encode(wire::Request{1, 1, wire::encode_command(piece("chest", {50, 0, 0}))}));
    anns.deliver_to_room();
    anns.cut_off();
    tick(room);
    store.finish_all();
    EXPECT_EQ(room.world().piece_count(), 1);
}

TEST_F(OnFoot, NothingIsPutWhereAnotherStands) {
    pass(0.5, east);
    EXPECT_EQ(bobs.replica.submit(piece("chest", {-2, 0, 0})).value().reason, Reason::blocked);
    EXPECT_EQ(room.check(Actor::as(bob), piece("chest", {-2, 0, 0})).value().reason, Reason::blocked);
    pass(1, east);
    EXPECT_FALSE(bobs.replica.submit(piece("chest", {-2, 0, 0})));
}

TEST_F(OnFoot, ASilentPagesCharacterFallsWhenItsFloorGoes) {
    const ObjectId tower = as_game(PlaceParts{{{block({30, 5, 0}, {2, 10, 2})}}}).first;
    room.set_character(ann, Vec3{30, 10, 0});
    as_game(Demolish{{tower}});
    for (int count = 0; count < 60; ++count) {
        exchange();
    }
    EXPECT_TRUE(is_near(seen_by(bobs), {30, 0, 0}));
}

TEST_F(OnFoot, ACharacterLeavesWithItsPageAndComesBackWhereItWas) {
    pass(1, east);
    const Vec3 left_at = in_room();
    anns.cut_off();
    exchange();
    EXPECT_FALSE(bobs.replica.world().characters().contains(ann));
    anns.connect();
    pass(0.3);
    EXPECT_EQ(seen_by(anns), left_at);
}

TEST_F(OnFoot, OthersAreDrawnAtAnEvenPace) {
    Animator animator;
    double last = 0;
    for (int count = 0; count < 90; ++count) {
        if (count % 3 == 0) {
            pass(frame_seconds, east);
        }
        animator.advance(bobs.replica.world(), frame_seconds / 3, bob, std::nullopt);
        const double step = animator.figures().at(0).feet.x - last;
        last += step;
        if (count > 30) {
            ASSERT_NEAR(step, 4.8 * frame_seconds / 3, 0.005);
        }
    }
    EXPECT_TRUE(is_near(animator.figures().at(0).facing, east, 0.01));
}

TEST_F(FreeToFly, ACharacterAppearsOnWhatIsThereAndGoesWhenAsked) {
    EXPECT_TRUE(room.world().characters().empty());
    as_game(place_at(7));
    anns.replica.appear(Vec3{7, 1, 0});
    pass(0.2);
    EXPECT_EQ(seen_by(bobs), Vec3(7, 2, 0));
    anns.replica.appear(std::nullopt);
    pass(0.2);
    EXPECT_TRUE(bobs.replica.world().characters().empty());
    EXPECT_FALSE(anns.replica.drawn_feet());
}

}  // namespace trowel::test
