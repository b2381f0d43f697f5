#include "editing_page.hpp"
#include "yard.hpp"

#include <trowel/tools/presenter.hpp>

// What a page holds of the world, and sees of the others.
namespace trowel::test {
namespace {

Game short_sighted() {
    Game game = yard();
    game.network.interest_radius = 80;
    return game;
}

class Interest : public Network {
protected:
    Interest() : Network(short_sighted()) {
        look(ann, {0, 0, 0});
        look(bob, {500, 0, 0});
    }

    void look(Page& page, const Vec3& focus, std::vector<ObjectId> kept = {}) {
        page.replica.attend({focus, std::move(kept), {.point = focus}});
        rest();
    }

    void rest() {
        for (int round = 0; round < 3; ++round) {
            settle({&ann, &bob});
        }
    }

    ObjectId part_at(double x, double z = 0) {
        const ObjectId id = as_game(place_at(x, z)).first;
        rest();
        return id;
    }

    static bool holds(const Page& page, ObjectId id) { return page.replica.world().contains(id); }

    Page ann{room, join("ann")};
    Page bob{room, join("bob", Role::member)};
};

/// A square of `side` by `side` parts, `step` apart, round the origin.
PlaceParts field_of(int side, double step) {
    PlaceParts command;
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 place = glm::ivec2{index % side, index / side} - side / 2;
        command.parts.push_back({.solid = block({step * place.x, 0, step * place.y}, Vec3{0.5})});
    }
    return command;
}

}  // namespace

TEST_F(Interest, APageHoldsAllWithinTheRadiusAndLittleBeyondWhereverItGoes) {
    as_game(field_of(60, 10));
    Random random(1);
    Vec3 focus{0};
    for (int move = 0; move < cases(20); ++move) {
        focus = (random.chance(0.7) ? focus + random.vector(-30, 30) : random.vector(-300, 300)) * Vec3{1, 0, 1};
        look(ann, focus);
        for (const auto& [id, part] : contents(store.disk)) {
            const double distance = glm::distance(part.solid.position, focus);
            ASSERT_TRUE(holds(ann, id) ? distance < 125 : distance > 80) << distance;
        }
    }
    tick(room, 1);
    rest();
    EXPECT_EQ(ann.replica.object_counts().parts, 3600U);
}

TEST_F(Interest, ItArrivesNearestFirstAndCanBeBuiltOnBeforeItIsAllThere) {
    as_game(field_of(220, 0.7));
    Page late(room, ann.replica.player());
    late.replica.attend({.focus = Vec3{0}});
    late.cut_off();
    late.connect();
    late.deliver_to_room();
    late.deliver_to_page();
    EXPECT_TRUE(late.replica.is_live());
    int portions = 0;
    for (; !late.replica.is_loaded(); ++portions) {
        double furthest_held = 0;
        double nearest_missing = 80;
        for (const auto& [id, part] : contents(store.disk)) {
            const double distance = glm::length(part.solid.position);
            furthest_held = std::max(furthest_held, holds(late, id) ? distance : 0);
            nearest_missing = std::min(nearest_missing, holds(late, id) ? 80 : distance);
        }
        // To within one tile's diagonal, until all within the radius is there.
        ASSERT_TRUE(nearest_missing == 80 || furthest_held < nearest_missing + 15);
        settle({&late});
    }
    EXPECT_GT(portions, 3);
}

TEST_F(Interest, TheCountsAreRightFromTheMomentThatAPageIsLive) {
    as_game(field_of(220, 0.7));
    ASSERT_FALSE(ann.replica.submit(place_at(0, 90)));
    rest();
    Page late(room, ann.replica.player());
    late.deliver_to_room();
    for (int round = 0; !late.replica.is_loaded(); ++round) {
        ASSERT_LT(round, 1000);
        late.deliver_to_page(1);
        ASSERT_TRUE(late.replica.is_live());
        ASSERT_EQ(late.replica.object_counts().parts, (220U * 220U) + 1);
        ASSERT_EQ(late.replica.undo_depth().undo, 1U);
        tick(room);
    }
}

TEST_F(Interest, AfterThatOnlyWhatChangesNearbyIsSent) {
    const IdRange field = as_game(field_of(30, 2));
    rest();
    const auto bytes_for = [&](const Command& command) {
        as_game(command);
        tick(room, 0.01);
        const std::size_t bytes = ann.link.inbox.empty() ? 0 : ann.link.inbox.back().size();
        ann.deliver_to_page();
        return bytes;
    };
    const std::size_t near = bytes_for(Translate{{field[7]}, up});
    EXPECT_TRUE(near > 0 && near < 100) << near;
    EXPECT_EQ(bytes_for(place_at(500)), 0U);
}

