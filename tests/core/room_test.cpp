#include "net/messages.hpp"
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
    late.deliver_to_page();
    EXPECT_TRUE(late.replica.is_live());
    EXPECT_EQ(late.replica.world().part_count(), 0U);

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

TEST_F(Network, ADroppedFileIsOneCommand) {
    Page ann(room, join("ann"));
    settle({&ann});
    EXPECT_TRUE(ann.replica.drop_file(Bytes(3), {{7, 0, 7}}));
    EXPECT_TRUE(ann.replica.drop_file({}, {}));
    settle({&ann});
    EXPECT_EQ(ann.answers.at(0).created.count, 3U);
    EXPECT_EQ(ann.answers.at(0).warnings, std::vector<std::string>{"A warning"});
    EXPECT_EQ(ann.answers.at(1).refusal, Refusal(Reason::invalid, "Empty"));
    EXPECT_EQ(ann.replica.world().solid(ObjectId{3}), block({7, 1, 7}));
}

TEST_F(Network, APageThatMakesNoSenseIsToldAndClosed) {
    const PlayerId player = join("ann");
    const std::vector<std::pair<Bytes, std::string>> mistakes{
        {wire::encode(wire::Hello{99}), "Reload"},
        {wire::encode(wire::Request{1, 1, place_at(0)}), "out of order"},
        {wire::encode(wire::Request{1, 1, Join{{"eve", Role::owner}}}), "could not read"},
        {Bytes{0xFF, 0xFF}, "could not read"},
        {Bytes{}, "could not read"},
    };
    for (const auto& [message, cause] : mistakes) {
        Page page(room, player);
        page.outbox.push_front(message);
        settle({&page});
        EXPECT_TRUE(page.link.closed);
        EXPECT_NE(page.replica.farewell().find(cause), std::string::npos) << page.replica.farewell();
    }
    EXPECT_EQ(room.world().part_count(), 0U);
}

namespace {

Command random_command(const World& world, Random& random) {
    std::vector<ObjectId> ids = world.part_ids();
    std::erase_if(ids, [&](ObjectId /*id*/) { return random.chance(0.7); });
    switch (ids.empty() ? 0 : random.below(5)) {
    case 1:
        return Translate{ids, random.vector(-3, 3)};
    case 2:
        return Turn{ids, random.direction(), random.between(0, 360), random.vector(-3, 3)};
    case 3:
        return Demolish{{ids.back()}};
    default:
        return PlaceParts{{Part{
            .solid = random.solid(20), .is_protected = random.chance(0.3), .name = std::to_string(random.below(3))}}};
    }
}

void take_random_step(Page& page, ManualStore& store, Random& random) {
    const int choice = random.below(100);
    if (choice < 25) {
        page.replica.submit(random_command(page.replica.world(), random));
    } else if (choice < 50) {
        page.deliver_to_room(1);
    } else if (choice < 85) {
        page.deliver_to_page(2);
    } else if (choice < 99 && store.is_saving()) {
        store.finish(random.chance(0.15) ? std::optional<std::string>("disk full") : std::nullopt);
    } else if (choice == 99) {
        page.cut_off();
        page.connect();
    }
}

}  // namespace

TEST(Replicas, ConvergeThroughDelaysLostConnectionsAndFailedSaves) {
    for (int seed = 0; seed < cases(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(static_cast<std::uint64_t>(seed));
        ManualStore store;
        Room room(World(), {.store = &store});
        std::deque<Page> pages;
        for (const char* name : {"ann", "bob", "cat"}) {
            room.submit(Actor::game(), Join{{name, Role::member}}, {});
            store.finish_all();
            pages.emplace_back(room, room.world().player_named(name));
        }
        for (int step = 0; step < 600; ++step) {
            Page& page = pages[static_cast<std::size_t>(random.below(3))];
            take_random_step(page, store, random);
            ASSERT_EQ(contents(page.shadow), contents(page.replica.world()));
        }
        for (Page& page : pages) {
            page.deliver_to_room();
        }
        store.finish_all();
        EXPECT_GT(store.disk.part_count(), 0U);
        EXPECT_EQ(contents(room.world()), contents(store.disk));
        for (Page& page : pages) {
            page.deliver_to_page();
            EXPECT_EQ(page.replica.unanswered(), 0U);
            EXPECT_EQ(contents(page.shadow), contents(store.disk));
        }
    }
}

TEST(Messages, KeepEveryPropertyAndAreRefusedWhenCutShort) {
    Random random(1);
    wire::Update update{.answered = 7, .answer = {Refusal(Reason::blocked, "Here"), {ObjectId{4}, 2}, {"Note"}}};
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
    EXPECT_EQ(decoded.answer.refusal, update.answer.refusal);
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_FALSE(wire::decode_to_page(ByteView(bytes).first(length)));
    }
}

}  // namespace trowel::test
