#include "geometry/work_meter.hpp"
#include "net/protocol/messages.hpp"
#include "net/room/histories.hpp"
#include "network.hpp"

namespace trowel::test {

TEST_F(Network, NobodyHearsOfAnEditBeforeItIsSaved) {
    Page ann(room, join("ann"));
    Page bob(room, join("bob"));
    settle({&ann, &bob});
    EXPECT_FALSE(ann.replica.submit(place_at(3)));
    EXPECT_EQ(ann.replica.world().part_count(), 1U);
    ann.deliver_to_room();
    EXPECT_TRUE(ann.link.inbox.empty() && bob.link.inbox.empty());

    Page late(room, room.world().player_named("bob"));
    late.deliver_to_room();
    tick(room);
    for (Page* page : {&bob, &late}) {
        page->deliver_to_page();
        EXPECT_EQ(page->replica.world().part_count(), 0U);
    }

    settle({&ann, &bob, &late});
    EXPECT_EQ(ann.answers.at(0).created.first, ObjectId{1});
    for (const Page* page : {&ann, &bob, &late}) {
        EXPECT_EQ(contents(page->replica.world()), contents(store.disk));
    }
    EXPECT_EQ(store.disk.part(ObjectId{1}).value().placed_by, room.world().player_named("ann"));
}

TEST_F(Network, AReplyThatThrowsDoesNotStopTheRoom) {
    int answers = 0;
    room.submit(Actor::game(), place_at(0), [](const Answer& /*answer*/) { throw std::runtime_error("a game's bug"); });
    room.submit(Actor::game(), place_at(3), [&](const Answer& /*answer*/) { ++answers; });
    EXPECT_THROW(store.finish(), std::runtime_error);
    room.submit(Actor::game(), place_at(6), [&](const Answer& /*answer*/) { ++answers; });
    store.finish_all();
    EXPECT_EQ(answers, 2);
    EXPECT_EQ(store.disk.part_count(), 3U);
}

TEST(Room, RepliesThatEachSubmitTheNextCommandDoNotFillTheStack) {
    Room room{World()};
    int left = 200'000;
    Room::Reply go_on = [&](const Answer& /*answer*/) {
        if (--left > 0) {
            room.submit(Actor::game(), Join{{"bot", Role::member}}, go_on);
        }
    };
    go_on({});
    EXPECT_EQ(left, 0);
}

TEST_F(Network, CommandsThatArriveDuringASaveShareTheNext) {
    std::vector<ObjectId> answered;
    for (int index = 0; index < 10; ++index) {
        room.submit(Actor::game(), place_at(index),
                    [&](const Answer& answer) { answered.push_back(answer.created.first); });
    }
    store.finish_all();
    EXPECT_EQ(store.commits, 2);
    EXPECT_EQ(answered, (IdRange{ObjectId{1}, 10}.ids()));
}

TEST_F(Network, AFailedSaveTakesBackItsBatchAndAllThatFollowed) {
    Page ann(room, join("ann"));
    settle({&ann});
    ann.replica.submit(place_at(0));
    settle({&ann});
    ann.replica.submit(Translate{{ObjectId{1}}, up});
    ann.replica.submit(Demolish{{ObjectId{1}}});
    ann.replica.submit(place_at(5));
    ann.deliver_to_room();
    store.finish("disk full");
    settle({&ann});
    ASSERT_EQ(ann.answers.size(), 4U);
    for (std::size_t index = 1; index < 4; ++index) {
        EXPECT_EQ(ann.answers[index].refusal, Refusal(Reason::not_saved, "disk full"));
    }
    EXPECT_EQ(store.disk.solid(ObjectId{1}), block({0, 1, 0}));
    EXPECT_EQ(contents(room.world()), contents(store.disk));
    EXPECT_EQ(contents(ann.replica.world()), contents(store.disk));
}

TEST_F(Network, ACommandSubmittedFromAReplyIsNotLostWithAFailedSave) {
    room.submit(Actor::game(), place_at(1),
                [&](const Answer& /*answer*/) { room.submit(Actor::game(), place_at(3), {}); });
    room.submit(Actor::game(), place_at(2), {});
    store.finish("disk full");
    store.finish_all();
    ASSERT_EQ(store.disk.part_count(), 1U);
    EXPECT_EQ(contents(store.disk).front().second.solid.position.x, 3);
    EXPECT_EQ(contents(room.world()), contents(store.disk));
}

TEST_F(Network, AnObjectCanBeEditedBeforeTheRoomHasNamedIt) {
    Page ann(room, join("ann"));
    settle({&ann});
    ann.replica.submit(place_at(0));
    const ObjectId provisional = ann.replica.world().part_ids().at(0);
    ann.replica.submit(Translate{{provisional}, up});
    room.submit(Actor::game(), place_at(50), {});
    ann.deliver_to_room(1);
    store.finish_all();
    ann.deliver_to_page();
    EXPECT_EQ(ann.replica.world().solid(ObjectId{2}), block({0, 2, 0}));
    settle({&ann});
    EXPECT_EQ(store.disk.solid(ObjectId{2}), block({0, 2, 0}));
    EXPECT_EQ(contents(ann.replica.world()), contents(store.disk));
}

TEST_F(Network, TheRoomHasTheLastWord) {
    Page ann(room, join("ann", Role::member));
    settle({&ann});
    EXPECT_FALSE(ann.replica.submit(place_at(0)));
    join("ann", Role::visitor);
    settle({&ann});
    EXPECT_EQ(ann.answers.at(0).refusal.value().reason, Reason::not_allowed);
    EXPECT_EQ(ann.shadow.part_count(), 0U);
    EXPECT_EQ(ann.replica.check(place_at(0)).value().reason, Reason::not_allowed);
}

TEST_F(Network, AShutRoomSavesAndAnswersWhatHasArrivedAndThenHangsUp) {
    Page ann(room, join("ann"));
    settle({&ann});
    for (const double x : {0, 3, 6}) {
        ann.replica.submit(place_at(x));
    }
    ann.deliver_to_room(2);
    room.shut();
    EXPECT_FALSE(ann.link.closed || room.is_idle());
    settle({&ann});
    EXPECT_TRUE(ann.link.closed && room.is_idle());
    EXPECT_EQ(ann.answers.size(), 2U);
    EXPECT_EQ(store.disk.part_count(), 2U);
}

TEST(Histories, TheLargestGivesWayWhenAllAreTooLarge) {
    const Rules rules;
    World world;
    commit(world, {.players = {{PlayerId{1}, Player{"ann"}}, {PlayerId{2}, Player{"bob"}}}});
    Histories histories(world, nullptr, 20'000);
    WorkMeter meter;
    StepContext context{meter};
    for (int step = 0; step < 20; ++step) {
        EXPECT_TRUE(histories.execute(rules, PlayerId{1}, PlaceParts{std::vector<Part>(1000)}, context));
        EXPECT_TRUE(histories.execute(rules, PlayerId{2}, place_at(step), context));
        histories.keep();
    }
    EXPECT_LE(histories.of(PlayerId{1}).bytes() + histories.of(PlayerId{2}).bytes(), 20'000U);
    EXPECT_GT(histories.of(PlayerId{1}).depth().undo, 0U);
    EXPECT_EQ(histories.of(PlayerId{2}).depth().undo, 20U);
}

TEST(Messages, KeepEveryPropertyAndAreRefusedWhenCutShort) {
    Random random(1);
    wire::Update update{.receipts = {{7, {Refusal(Reason::blocked, "Here"), {ObjectId{4}, 2}, {ObjectId{4}}}}}};
    World world;
    for (std::uint64_t id = 1; id < 20; ++id) {
        const Part part{random.solid(100'000),
                        static_cast<Material>(random.below(material_count)),
                        Color::from_rgb(static_cast<std::uint32_t>(random.below(1 << 24))),
                        random.between(0, 1),
                        random.between(0, 1),
                        random.chance(0.5),
                        random.chance(0.5),
                        random.chance(0.5),
                        random.chance(0.5) ? "Dach" : "",
                        static_cast<PlayerId>(random.below(3))};
        commit(world, {.parts = {{ObjectId{id}, part}}});
        update.writes.parts.push_back({ObjectId{id}, id % 5 == 0 ? std::nullopt : world.part(ObjectId{id})});
    }
    const Bytes bytes = wire::encode(update);
    const auto decoded = std::get<wire::Update>(wire::decode_to_page(bytes).value());
    EXPECT_EQ(decoded.writes, update.writes);
    EXPECT_EQ(decoded.receipts.at(0).answer.refusal, update.receipts[0].answer.refusal);
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_FALSE(wire::decode_to_page(ByteView(bytes).first(length)));
    }
}

}  // namespace trowel::test
