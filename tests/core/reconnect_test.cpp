#include "editing_page.hpp"
#include "yard.hpp"

// Slow and lost connections.
namespace trowel::test {
namespace {

class Reconnecting : public Editing {
protected:
    Reconnecting() : Editing(yard()) {}

    void come_back() {
        page.connect();
        settle({&page});
        settle({&page});
        EXPECT_TRUE(page.replica.is_live());
        EXPECT_EQ(page.replica.unanswered(), 0U);
        EXPECT_TRUE(page.replica.world().contents() == store.disk.contents());
    }
};

}  // namespace

TEST_F(Reconnecting, TimberForOneWallAndTwoClicksWithin300MillisecondsBuildsOne) {
    const TraitKey timber = timber_of(page.replica.player());
    as_game(SetTrait{timber, 2});
    settle({&page});
    editor.set_tool(Tool::place);
    editor.pieces().hold_new("wall");
    for (const double x : {0.1, 6.1}) {
        press_at(x, 1);
        editor.release();
        tick(room, 0.15);
    }
    EXPECT_GE(page.replica.world().piece_count(), 1U);
    settle({&page});
    for (const World* world : {&page.replica.world(), &std::as_const(store.disk)}) {
        EXPECT_EQ(world->piece_count(), 1U);
        EXPECT_EQ(world->number(timber), 0);
    }
}

TEST_F(Reconnecting, PiecesThatArePickedUpWhenTheConnectionGoesStandWhereTheyStood) {
    as_game(PlacePieces{"chest", {{{0, 0, 0}}, {{2, 0, 0}}}});
    settle({&page});
    const Writes before = store.disk.contents();
    for (const Tool tool : {Tool::move, Tool::select}) {
        editor.set_tool(tool);
        press_at(1, 1);
        if (tool == Tool::move) {
            editor.release();
        }
        point_at(11, 11);
        EXPECT_TRUE(editor.pieces().state().held != ObjectId::none || editor.preview().motion);
        const View view = editor.sight().view;
        editor.set_view({glm::perspective(1.0, 1.0, 1.0, 500.0) * glm::lookAt(Vec3{40}, Vec3{0}, up), view.size()});
        page.cut_off();
        editor.interrupt();
        EXPECT_TRUE(editor.pieces().state().held == ObjectId::none && !editor.preview().motion);
        come_back();
        editor.release();
        settle({&page});
        EXPECT_TRUE(page.replica.world().contents() == before && store.disk.contents() == before);
        editor.set_view(view);
    }
}

TEST_F(Reconnecting, EachEditTakesEffectOnceHoweverFarItHadGot) {
    // Its answer is lost, or it is being saved, or it is waiting, or it never arrived.
    page.replica.submit(place_at(0));
    const ObjectId provisional = page.replica.last_created().first;
    page.deliver_to_room();
    store.finish_all();
    for (int step = 0; step < 3; ++step) {
        page.replica.submit(Translate{{provisional}, up});
    }
    page.deliver_to_room(2);
    page.cut_off();
    EXPECT_EQ(page.replica.world().solid(provisional), block({0, 4, 0}));
    EXPECT_EQ(page.replica.submit(place_at(9)).value().reason, Reason::not_saved);
    come_back();
    EXPECT_EQ(store.disk.part_count(), 1U);
    EXPECT_EQ(store.disk.solid(ObjectId{1}), block({0, 4, 0}));
}

TEST_F(Reconnecting, ARequestThatArrivesTwiceTakesEffectOnce) {
    page.replica.submit(place_at(0));
    const Bytes request = page.outbox.back();
    for (int repeat = 0; repeat < 2; ++repeat) {
        page.outbox.push_back(request);
        settle({&page});
    }
    EXPECT_EQ(store.disk.part_count(), 1U);
    EXPECT_TRUE(page.replica.is_live());
}

TEST_F(Reconnecting, APageCatchesUpInOneStepThatTouchesOnlyWhatDiffers) {
    const std::vector<ObjectId> row = build_row();
    editor.select({row[0]});
    page.cut_off();
    as_game(Demolish{{row[1]}});
    as_game(place_at(20));
    page.writes_seen = 0;
    come_back();
    EXPECT_EQ(page.writes_seen, 2U);
    EXPECT_EQ(editor.selection().ids(), std::vector{row[0]});
}

TEST_F(Reconnecting, APageThatTheRoomHasForgottenSendsNothingAgain) {
    page.replica.submit(place_at(0));
    settle({&page});
    page.replica.submit(place_at(3));
    page.deliver_to_room();
    store.finish_all();
    page.cut_off();
    for (int visit = 0; visit < 32; ++visit) {
        Page other(room, page.replica.player());
        tick(room, 1);
        settle({&other});
        other.replica.submit(place_at(3 * visit, 9));
        settle({&other});
    }
    come_back();
    EXPECT_EQ(store.disk.part_count(), 34U);
}

TEST_F(Reconnecting, OnePlayersEditsAreNotSentAgainAsAnothers) {
    Page shared(room, page.replica.player());
    settle({&shared});
    shared.replica.submit(place_at(0));
    shared.cut_off();
    const ClientId as_bob = room.connect(shared.link, join("bob"));
    shared.replica.connect();
    for (const Bytes& message : std::exchange(shared.outbox, {})) {
        room.receive(as_bob, message);
    }
    shared.deliver_to_page();
    EXPECT_EQ(shared.answers.at(0).refusal.value().reason, Reason::not_saved);
    EXPECT_TRUE(shared.outbox.empty());
    EXPECT_EQ(shared.shadow.part_count(), 0U);
    room.disconnect(as_bob);
}

TEST_F(Reconnecting, AnUndoSelectsWhatItChangedAndNotWhatOthersDidMeanwhile) {
    const std::vector<ObjectId> row = build_row();
    editor.submit(Translate{{row[0]}, up});
    settle({&page});
    as_game(Translate{{row[2]}, up});
    editor.submit(Undo());
    settle({&page});
    EXPECT_EQ(editor.selection().ids(), std::vector{row[0]});
}

}  // namespace trowel::test
