#include "network.hpp"

#include <list>

// A room with so many pages that it updates them a few at a time.
namespace trowel::test {
namespace {

constexpr double crowd_sight = 80;

class Crowd : public testing::Test {
protected:
    Crowd() {
        for (int index = 0; index < 120; ++index) {
            const std::string name = "builder" + std::to_string(index);
            room->submit(Actor::game(), Join{{name, Role::member}}, {});
            store.finish_all();
            pages.emplace_back(*room, room->world().player_named(name));
            spots.emplace_back(index % 12 * 40, 0, index / 12 * 40);
            pages.back().replica.attend({spots.back(), {}, {.point = spots.back()}});
        }
        rest();
    }

    static Game game() {
        Game game;
        game.network.interest_radius = crowd_sight;
        return game;
    }

    void deliver() {
        std::ranges::for_each(pages, [](Page& page) { page.deliver_to_room(); });
        store.finish_all();
        std::ranges::for_each(pages, [](Page& page) { page.deliver_to_page(); });
    }

    std::size_t run_posted() {
        std::size_t count = 0;
        for (; !posted.empty(); ++count) {
            const std::function<void()> task = std::move(posted.front());
            posted.pop_front();
            task();
        }
        return count;
    }

    void rest() {
        for (int round = 0; round < 4; ++round) {
            deliver();
            tick(*room);
            run_posted();
        }
        deliver();
    }

    ManualStore store;
    std::deque<std::function<void()>> posted;
    std::unique_ptr<Room> room = std::make_unique<Room>(
        World(), RoomOptions{.game = game(), .store = &store, .post = [this](std::function<void()> task) {
                                 posted.push_back(std::move(task));
                             }});
    std::list<Page> pages;
    std::vector<Vec3> spots;
};

}  // namespace

TEST_F(Crowd, EachPageEndsWithAllThatIsNearItWhileEverybodyBuildsAndMoves) {
    Random random(1);
    std::size_t placed = 0;
    for (int round = 0; round < 30; ++round) {
        auto spot = spots.begin();
        for (Page& page : pages) {
            *spot += Vec3{random.between(-9, 9), 0, random.between(-9, 9)};
            page.replica.attend({*spot, {}, {.point = *spot}});
            if (random.chance(0.3)) {
                std::ignore = page.replica.submit(place_at(spot->x, spot->z));
                ++placed;
            }
            ++spot;
        }
        deliver();
        tick(*room, 0.01);
        if (random.chance(0.5)) {
            run_posted();
        }
    }
    rest();
    ASSERT_EQ(room->world().part_count(), placed);
    auto spot = spots.begin();
    for (const Page& page : pages) {
        for (const ObjectId id : room->world().part_ids()) {
            const double distance = glm::distance(room->world().solid(id).value().position, *spot);
            const std::optional<Part> held = page.replica.world().part(id);
            ASSERT_TRUE(held ? held == room->world().part(id) && distance < 3 * crowd_sight : distance > crowd_sight);
        }
        ++spot;
    }
}

TEST_F(Crowd, AnEditIsAnsweredBeforeTheOthersAreUpdated) {
    room->submit(Actor::game(), place_at(200, 200), {});
    store.finish_all();
    tick(*room, 0.03);
    ASSERT_FALSE(posted.empty());
    Page& last = pages.back();
    std::ignore = last.replica.submit(place_at(0));
    deliver();
    EXPECT_EQ(last.answers.size(), 1U);
    EXPECT_GT(run_posted(), 1U);
}

TEST_F(Crowd, SlowSavesThatFollowEachOtherKeepNobodyFromHearingOfEdits) {
    room->submit(Actor::game(), place_at(spots.back().x, spots.back().z), {});
    const ObjectId id = room->world().part_ids().at(0);
    for (int save = 0; save < 3; ++save) {
        room->submit(Actor::game(), place_at(5000, save), {});
        tick(*room, 0.05);
        store.finish();
    }
    pages.back().deliver_to_page();
    EXPECT_TRUE(pages.back().replica.world().contains(id));
}

TEST_F(Crowd, APostedTaskMayOutliveItsRoom) {
    tick(*room, 0.03);
    pages.clear();
    room.reset();
    EXPECT_EQ(run_posted(), 1U);
}

}  // namespace trowel::test
