// The manual's C++ samples that are in no example. pages.test.js checks that the manual has them as they are here.
#include <trowel/client/client.hpp>
#include <trowel/nav/navmesh.hpp>
#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>
#include <trowel/physics/physics.hpp>
#include <trowel/script/interpreter.hpp>
#include <trowel/script/saving.hpp>
#include <trowel/store/world_file.hpp>
#include <trowel/tools/batches.hpp>
#include <trowel/tools/controls.hpp>
#include <trowel/world/scenery.hpp>
#include <trowel/world/transaction.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <utility>

using namespace trowel;

namespace {

Command one_block() {
    return PlaceParts{{Part{.solid = {.position = {0, 1, 0}}}}};
}

class Journal final : public Store {
public:
    void save(const Commit& commit, Done done) override {
        for (const Changes& changes : commit.changes) {
            entries.push_back(changes.forward());
        }
        done(std::nullopt);
    }

    [[nodiscard]] Receipts receipts() const override { return {}; }

    std::vector<Writes> entries;
};

class Workbench final : public ReplicaHost {
public:
    void send(ByteView message) override { outbox.emplace_back(message.begin(), message.end()); }
    void on_welcome() override {
        controls.keys() = replica.rules().game.keys;
        batches.notice_new_grid(replica.world());
    }
    void on_answer(Sequence sequence, const Answer& answer) override { editor.notice_answer(sequence, answer); }
    void on_changes(const Changes& changes) override {
        editor.notice(changes);
        batches.notice(changes);
    }

    std::vector<Bytes> outbox;
    Replica replica{*this, PageId{1}};
    Editor editor{replica};
    Controls controls{editor};
    Batches batches;
};

struct Inbox final : Link {
    void send(ByteView message) override { messages.emplace_back(message.begin(), message.end()); }
    void close(std::string_view cause) override { ADD_FAILURE() << cause; }

    std::vector<Bytes> messages;
};

TEST(Manual, Scenery) {
    Room room(World(), {.game = {.parts = {.overlap = false}}});

    auto scenery = std::make_shared<Scenery>();
    room.add_scenery(scenery);
    scenery->set(0, {Solid{.shape = Shape::ball, .position = {9, 0, 9}, .size = {6, 6, 6}}});
    const std::uint64_t cart = 1;
    scenery->set(cart, {Solid{.position = {0, 1, 0}, .size = {4, 2, 2}}});  // Again whenever it moves.

    EXPECT_EQ(room.check(Actor::game(), one_block()).value_or(Refusal(Reason::invalid)).reason, Reason::blocked);
}

TEST(Manual, AWorldFile) {
    const std::filesystem::path path = testing::TempDir() + "trowel-manual.world";
    std::filesystem::remove(path);
    {
        WorldFile file(path);
        Room room(file.load(), {.store = &file});
        room.submit(Actor::game(), one_block(), {});
    }
    EXPECT_EQ(read_world(path).part_count(), 1U);
    std::filesystem::remove(path);
}

TEST(Manual, AStoreOfOnesOwn) {
    Journal journal;
    Room(World(), {.store = &journal}).submit(Actor::game(), one_block(), {});

    World world;
    for (const Writes& writes : journal.entries) {
        commit(world, writes);
    }
    Room room(std::move(world), {.store = &journal});

    EXPECT_EQ(room.world().part_count(), 1U);
}

TEST(Manual, TheEditor) {
    Room room{World()};
    room.submit(Actor::game(), Join{{.name = "ann"}}, {});
    Workbench bench;
    Inbox inbox;
    const ClientId client = room.connect(inbox, room.world().player_named("ann"));
    bench.replica.connect();
    for (int tick = 0; tick < 5; ++tick) {
        for (const Bytes& message : std::exchange(bench.outbox, {})) {
            room.receive(client, message);
        }
        room.tick(0.04 * tick);
        for (const Bytes& message : std::exchange(inbox.messages, {})) {
            bench.replica.receive(message);
        }
    }
    const glm::dmat4 projection = glm::perspective(1.0, 16.0 / 9, 0.1, 1000.0);
    const glm::dmat4 view = glm::lookAt(Vec3{0, 10, 10}, Vec3{0}, up);

    bench.editor.set_view({projection * view, {1280, 720}});
    bench.editor.set_tool(Tool::build);
    bench.controls.move_pointer({640, 360});
    const std::optional<Ghost> ghost = bench.editor.preview().ghost;
    bench.controls.press("MouseLeft");
    bench.controls.release("MouseLeft");
    const std::vector<Batch> changed = bench.batches.take_changed(bench.replica.world(), bench.editor.selection());

    EXPECT_TRUE(ghost);
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_EQ(changed[0].instances.size(), 1U);
}

TEST(Manual, AClientOnARoom) {
    Room room{World()};
    room.submit(Actor::game(), Join{{.name = "ann"}}, {});
    Client client(room, room.world().player_named("ann"), PageId{1});

    const Vec3 camera_target{0};
    const glm::dmat4 projection = glm::perspective(1.0, 16.0 / 9, 0.1, 1000.0);
    const glm::dmat4 view = glm::lookAt(Vec3{0, 10, 10}, camera_target, up);
    const double frame_seconds = 0.1;
    double now = 0;
    std::size_t uploaded = 0;
    const auto upload = [&](const Batch& batch) { uploaded += batch.instances.size(); };
    const auto run_frames = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            now += frame_seconds;

            client.editor().set_view({projection * view, {1280, 720}});
            client.attend(camera_target);
            client.advance(frame_seconds);
            room.tick(now);
            for (const Batch& batch : client.take_batches()) {
                upload(batch);
            }
        }
    };

    run_frames();
    client.editor().set_tool(Tool::build);
    client.controls().move_pointer({640, 360});
    client.controls().press("MouseLeft");
    client.controls().release("MouseLeft");
    run_frames();

    EXPECT_EQ(room.world().part_count(), 1U);
    EXPECT_GT(uploaded, 0U);
}

TEST(Manual, AScript) {
    Room room{World()};

    Interpreter interpreter(room);
    const LineAnswer answer = interpreter.run(R"({"op":"place_part","position":[0,1,0]})");
    const std::string saved = save_script(room.world(), room.rules().game);

    Room restored{World()};
    const Playback playback = Interpreter(restored).play(saved);

    EXPECT_EQ(answer.json, R"({"ok":true,"id":1})");
    EXPECT_TRUE(playback.failures.empty());
    EXPECT_TRUE(restored.world().contents() == room.world().contents());
}

TEST(Manual, Activities) {
    const Game game;

    auto navmesh = std::make_shared<Navmesh>(game);
    Room room(World(), {.game = game, .activities = {std::make_shared<Physics>(game), navmesh}});
    room.step(60);
    const std::optional<Path> path = navmesh->path(room.world(), {0, 0, 0}, {20, 0, 5});

    EXPECT_TRUE(path);
}

}  // namespace