TEST_F(Interest, AnObjectThatMovesGoesFromOnePageToAnotherWithItsTraits) {
    const ObjectId chest = as_game(piece("chest", {0, 0, 0})).first;
    const TraitKey coins{Holder::of(chest), "coins"};
    as_game(SetTrait{coins, 64});
    rest();
    EXPECT_TRUE(holds(ann, chest) && !holds(bob, chest));
    EXPECT_TRUE(bob.replica.world().contents().traits.empty());
    as_game(MovePiece{chest, {250, 0, 0}});
    rest();
    EXPECT_TRUE(!holds(ann, chest) && holds(bob, chest));
    EXPECT_TRUE(ann.replica.world().contents().traits.empty());
    EXPECT_EQ(bob.replica.world().number(coins), 64);
}

TEST_F(Interest, AGroupComesAndGoesWhole) {
    const std::vector<ObjectId> ids{part_at(0), part_at(0, 900), part_at(0, -900)};
    const auto count_held = [&] { return ann.replica.world().part_count(); };
    EXPECT_EQ(count_held(), 1U);
    as_game(Group{ids});
    rest();
    EXPECT_EQ(count_held(), 3U);
    look(ann, {300, 0, 0});
    EXPECT_EQ(count_held(), 0U);
    look(ann, {0, 0, 900});
    EXPECT_EQ(count_held(), 3U);
    as_game(Demolish{{ids[1]}});
    rest();
    EXPECT_EQ(count_held(), 0U);
}

TEST_F(Interest, AGroupOverSeveralTilesIsLetGoToo) {
    as_game(Group{as_game(field_of(4, 20)).ids()});
    rest();
    EXPECT_EQ(ann.replica.world().part_count(), 16U);
    look(ann, {0, 0, 900});
    EXPECT_EQ(ann.replica.world().part_count(), 0U);
}

