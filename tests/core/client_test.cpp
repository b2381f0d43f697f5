#include "network.hpp"

#include <trowel/client/client.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace trowel::test {
namespace {

class LocalClient : public testing::Test {
protected:
    PlayerId join(const std::string& name) {
        room.submit(Actor::game(), Join{{name, Role::member}}, {});
        return room.world().player_named(name);
    }

    void run_frames(Client& each) {
        for (int frame = 0; frame < 3; ++frame) {
            each.attend(Vec3{0});
            each.advance(0.1);
            tick(room);
        }
        each.advance(0);
    }

    void aim_at_the_origin() {
        const auto camera = glm::perspective(1.0, 1.0, 0.1, 1000.0) * glm::lookAt(Vec3{0, 20, 20}, Vec3{0}, up);
        client.editor().set_view({camera, {800, 800}});
        client.editor().set_tool(Tool::build);
        client.controls().move_pointer({400, 400});
    }

    Room room{World()};
    std::vector<Answer> answers;
    Client client{room, join("ann"), new_page_id(),
                  [this](Sequence /*sequence*/, const Answer& answer) { answers.push_back(answer); }};
};

TEST_F(LocalClient, BuildsInTheRoomAndDrawsWhatItBuilt) {
    run_frames(client);
    ASSERT_TRUE(client.replica().is_live());
    aim_at_the_origin();
    EXPECT_FALSE(client.take_ghost()->drawing.instances.empty());
    EXPECT_FALSE(client.take_ghost());
    EXPECT_FALSE(client.ghost_state()->refusal);

    client.editor().press(false);
    EXPECT_FALSE(client.editor().release());
    run_frames(client);
    EXPECT_EQ(room.world().part_count(), 1);
    EXPECT_EQ(answers.at(0).created.first, ObjectId{1});
    EXPECT_EQ(client.take_batches().size(), 1);
    EXPECT_TRUE(client.take_batches().empty());
    client.redraw();
    EXPECT_EQ(client.take_batches().size(), 1);
}

TEST_F(LocalClient, TellsOfEachChangeOnce) {
    room.submit(Actor::game(), place_at(0), {});
    run_frames(client);
    for (const Topic topic : {Topic::game, Topic::areas, Topic::inventory, Topic::selection, Topic::settings}) {
        EXPECT_TRUE(client.take_change(topic));
        EXPECT_FALSE(client.take_change(topic));
    }
    client.editor().select({ObjectId{1}});
    EXPECT_TRUE(client.take_change(Topic::selection));
    room.submit(Actor::game(), Translate{{ObjectId{1}}, east}, {});
    run_frames(client);
    EXPECT_TRUE(client.take_change(Topic::selection));
    EXPECT_FALSE(client.take_change(Topic::areas));
    EXPECT_EQ(summarize_selection(client.editor()).bounds.low.x, 0);
}

TEST_F(LocalClient, SeesAnotherPlayersGhostUntilTheyLeave) {
    std::optional<Client> other(std::in_place, room, join("bob"), new_page_id());
    run_frames(*other);
    aim_at_the_origin();
    run_frames(client);
    run_frames(*other);
    const std::vector<RemoteBuilder> near = other->take_builders().value();
    ASSERT_EQ(near.size(), 1);
    EXPECT_FALSE(near[0].drawing->instances.empty());
    other.reset();
    run_frames(client);
    EXPECT_EQ(client.replica().roster().present.size(), 1);
}

TEST_F(LocalClient, NeedsAPlayerWhoHasJoined) {
    EXPECT_THROW(Client(room, PlayerId{9}, new_page_id()), std::invalid_argument);
}

}  // namespace
}  // namespace trowel::test
