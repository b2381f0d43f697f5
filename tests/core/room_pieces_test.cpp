#include "net/room/client_stream.hpp"
#include "network.hpp"
#include "yard.hpp"

namespace trowel::test {
namespace {

class SharedYard : public Network {
protected:
    SharedYard() : Network(yard()) { settle({&ann, &bob}); }

    void tell_all(const Command& command) {
        as_game(command);
        settle({&ann, &bob});
    }

    ObjectId anns_chest() {
        EXPECT_FALSE(ann.replica.submit(piece("chest", {0, 0, 0})));
        settle({&ann, &bob});
        return ann.answers.back().created.first;
    }

    Page ann{room, join("ann", Role::member)};
    Page bob{room, join("bob", Role::member)};
};

std::string describe(const Event& event) {
    const auto& piece = std::get<Piece>(event.edit.after ? *event.edit.after : event.edit.before.value());
    return std::array{"placed ", "moved ", "removed "}.at(static_cast<std::size_t>(event.kind)) + piece.name + " at " +
           std::to_string(piece.placement.cell.x) + " by " + std::to_string(static_cast<int>(event.player));
}

}  // namespace

TEST_F(SharedYard, APageGetsTheGameAndEveryArea) {
    tell_all(SetArea{.area = strip(400, 410, Access::closed)});
    Page late(room, ann.replica.player());
    settle({&late});
    EXPECT_EQ(late.replica.world().areas(), room.world().areas());
    EXPECT_EQ(late.replica.rules().game.economy.costs, yard().economy.costs);
    EXPECT_EQ(late.replica.check(piece("bench", {399, 0, 0}))->reason, Reason::not_allowed);
}

TEST_F(SharedYard, APlayersStorageAndTraitsReachTheirPageAlone) {
    const ObjectId chest = anns_chest();
    const TraitKey secret{Holder::of(chest), "coins"};
    tell_all(SetTrait{secret, 64});
    ann.replica.submit(StorePieces{{chest}});
    settle({&ann, &bob});
    tell_all(AddToTrait{secret, 1});
    Page late(room, bob.replica.player());
    settle({&late});
    EXPECT_EQ(ann.replica.world().number(secret), 65);
    for (const Page* page : {&bob, &late}) {
        EXPECT_FALSE(page->replica.world().contains(chest));
        EXPECT_TRUE(page->replica.world().contents().traits.empty());
    }
    ann.replica.submit(MovePiece{chest, {1, 0, 0}});
    settle({&ann, &bob});
    EXPECT_EQ(bob.replica.world().number(secret), 65);
}

TEST_F(SharedYard, WhatALargeEditHasStoredIsSecretFromAPageThatIsStillCatchingUp) {
    const ObjectId chest = anns_chest();
    ClientStream stream(room.rules(), room.world(), bob.replica.player());
    ASSERT_EQ(stream.next({}, {}, 100'000).pieces.size(), 1U);
    ann.replica.submit(StorePieces{{chest}});
    settle({&ann});

    const Changes filling{.traits = {{{Holder::of(chest), "coins"}, std::nullopt, Trait{65}}}};
    CommitSummary summary({&filling, 1}, room.world(), room.rules().game);
    summary.bulk.pieces.insert(chest);
    const Writes writes = stream.next({&summary, 1}, {}, 0);
    EXPECT_TRUE(writes.traits.empty());
    ASSERT_EQ(writes.pieces.size(), 1U);
    EXPECT_FALSE(writes.pieces[0].value);
}

TEST_F(SharedYard, TwoDemolishesInOneTickGiveOneRefund) {
    tell_all(piece("bench", {0, 0, 0}));
    for (Page* page : {&ann, &bob}) {
        EXPECT_FALSE(page->replica.submit(Demolish{room.world().piece_ids()}));
    }
    settle({&ann, &bob});
    EXPECT_FALSE(ann.answers.back().refusal);
    EXPECT_EQ(bob.answers.back().refusal->reason, Reason::invalid);
    EXPECT_EQ(room.world().number(timber_of(ann.replica.player())), 102);
    EXPECT_EQ(room.world().number(timber_of(bob.replica.player())), 100);
}

TEST_F(SharedYard, OfTwoWhoWantOneSlotTheLaterIsRefusedAndNotCharged) {
    ann.replica.submit(piece("wall", {0, 0, 0}, 2));
    bob.replica.submit(piece("wall", {1, 0, 0}, 0));
    settle({&ann, &bob});
    EXPECT_EQ(bob.answers.back().refusal->reason, Reason::occupied);
    EXPECT_EQ(bob.replica.world().contents().pieces, room.world().contents().pieces);
    EXPECT_EQ(bob.replica.world().number(timber_of(bob.replica.player())), 100);
}

TEST_F(SharedYard, APieceCanBeMovedAndStoredBeforeTheRoomHasNamedIt) {
    ann.replica.submit(piece("chest", {0, 0, 0}));
    const ObjectId provisional = ann.replica.world().piece_at({{0, 0, 0}});
    EXPECT_FALSE(ann.replica.submit(MovePiece{provisional, {4, 0, 0}}));
    EXPECT_FALSE(ann.replica.submit(StorePieces{{provisional}}));
    settle({&ann});
    EXPECT_EQ(room.world().stored_count(), 1U);
    EXPECT_TRUE(ann.replica.world().contents() == room.world().contents());
}

TEST_F(SharedYard, APurchaseThatCannotBeSavedIsNotPaidFor) {
    const Writes before = room.world().contents();
    ann.replica.submit(piece("lantern", {9, 0, 9}));
    ann.replica.submit(piece("bench", {0, 0, 0}));
    ann.deliver_to_room();
    store.finish("The disk is full");
    settle({&ann, &bob});
    EXPECT_EQ(ann.answers.back().refusal, Refusal(Reason::not_saved, "The disk is full"));
    EXPECT_TRUE(room.world().contents() == before);
    EXPECT_TRUE(ann.replica.world().contents() == before);
}

TEST_F(SharedYard, PagesThatBuildAtOnceEndUpWithWhatTheRoomShowsThem) {
    Random random(5);
    for (int step = 0; step < cases(1500); ++step) {
        Page& page = random.chance(0.5) ? ann : bob;
        const std::vector<ObjectId> ids = page.replica.world().piece_ids();
        const ObjectId id = ids.empty() ? ObjectId::none : ids.at(random.index(ids.size()));
        const Cell cell{random.below(4), 0, random.below(3)};
        const std::array<Command, 5> commands{piece("table", cell), piece("wall", cell, random.below(4)),
                                              MovePiece{id, cell}, StorePieces{{id}}, Demolish{{id}}};
        page.replica.submit(commands.at(random.index(5)));
        page.deliver_to_room(random.index(2));
        tick(room, 0.04);
        page.deliver_to_page(random.index(4));
        if (store.is_saving() && random.chance(0.4)) {
            store.finish(random.chance(0.1) ? std::optional("Failed") : std::nullopt);
        }
    }
    settle({&ann, &bob});
    EXPECT_TRUE(store.disk.contents() == room.world().contents());
    for (const Page* page : {&ann, &bob}) {
        auto visible = room.world().contents().pieces;
        const PlayerId player = page->replica.player();
        std::erase_if(visible, [&](const auto& write) { return write.value->storage.value_or(player) != player; });
        EXPECT_EQ(page->replica.world().contents().pieces, visible);
        EXPECT_EQ(page->shadow.contents().pieces, visible);
    }
}

TEST(RoomEvents, EachEditIsToldOnceItIsSaved) {
    ManualStore store;
    std::vector<std::string> log;
    Room room(World(), {.game = yard(), .store = &store, .on_event = [&](const Event& event) {
                            log.push_back(describe(event));
                        }});
    const Actor ann = Actor::as(PlayerId{1});
    const ObjectId chest{1};
    room.submit(Actor::game(), Join{{"ann"}}, {});
    room.submit(ann, piece("chest", {1, 0, 0}), {});
    room.submit(ann, piece("chest", {1, 0, 0}), {});
    room.submit(ann, MovePiece{chest, {2, 0, 0}}, {});
    room.submit(ann, StorePieces{{chest}}, {});
    room.submit(ann, MovePiece{chest, {3, 0, 0}}, {});
    room.submit(Actor::game(), Demolish{{chest}}, {});
    EXPECT_TRUE(log.empty());
    store.finish_all();
    room.submit(ann, piece("wall", {9, 0, 0}), {});
    store.finish("Failed");
    EXPECT_EQ(log,
              (std::vector<std::string>{"placed chest at 1 by 1", "moved chest at 2 by 1", "removed chest at 2 by 1",
                                        "moved chest at 3 by 1", "removed chest at 3 by 0"}));
}

TEST(RoomWarnings, OneComesAtThreeQuartersOfTheLimitAndOneForEachLostPiece) {
    World world;
    commit(world, {.pieces = {{ObjectId{1}, Piece{.name = "moat"}}}});
    Game game = yard();
    game.rules.max_objects = 8;
    std::vector<std::string> warnings;
    Room room(std::move(world),
              {.game = game, .on_warning = [&](const std::string& line) { warnings.push_back(line); }});
    EXPECT_NE(warnings.at(0).find("\"moat\""), std::string::npos);
    for (int count = 2; count <= 8; ++count) {
        room.submit(Actor::game(), piece("chest", {count, 0, 0}), {});
        EXPECT_EQ(warnings.size(), count < 6 ? 1U : 2U);
    }
    EXPECT_EQ(warnings.at(1), "the world holds 6 objects, of the 8 that max_pieces allows");
}

}  // namespace trowel::test
