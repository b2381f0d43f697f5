#include "network.hpp"
#include "yard.hpp"

// What a room takes over from the last one on its store, besides the world.
namespace trowel::test {
namespace {

struct RecordingHost final : ReplicaHost {
    void send(ByteView message) override { outbox.emplace_back(message.begin(), message.end()); }
    void on_answer(Sequence /*sequence*/, const Answer& answer) override { answers.push_back(answer); }
    void on_changes(const Changes& /*changes*/) override {}

    std::vector<Bytes> outbox;
    std::vector<Answer> answers;
};

class Restart : public testing::Test {
protected:
    Restart() {
        game.rules.reach = 12;
        open();
        as_game(Join{{"ann"}});
    }

    /// As after a kill.
    void open() {
        store.crash(false);
        warnings.clear();
        const auto note = [this](const std::string& warning) { warnings.push_back(warning); };
        room = std::make_unique<Room>(store.load(), RoomOptions{.game = game, .store = &store, .on_warning = note});
    }

    void as_game(const Command& command) {
        room->submit(Actor::game_for(room->world().player_named("ann")), command,
                     [](const Answer& answer) { EXPECT_FALSE(answer.refusal); });
        store.finish_all();
    }

    void connect() {
        link.inbox.clear();
        outbox.clear();
        client = room->connect(link, PlayerId{1});
        replica.connect();
        pass(0.2);
    }

    void pass(double seconds, const Vec3& way = Vec3{0}) {
        for (int count = 0; count < std::lround(seconds / 0.05); ++count) {
            replica.walk(MoveInput::along(way), 0.05 + 1e-9);
            replica.attend({});
            for (const Bytes& message : std::exchange(outbox, {})) {
                room->receive(client, message);
            }
            tick(*room, 0.05);
            while (store.is_saving()) {
                store.finish(failure);
            }
            for (const Bytes& message : std::exchange(link.inbox, {})) {
                replica.receive(message);
            }
        }
    }

    [[nodiscard]] Vec3 feet() const { return room->world().characters().at(PlayerId{1}); }
    [[nodiscard]] static Vec3 center_of_claim(const World& world) { return world.areas().begin()->second.position; }

    Game game = yard();
    ManualStore store;
    std::optional<std::string> failure;
    std::vector<std::string> warnings;
    std::unique_ptr<Room> room;
    QueuedLink link;
    ClientId client = ClientId::none;
    RecordingHost host;
    std::vector<Bytes>& outbox = host.outbox;
    std::vector<Answer>& answers = host.answers;
    Replica replica{host, new_page_id()};
};

}  // namespace

TEST_F(Restart, AnEditOnItsWayIsSavedFarFromTheSpawnKillAfterKill) {
    connect();
    for (int round = 1; round <= 20; ++round) {
        pass(3.5, east);
        pass(0.3);
        const Vec3 before = feet();
        ASSERT_GT(before.x, 16 * round);
        ASSERT_FALSE(replica.submit(piece("table", {before.x / 2 + 2, 0, 3})));
        open();
        connect();
        EXPECT_EQ(feet(), before);
        ASSERT_EQ(answers.size(), round);
        ASSERT_FALSE(answers.back().refusal);
    }
    EXPECT_EQ(store.disk.piece_count(), 20);
}

TEST_F(Restart, WalkingIsSavedFourTimesASecondAndStandingNever) {
    connect();
    const int before = store.commits;
    pass(5, east);
    pass(0.3);
    EXPECT_NEAR(store.commits - before, 19, 3);
    const int after = store.commits;
    pass(5);
    EXPECT_EQ(store.commits, after);
}

TEST_F(Restart, AGameWithNoReachSavesNoCharacter) {
    game.rules.reach = unlimited;
    open();
    connect();
    replica.appear(Vec3{0});
    const int before = store.commits;
    pass(2, east);
    EXPECT_GT(feet().x, 5);
    EXPECT_EQ(store.commits, before);
}

TEST_F(Restart, AStoreThatKeepsNoCharactersGetsNoCommitsForThem) {
    store.keeps_characters = false;
    open();
    connect();
    const int before = store.commits;
    pass(2, east);
    EXPECT_GT(feet().x, 5);
    EXPECT_EQ(store.commits, before);
}

TEST_F(Restart, APlaceThatCouldNotBeSavedIsSavedLaterOrOnShutting) {
    connect();
    failure = "The disk is full";
    pass(1, east);
    failure.reset();
    pass(6);
    EXPECT_EQ(store.characters(), (CharacterPositions{{PlayerId{1}, feet()}}));
    pass(0.1, east);
    room->shut();
    store.finish_all();
    EXPECT_EQ(store.characters(), (CharacterPositions{{PlayerId{1}, feet()}}));
    EXPECT_TRUE(link.closed);
}

TEST_F(Restart, AClaimFollowsItsPieceOntoANewGridAndIsSavedOnlyWithAnEdit) {
    as_game(piece("lantern", {10, 0, 10}));
    game.grid.lattice.cell_size = 4;
    open();
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_TRUE(warnings[0].starts_with("the grid has changed under this world, from cell_size 2, level_height 2,"));
    EXPECT_EQ(center_of_claim(room->world()), Vec3(42, 0, 42));
    EXPECT_EQ(center_of_claim(store.disk), Vec3(21, 0, 21));
    room->submit(Actor::game(), place_at(0), {});
    store.finish("The disk is full");
    EXPECT_EQ(center_of_claim(room->world()), Vec3(42, 0, 42));
    as_game(place_at(0));
    EXPECT_EQ(center_of_claim(store.disk), Vec3(42, 0, 42));
    open();
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Restart, AWorldThatKeptNoRecordHasOnlyItsStrandedClaimsMoved) {
    as_game(piece("lantern", {10, 0, 10}));
    store.game_record.reset();
    open();
    EXPECT_TRUE(warnings.empty());
    game.grid.lattice.cell_size = 4;
    open();
    EXPECT_EQ(warnings.size(), 1);
    EXPECT_EQ(center_of_claim(room->world()), Vec3(42, 0, 42));
}

TEST_F(Restart, AnotherGameAndAnotherGroundAreWarnedOf) {
    game.name = "Moon";
    game.ground.heights = hillside();
    open();
    EXPECT_EQ(warnings, (std::vector<std::string>{
                            R"(this world was last played in the game "Trowel", and this game is "Moon")",
                            "the ground has changed under this world; what stands on it keeps its height"}));
    as_game(place_at(-9));
    open();
    EXPECT_TRUE(warnings.empty());
}

}  // namespace trowel::test