TEST_F(Interest, AnAnswerDoesNotWaitForAnothersLargeEditOrBlueprint) {
    look(bob, {0, 0, 0});
    bob.replica.submit(field_of(150, 0.7));
    bob.deliver_to_room();
    store.finish_all();
    bob.deliver_to_page();
    bob.replica.submit(SaveBlueprint{"field", bob.answers.at(0).created.ids()});
    ann.replica.submit(place_at(0));
    for (Page* page : {&bob, &ann}) {
        page->deliver_to_room();
        store.finish_all();
        page->deliver_to_page();
    }
    EXPECT_EQ(ann.answers.size(), 1U);
    EXPECT_TRUE(ann.shadow.part_count() == 1 && ann.shadow.blueprints().empty());
    EXPECT_TRUE(bob.shadow.part_count() == 22'500 && bob.shadow.blueprints().size() == 1);
    rest();
    rest();
    ann.replica.fetch_blueprint("field");
    rest();
    EXPECT_TRUE(ann.shadow.contents() == store.disk.contents());
}

TEST_F(Interest, WhatIsSelectedOrJustEditedStaysWhereverItIs) {
    const ObjectId selected = part_at(0);
    look(ann, {0, 0, 900}, {selected});
    EXPECT_TRUE(holds(ann, selected));
    ann.replica.submit(place_at(-2000));
    rest();
    const ObjectId made = ann.answers.back().created.first;
    EXPECT_TRUE(holds(ann, made));
    ann.replica.submit(place_at(0, 900));
    look(ann, {0, 0, 900});
    EXPECT_FALSE(holds(ann, selected) || holds(ann, made));
}

TEST_F(Interest, WhatIsKeptComesBackWithAnUndoWhereverItIs) {
    bob.replica.submit(place_at(500));
    rest();
    const ObjectId far = bob.answers.back().created.first;
    look(ann, {0, 0, 0}, {far});
    bob.replica.submit(Demolish{{far}});
    rest();
    EXPECT_FALSE(holds(ann, far));
    bob.replica.submit(Undo());
    rest();
    EXPECT_TRUE(holds(ann, far));
}

TEST_F(Interest, ItFollowsWhatIsInHandToo) {
    const ObjectId far = part_at(0, 700);
    const auto handful =
        std::make_shared<CarriedObjects>(CarriedObjects{.ghost = {Part()}, .bounds = {Vec3{-1}, Vec3{1}}});
    ann.replica.attend({.presence = {{0, 0, 680}, handful}});
    rest();
    EXPECT_TRUE(holds(ann, far));
}

TEST_F(Interest, KeepingAnothersStoredPieceGetsNothing) {
    bob.replica.submit(piece("chest", {250, 0, 0}));
    rest();
    const ObjectId chest = bob.answers.back().created.first;
    look(ann, {0, 0, 0}, {chest});
    EXPECT_TRUE(holds(ann, chest));
    bob.replica.submit(StorePieces{{chest}});
    look(ann, {500, 0, 0}, {chest, ObjectId{77}});
    look(bob, {-900, 0, 0});
    EXPECT_TRUE(!holds(ann, chest) && holds(bob, chest));
}

TEST_F(Interest, APageThatSaysNothingOfWhereItIsStartsAtWhatIsBuilt) {
    const ObjectId lonely = part_at(90'000, -90'000);
    Page late(room, ann.replica.player());
    settle({&late});
    EXPECT_TRUE(holds(late, lonely));
    EXPECT_TRUE(is_near(late.replica.home(), {90'000, 1, -90'000}));
}

TEST_F(Interest, ASlowLineGetsItsAnswersAndNoMoreSurroundings) {
    const ObjectId far = part_at(0, 900);
    ann.link.pretended_backlog = 1'000'000;
    ann.replica.submit(place_at(0));
    look(ann, {0, 0, 900});
    EXPECT_EQ(ann.answers.size(), 1U);
    EXPECT_FALSE(holds(ann, far));
    ann.link.pretended_backlog = 0;
    rest();
    EXPECT_TRUE(holds(ann, far));
}

TEST_F(Interest, OnlyBuildersWhoAreNearShowButAllArePresent) {
    EXPECT_EQ(ann.replica.roster().present.size(), 2U);
    EXPECT_TRUE(ann.replica.roster().near.empty());
    look(bob, {30, 0, 0});
    ASSERT_EQ(ann.replica.roster().near.size(), 1U);
    EXPECT_EQ(ann.replica.roster().near.begin()->second, (Builder{bob.replica.player(), {.point = {30, 0, 0}}}));
    bob.cut_off();
    rest();
    EXPECT_EQ(ann.replica.roster(), Roster{{ann.replica.player()}});
}

TEST_F(Interest, AHandfulThatIsTooMuchShowsAsItsBoundsAndAVisitorsNotAtAll) {
    const auto seen_of = [&](std::size_t parts) {
        const CarriedObjects handful{.ghost = Build(parts, Part()), .bounds = {Vec3{-1}, Vec3{1}}};
        bob.replica.attend({.presence = {.handful = std::make_shared<CarriedObjects>(handful)}});
        rest();
        return ann.replica.roster().near.begin()->second.presence.handful;
    };
    EXPECT_EQ(seen_of(500)->ghost.size(), 500U);
    EXPECT_TRUE(seen_of(501)->ghost.empty());
    EXPECT_EQ(drawing_of(*seen_of(501), ann.replica.world()).instances.at({}).size(), 1U);
    join("bob", Role::visitor);
    EXPECT_EQ(seen_of(1), nullptr);
}

TEST_F(Editing, OthersSeeAGhostAndADragInProgress) {
    const std::vector<ObjectId> row = build_row();
    Page watcher(room, join("bob"));
    Presenter presenter;
    const auto seen = [&] {
        page.replica.attend(presenter.attention_of(editor, Vec3{0}));
        settle({&page, &watcher});
        return watcher.replica.roster().near.begin()->second.presence;
    };
    editor.set_tool(Tool::build);
    point_at(-10, 10);
    const Presence ghost = seen();
    EXPECT_TRUE(is_near(ghost.motion.apply(std::get<Part>(ghost.handful->ghost.at(0)).solid.position), {-10, 1, 10}));
    EXPECT_TRUE(is_near(ghost.point, {-10, 2, 10}));

    editor.set_tool(Tool::select);
    press_at(5, 0);
    point_at(5, 10);
    const std::shared_ptr<const CarriedObjects> dragged = seen().handful;
    point_at(5, 20);
    EXPECT_EQ(seen().handful, dragged);
    EXPECT_EQ(dragged->dragged, std::vector{row[1]});
    EXPECT_TRUE(is_near(seen().motion.offset, {0, 0, 20}));
    EXPECT_EQ(watcher.replica.world().solid(row[1]), block({5, 1, 0}));
    editor.release();
    EXPECT_EQ(seen().handful, nullptr);
}

}  // namespace trowel::test
