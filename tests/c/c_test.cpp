#include <gtest/gtest.h>
#include <trowel.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr const char* walls_for_wood =
    "[parts]\noverlap = false\n[start]\nwood = 5\n[pieces.wall]\nslot = 'wall'\ncost = { wood = 2 }\n";

trowel_part block_at(double x, double y, double z) {
    trowel_part part = trowel_default_part();
    part.solid.position = {x, y, z};
    return part;
}

trowel_ray down_onto(double x, double z) {
    return {{x, 50, z}, {0, -3, 0}};
}

std::size_t count_in(const trowel_world* world) {
    std::size_t count = 0;
    EXPECT_EQ(trowel_world_ids(world, nullptr, nullptr, 0, &count), TROWEL_OK);
    return count;
}

class FromC : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(trowel_room_create(walls_for_wood, nullptr, 0, &room), TROWEL_OK);
        ASSERT_EQ(trowel_room_join(room, "ann", TROWEL_MEMBER, &ann), TROWEL_OK);
        world = trowel_room_world(room);
    }

    void TearDown() override {
        trowel_replica_destroy(replica);
        trowel_room_destroy(room);
    }

public:
    // NOLINTNEXTLINE(modernize-use-nodiscard): most tests need only the part.
    trowel_id place(const trowel_part& part) const {
        trowel_id id = 0;
        EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &part, 1, &id), TROWEL_OK);
        return id;
    }

    [[nodiscard]] std::int64_t number_of(const char* name) const {
        trowel_trait trait{};
        static_cast<void>(trowel_world_trait(world, {ann, 0}, name, &trait));
        return trait.number;
    }

    /// Wired straight together, so that each receives from within the other's callback.
    void connect_replica() {
        const auto to_room = [](void* user, const std::uint8_t* message, std::size_t size) {
            auto* self = static_cast<FromC*>(user);
            EXPECT_EQ(trowel_room_receive(self->room, self->connection, message, size), TROWEL_OK);
        };
        const auto to_replica = [](void* user, const std::uint8_t* message, std::size_t size) {
            EXPECT_EQ(trowel_replica_receive(static_cast<FromC*>(user)->replica, message, size), TROWEL_OK);
        };
        const auto answered = [](void* user, std::uint32_t, trowel_status status, const char*, trowel_id first,
                                 std::size_t) { static_cast<FromC*>(user)->answers.emplace_back(status, first); };
        ASSERT_EQ(trowel_replica_create({this, to_room, answered, nullptr}, &replica), TROWEL_OK);
        ASSERT_EQ(trowel_room_connect(room, ann, {this, to_replica, nullptr, nullptr}, &connection), TROWEL_OK);
        ASSERT_EQ(trowel_replica_connect(replica), TROWEL_OK);
        run_for_a_second();
    }

    void run_for_a_second() {
        for (int tick = 0; tick < 25; ++tick) {
            ASSERT_EQ(trowel_room_tick(room, now += 0.04), TROWEL_OK);
        }
    }

    trowel_room* room = nullptr;
    const trowel_world* world = nullptr;
    trowel_player ann = 0;
    trowel_replica* replica = nullptr;
    trowel_connection connection = 0;
    std::vector<std::pair<trowel_status, trowel_id>> answers;
    double now = 0;
};

TEST_F(FromC, AFreePieceIsAimedPlacedAndCarried) {
    trowel_room_destroy(room);
    ASSERT_EQ(trowel_room_create("[pieces.crate]\nslot = 'free'\nsnap = 1", nullptr, 0, &room), TROWEL_OK);
    world = trowel_room_world(room);
    const trowel_asker game = trowel_as_game(room);
    std::array<trowel_id, 2> ids{};
    trowel_spot spot{};
    for (trowel_id& id : ids) {
        ASSERT_EQ(trowel_aim_free_piece(world, down_onto(0.9, 0), "crate", 12, 1, &spot), TROWEL_OK);
        ASSERT_EQ(trowel_place_free_piece(game, "crate", nullptr, spot, &id), TROWEL_OK);
    }
    EXPECT_EQ(trowel_move_free_piece(game, ids[0], {{5, 1, 0}, {0, 0, 0, 1}}), TROWEL_UNSUPPORTED);
    EXPECT_STREQ(trowel_status_name(TROWEL_UNSUPPORTED), "unsupported");
    ASSERT_EQ(trowel_move_free_piece(game, ids[0], {{5, 0, 0}, {0, 1, 0, 0}}), TROWEL_OK);
    trowel_id on = 0;
    ASSERT_EQ(trowel_world_spot(world, ids[1], &spot, &on), TROWEL_OK);
    EXPECT_EQ(std::tuple(spot.position.x, spot.position.y, spot.rotation.y, on), std::tuple(5, 2, 1, ids[0]));
    EXPECT_EQ(trowel_world_spot(world, 99, &spot, nullptr), TROWEL_NOTHING);
    EXPECT_EQ(trowel_place_free_piece(game, nullptr, nullptr, spot, nullptr), TROWEL_INVALID);
    EXPECT_EQ(trowel_retrieve_free_piece(game, ids[0], spot), TROWEL_NOT_STORED);

    std::vector<std::pair<double, int>> seen;
    const trowel_hook note = [](void* user, const trowel_edit* edit) -> trowel_status {
        trowel_spot arriving{};
        const trowel_status status = trowel_world_spot(edit->world, edit->object.id, &arriving, nullptr);
        static_cast<decltype(seen)*>(user)->emplace_back(arriving.position.x, trowel_edit_is_carried(edit));
        return status;
    };
    ASSERT_EQ(trowel_room_set_hook(room, TROWEL_CHECK_PLACE, note, &seen), TROWEL_OK);
    ASSERT_EQ(trowel_move_free_piece(game, ids[0], {{7, 0, 0}, {0, 1, 0, 0}}), TROWEL_OK);
    EXPECT_EQ(seen, (decltype(seen){{7, 0}, {7, 1}}));
}

TEST(StructureFromC, PiecesAreDamagedRepairedUpgradedAndHeldUpByScenery) {
    const char* game = "[support]\nwood = { strength = 100, loss_up = 10, loss_across = 25 }\n[pieces]\n"
                       "log = { support = 'wood', max_health = 50, upgrades_to = ['beam'] }\n"
                       "beam = { support = 'wood', max_health = 80, loss_up = 1 }\n";
    trowel_room* room = nullptr;
    ASSERT_EQ(trowel_room_create(game, nullptr, 0, &room), TROWEL_OK);
    const trowel_asker asker = trowel_as_game(room);
    std::array<trowel_id, 2> ids{};
    trowel_piece log{};
    std::ranges::copy(std::string_view("log"), log.name);
    for (trowel_id& id : ids) {
        ASSERT_EQ(trowel_place_piece(asker, &log, &id), TROWEL_OK);
        ++log.cell.y;
    }
    const auto support_of_top = [&] {
        std::int32_t value = -1;
        return trowel_world_support(trowel_room_world(room), ids[1], &value) == TROWEL_OK ? value : -1;
    };
    EXPECT_EQ(trowel_upgrade(asker, ids[1], "beam"), TROWEL_OK);
    EXPECT_EQ(support_of_top(), 99);
    trowel_solid cliff = trowel_default_part().solid;
    cliff.position = {-1, 3, 1};
    cliff.size = {2, 1, 2};
    EXPECT_EQ(trowel_room_set_scenery(room, 1, &cliff, 1), TROWEL_OK);
    EXPECT_EQ(support_of_top(), 100);
    EXPECT_EQ(trowel_room_set_scenery(room, 1, nullptr, 0), TROWEL_OK);
    EXPECT_EQ(trowel_damage(asker, ids.data(), 1, 49), TROWEL_OK);
    EXPECT_EQ(trowel_repair(asker, ids[0]), TROWEL_OK);
    for (const int left : {99, -1}) {
        EXPECT_EQ(trowel_damage_within(asker, {0, 0, 0}, 1, 30), TROWEL_OK);
        EXPECT_EQ(support_of_top(), left);
    }
    trowel_room_destroy(room);
}

TEST_F(FromC, APartIsAimedPlacedDraggedAndUndone) {
    place(block_at(10, 1, 0));
    trowel_part ghost = trowel_default_part();
    ASSERT_EQ(trowel_aim_part(world, down_onto(0.1, 0.1), 1, &ghost.solid), TROWEL_OK);
    EXPECT_EQ(ghost.solid.position.y, 1);
    const trowel_id id = place(ghost);

    trowel_dragger* dragger = nullptr;
    trowel_vec3 offset{};
    ASSERT_EQ(trowel_dragger_grab(world, &id, 1, ghost.solid.position, &dragger), TROWEL_OK);
    ASSERT_EQ(trowel_dragger_follow(dragger, down_onto(10, 0), 0.5, &offset), TROWEL_OK);
    trowel_dragger_destroy(dragger);
    ASSERT_EQ(trowel_translate(trowel_as_player(room, ann), &id, 1, offset), TROWEL_OK);

    trowel_hit hit{};
    ASSERT_EQ(trowel_cast_ray(world, down_onto(10, 0), &hit), TROWEL_OK);
    EXPECT_EQ(hit.object, id);
    EXPECT_EQ(hit.point.y, 4);
    ASSERT_EQ(trowel_undo(trowel_as_player(room, ann)), TROWEL_OK);
    double distance = 0;
    ASSERT_EQ(trowel_sweep(world, &id, 1, {1, 0, 0}, 100, &distance), TROWEL_OK);
    EXPECT_EQ(distance, 8);
    EXPECT_EQ(trowel_sweep(world, &id, 1, {0, 1, 0}, 100, &distance), TROWEL_NOTHING);
}

TEST_F(FromC, APieceIsPaidForStoredAndBroughtBack) {
    const trowel_asker asker = trowel_as_player(room, ann);
    trowel_piece ghost{};
    std::string("wall").copy(ghost.name, 4);
    trowel_id id = 0;
    ASSERT_EQ(trowel_aim_piece(world, down_onto(0.1, 1), &ghost), TROWEL_OK);
    ASSERT_EQ(trowel_place_piece(trowel_dry(asker), &ghost, &id), TROWEL_OK);
    EXPECT_EQ(count_in(world), 0U);
    ASSERT_EQ(trowel_place_piece(asker, &ghost, &id), TROWEL_OK);
    EXPECT_EQ(number_of("wood"), 3);
    EXPECT_EQ(trowel_place_piece(asker, &ghost, nullptr), TROWEL_OCCUPIED);

    trowel_object object{};
    ASSERT_EQ(trowel_store(asker, &id, 1), TROWEL_OK);
    ASSERT_EQ(trowel_world_object(world, id, &object), TROWEL_OK);
    EXPECT_TRUE(object.is_piece && object.piece.is_stored && object.piece.storage == ann);
    ASSERT_EQ(trowel_move_piece(asker, id, {3, 0, 3}, 1), TROWEL_OK);
    trowel_id found = 0;
    ASSERT_EQ(trowel_world_piece_at(world, {3, 0, 3}, TROWEL_WALL, 1, &found), TROWEL_OK);
    EXPECT_EQ(found, id);
}

TEST_F(FromC, ABadArgumentIsNamedAndChangesNothing) {
    const auto is_refused_for = [](trowel_status status, const char* cause) {
        return status == TROWEL_INVALID && std::string(trowel_last_detail()).find(cause) != std::string::npos;
    };
    trowel_part part = block_at(0, 1, 0);
    const trowel_asker game = trowel_as_game(room);
    EXPECT_TRUE(is_refused_for(trowel_place_parts(game, nullptr, 1, nullptr), "NULL"));
    EXPECT_TRUE(is_refused_for(trowel_place_parts(trowel_as_game(nullptr), &part, 1, nullptr), "NULL"));
    EXPECT_TRUE(is_refused_for(trowel_cast_ray(nullptr, down_onto(0, 0), nullptr), "NULL"));
    EXPECT_TRUE(is_refused_for(trowel_cast_ray(world, {{0, 1, 0}, {0, 0, 0}}, nullptr), "direction"));
    EXPECT_TRUE(is_refused_for(trowel_aim_part(world, down_onto(0, 0), NAN, &part.solid), "increment"));
    EXPECT_TRUE(is_refused_for(trowel_room_set_hook(room, 4, nullptr, nullptr), "hook"));
    EXPECT_TRUE(is_refused_for(trowel_run(game, "{", nullptr), "JSON"));
    part.solid.shape = 99;
    EXPECT_TRUE(is_refused_for(trowel_place_parts(game, &part, 1, nullptr), "shape"));
    part = block_at(0, 1, 0);
    std::ranges::fill(part.name, 'x');
    EXPECT_EQ(trowel_place_parts(game, &part, 1, nullptr), TROWEL_INVALID);
    EXPECT_EQ(count_in(world), 0U);

    trowel_room* other = room;
    EXPECT_EQ(trowel_room_create("\ncell_sise = 2", nullptr, 0, &other), TROWEL_BAD_FILE);
    EXPECT_EQ(other, nullptr);
    EXPECT_TRUE(std::string(trowel_last_detail()).starts_with("line 2: "));
}

TEST_F(FromC, AListIsWrittenOnlyAsFarAsItsCapacity) {
    const std::array parts{block_at(0, 1, 0), block_at(4, 1, 0), block_at(8, 1, 0)};
    trowel_id first = 0;
    ASSERT_EQ(trowel_place_parts(trowel_as_game(room), parts.data(), parts.size(), &first), TROWEL_OK);
    std::array<trowel_id, 2> ids{};
    std::size_t count = 0;
    const trowel_bounds box{{2, 0, -1}, {20, 5, 1}};
    ASSERT_EQ(trowel_world_ids(world, &box, ids.data(), 1, &count), TROWEL_OK);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(ids, (std::array<trowel_id, 2>{first + 1, 0}));
}

TEST_F(FromC, WhatAHookWroteIsTakenBackIfItRefusesOrThrows) {
    const auto charge = [](void* user, const trowel_edit* edit) -> trowel_status {
        EXPECT_EQ(trowel_undo(trowel_as_player(static_cast<trowel_room*>(user), edit->player)), TROWEL_BUSY);
        EXPECT_EQ(trowel_transaction_add_trait(edit->transaction, {edit->player, 0}, "spent", 7), TROWEL_OK);
        if (edit->bounds.low.x < -5) {
            throw std::runtime_error("west");
        }
        return edit->bounds.high.x > 5 ? trowel_refuse(TROWEL_NO_RESOURCE, "Too far east") : TROWEL_OK;
    };
    ASSERT_EQ(trowel_room_set_hook(room, TROWEL_ON_PLACE, charge, room), TROWEL_OK);
    place(block_at(0, 1, 0));
    const trowel_part east = block_at(9, 1, 0);
    const trowel_part west = block_at(-9, 1, 0);
    EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &east, 1, nullptr), TROWEL_NO_RESOURCE);
    EXPECT_STREQ(trowel_last_detail(), "Too far east");
    EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &west, 1, nullptr), TROWEL_INVALID);
    EXPECT_EQ(number_of("spent"), 7);
    EXPECT_EQ(count_in(world), 1U);
}

TEST_F(FromC, AHooksConsequencesAreUndoneWithTheirCommand) {
    const auto add_roof = [](void* user, const trowel_edit* edit) -> trowel_status {
        const trowel_part roof = block_at(0, 9, 0);
        return edit->player != 0
                   ? trowel_place_parts(trowel_as_game(static_cast<trowel_room*>(user)), &roof, 1, nullptr)
                   : TROWEL_OK;
    };
    ASSERT_EQ(trowel_room_set_hook(room, TROWEL_ON_PLACE, add_roof, room), TROWEL_OK);
    place(block_at(0, 1, 0));
    EXPECT_EQ(count_in(world), 2U);
    EXPECT_EQ(trowel_undo(trowel_as_player(room, ann)), TROWEL_OK);
    EXPECT_EQ(count_in(world), 0U);
}

TEST_F(FromC, ABatchIsWholeOrNothingAndOneStepOfUndo) {
    struct Job {
        trowel_asker asker;
        trowel_status ending;
    } job{trowel_as_player(room, ann), TROWEL_BLOCKED};
    const auto build = [](void* user) -> trowel_status {
        for (const trowel_part& part : {block_at(0, 1, 0), block_at(4, 1, 0)}) {
            EXPECT_EQ(trowel_place_parts(static_cast<Job*>(user)->asker, &part, 1, nullptr), TROWEL_OK);
        }
        return static_cast<Job*>(user)->ending;
    };
    EXPECT_EQ(trowel_batch(job.asker, build, &job), TROWEL_BLOCKED);
    EXPECT_EQ(count_in(world), 0U);
    job.ending = TROWEL_OK;
    EXPECT_EQ(trowel_batch(job.asker, build, &job), TROWEL_OK);
    EXPECT_EQ(count_in(world), 2U);
    EXPECT_EQ(trowel_undo(job.asker), TROWEL_OK);
    EXPECT_EQ(count_in(world), 0U);
}

TEST(RulesFromC, VerbsAndTimersComeFromCAndFromAScript) {
    trowel_room* room = nullptr;
    ASSERT_EQ(trowel_room_create("rules.script = 'rules.lua'\nverbs = { own = {}, scripted = {} }", nullptr, 0, &room),
              TROWEL_OK);
    const std::unique_ptr<trowel_room, decltype(&trowel_room_destroy)> owner(room, trowel_room_destroy);
    std::string log;
    const auto note = [](void* user, const char* text) { *static_cast<std::string*>(user) += std::string(text) + ";"; };
    const auto verb = [](void* user, const trowel_verb_call* call) -> trowel_status {
        *static_cast<std::string*>(user) += std::string(call->args) + ";";
        return TROWEL_OK;
    };
    const auto timer = [](void* user) -> trowel_status {
        *static_cast<std::string*>(user) += "tick;";
        return TROWEL_OK;
    };
    ASSERT_EQ(trowel_room_set_log(room, note, &log), TROWEL_OK);
    ASSERT_EQ(trowel_room_set_verb(room, "own", verb, &log), TROWEL_OK);
    ASSERT_EQ(trowel_room_every(room, 1, timer, &log), TROWEL_OK);
    EXPECT_EQ(trowel_room_set_script(room, "function ("), TROWEL_BAD_FILE);
    ASSERT_EQ(trowel_room_set_script(room, "function verbs.scripted(call) print(call.args.n) end"), TROWEL_OK)
        << trowel_last_detail();
    ASSERT_EQ(trowel_run(trowel_as_game(room), R"({"op":"join","player":"ann"})", nullptr), TROWEL_OK);
    EXPECT_EQ(trowel_act(trowel_as_player(room, 1), "own", 0, "[1]"), TROWEL_OK);
    EXPECT_EQ(trowel_act(trowel_as_player(room, 1), "scripted", 0, R"({"n":2})"), TROWEL_OK);
    for (const double now : {0.0, 1.5, 2.5}) {
        ASSERT_EQ(trowel_room_tick(room, now), TROWEL_OK);
    }
    EXPECT_EQ(log, "[1];rules.lua:1: 2;tick;tick;");
}

TEST_F(FromC, AHookCanOverruleAnArea) {
    trowel_area area{};
    area.radius = 10;
    area.access = TROWEL_CLOSED;
    ASSERT_EQ(trowel_set_area(trowel_as_game(room), 0, &area, nullptr), TROWEL_OK);
    const trowel_part part = block_at(0, 1, 0);
    EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &part, 1, nullptr), TROWEL_NOT_ALLOWED);
    const auto allow = [](void*, const trowel_edit* edit) -> trowel_status {
        return edit->area_count == 1 ? TROWEL_ALLOW : TROWEL_OK;
    };
    ASSERT_EQ(trowel_room_set_hook(room, TROWEL_CHECK_ACCESS, allow, nullptr), TROWEL_OK);
    EXPECT_NE(place(part), 0U);
}

TEST_F(FromC, SceneryIsAimedAtAndBlocksPartsThatMayNotOverlap) {
    const trowel_part rock = block_at(0, 1, 0);
    ASSERT_EQ(trowel_room_set_scenery(room, 7, &rock.solid, 1), TROWEL_OK);
    trowel_hit hit{};
    ASSERT_EQ(trowel_cast_ray(world, down_onto(0, 0), &hit), TROWEL_OK);
    EXPECT_EQ(hit.point.y, 2);
    EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &rock, 1, nullptr), TROWEL_BLOCKED);
    ASSERT_EQ(trowel_room_set_scenery(room, 7, nullptr, 0), TROWEL_OK);
    EXPECT_NE(place(rock), 0U);
}

TEST_F(FromC, AReplicaPredictsAndIsThenToldTheRoomsWord) {
    const trowel_id earlier = place(block_at(0, 1, 0));
    connect_replica();
    trowel_replica_state state{};
    ASSERT_EQ(trowel_replica_get_state(replica, &state), TROWEL_OK);
    EXPECT_TRUE(state.is_live && state.is_loaded && state.player == ann);

    int drawn = 0;
    const auto count_drawn = [](void* user, const trowel_object* before, const trowel_object* after) {
        *static_cast<int*>(user) += static_cast<int>(after != nullptr) - static_cast<int>(before != nullptr);
    };
    ASSERT_EQ(trowel_replica_watch(replica, {&drawn, count_drawn, nullptr, nullptr, nullptr}), TROWEL_OK);
    const trowel_part rock = block_at(8, 1, 0);
    ASSERT_EQ(trowel_room_set_scenery(room, 0, &rock.solid, 1), TROWEL_OK);
    const trowel_part free = block_at(4, 1, 0);
    trowel_id id = 0;
    EXPECT_EQ(trowel_place_parts(trowel_as_replica(replica), &free, 1, &id), TROWEL_OK);
    EXPECT_EQ(id, earlier + 1);
    EXPECT_EQ(trowel_place_parts(trowel_dry(trowel_as_replica(replica)), &rock, 1, nullptr), TROWEL_OK);
    EXPECT_EQ(trowel_place_parts(trowel_as_replica(replica), &rock, 1, nullptr), TROWEL_BLOCKED);
    run_for_a_second();
    EXPECT_EQ(answers, (decltype(answers){{TROWEL_OK, earlier + 1}, {TROWEL_BLOCKED, 0}}));
    EXPECT_EQ(drawn, 1);
    EXPECT_EQ(count_in(trowel_replica_world(replica)), 2U);
    EXPECT_EQ(trowel_add_trait(trowel_as_replica(replica), {ann, 0}, "wood", 9), TROWEL_NOT_ALLOWED);
}

TEST_F(FromC, WatchersOfRoomAndReplicaAreToldOfAnObjectsTrait) {
    using Seen = std::vector<std::pair<trowel_id, std::string>>;
    const auto note = [](void* user, trowel_holder holder, const char* name) {
        static_cast<Seen*>(user)->emplace_back(holder.object, name);
    };
    const trowel_id id = place(block_at(0, 1, 0));
    connect_replica();
    Seen in_room;
    Seen in_replica;
    ASSERT_EQ(trowel_room_watch(room, {&in_room, nullptr, nullptr, note, nullptr}), TROWEL_OK);
    ASSERT_EQ(trowel_replica_watch(replica, {&in_replica, nullptr, nullptr, note, nullptr}), TROWEL_OK);
    ASSERT_EQ(trowel_add_trait(trowel_as_game(room), {0, id}, "health", 5), TROWEL_OK);
    run_for_a_second();
    ASSERT_EQ(trowel_set_trait(trowel_as_game(room), {0, id}, "health", nullptr), TROWEL_OK);
    run_for_a_second();
    EXPECT_EQ(in_room, (Seen{{id, "health"}, {id, "health"}}));
    EXPECT_EQ(in_replica, in_room);
}

TEST_F(FromC, ALinkThatDisconnectsAsItSendsIsNotCalledAgain) {
    const auto fail_to_send = [](void* user, const std::uint8_t*, std::size_t) {
        auto* self = static_cast<FromC*>(user);
        self->answers.emplace_back(trowel_room_disconnect(self->room, self->connection), 0);
    };
    const std::uint8_t nonsense = 255;
    ASSERT_EQ(trowel_room_connect(room, ann, {this, fail_to_send, nullptr, nullptr}, &connection), TROWEL_OK);
    ASSERT_EQ(trowel_room_receive(room, connection, &nonsense, 1), TROWEL_OK);
    run_for_a_second();
    EXPECT_EQ(answers, (decltype(answers){{TROWEL_OK, 0}}));
}

TEST_F(FromC, APlayersLineCannotActAsTheGame) {
    for (const char* line : {R"({"op":"add_trait","for":"ann","player":"ann","name":"wood","value":9})",
                             R"({"op":"begin"})", R"({"op":"walk","ticks":9})", R"({"op":"join","player":"ann"})"}) {
        EXPECT_EQ(trowel_run(trowel_as_player(room, ann), line, nullptr), TROWEL_NOT_ALLOWED) << line;
    }
    EXPECT_EQ(number_of("wood"), 5);
}

TEST_F(FromC, RolesCountInAHeldRoom) {
    trowel_room_destroy(room);
    ASSERT_EQ(trowel_room_create(walls_for_wood, nullptr, TROWEL_HELD, &room), TROWEL_OK);
    ASSERT_EQ(trowel_room_join(room, "vic", TROWEL_VISITOR, &ann), TROWEL_OK);
    world = trowel_room_world(room);
    std::int32_t role = TROWEL_OWNER;
    ASSERT_EQ(trowel_world_role(world, ann, &role), TROWEL_OK);
    EXPECT_EQ(role, TROWEL_VISITOR);
    const trowel_part part = block_at(0, 1, 0);
    EXPECT_EQ(trowel_place_parts(trowel_as_player(room, ann), &part, 1, nullptr), TROWEL_NOT_ALLOWED);
    EXPECT_STREQ(trowel_world_palette_name(world, 0), "wall");
    EXPECT_EQ(trowel_world_palette_name(world, 1), nullptr);
}

TEST_F(FromC, AScriptCarriesAWorldIntoAFileThatOpensAgain) {
    const trowel_id id = place(block_at(0, 1, 0));
    ASSERT_EQ(trowel_run(trowel_as_player(room, ann), R"({"op":"paint","id":1,"color":"#102030"})", nullptr),
              TROWEL_OK);
    const char* saved = nullptr;
    ASSERT_EQ(trowel_room_save_script(room, &saved), TROWEL_OK);

    const std::string path = testing::TempDir() + "trowel-from-c.world";
    std::filesystem::remove(path);
    trowel_room* kept = nullptr;
    trowel_room* rival = nullptr;
    ASSERT_EQ(trowel_room_create(walls_for_wood, path.c_str(), 0, &kept), TROWEL_OK);
    ASSERT_EQ(trowel_room_play_script(kept, saved), TROWEL_OK);
    trowel_room_destroy(kept);

    ASSERT_EQ(trowel_room_create(walls_for_wood, path.c_str(), 0, &kept), TROWEL_OK);
    EXPECT_EQ(trowel_room_create(walls_for_wood, path.c_str(), 0, &rival), TROWEL_BAD_FILE);
    trowel_object object{};
    EXPECT_EQ(trowel_world_object(trowel_room_world(kept), id, &object), TROWEL_OK);
    EXPECT_EQ(object.part.color, 0x102030U);
    EXPECT_STREQ(trowel_world_player_name(trowel_room_world(kept), object.placed_by), "ann");
    trowel_room_destroy(kept);
    std::filesystem::remove(path);
}

TEST_F(FromC, AnAttachmentIsSetReadAndRemovedByName) {
    const trowel_id id = place(block_at(0, 1, 0));
    const std::array tint{1.0, 0.5, 0.25};
    const std::array<trowel_attachment_field, 4> given{
        {{"on", TROWEL_FIELD_FLAG, 1, nullptr, nullptr, 0},
         {"range", TROWEL_FIELD_NUMBER, 7.5, nullptr, nullptr, 0},
         {"tint", TROWEL_FIELD_NUMBERS, 0, nullptr, tint.data(), tint.size()},
         {"word", TROWEL_FIELD_TEXT, 0, "Inn", nullptr, 0}}};
    ASSERT_EQ(trowel_set_attachment(trowel_as_game(room), &id, 1, "light", given.data(), given.size()), TROWEL_OK);

    std::array<trowel_attachment_field, 4> read{};
    std::size_t count = 0;
    ASSERT_EQ(trowel_world_attachment(world, id, "light", read.data(), read.size(), &count), TROWEL_OK);
    ASSERT_EQ(trowel_remove_attachment(trowel_as_game(room), &id, 1, "light"), TROWEL_OK);
    ASSERT_EQ(count, 4);
    for (std::size_t index = 0; index < count; ++index) {
        EXPECT_STREQ(read[index].name, given[index].name);
        EXPECT_EQ(read[index].type, given[index].type);
        EXPECT_EQ(read[index].number, given[index].number);
        EXPECT_STREQ(read[index].text, given[index].text);
        EXPECT_TRUE(std::ranges::equal(std::span(read[index].numbers, read[index].count),
                                       std::span(given[index].numbers, given[index].count)));
    }
    EXPECT_EQ(trowel_world_attachment(world, id, "light", nullptr, 0, &count), TROWEL_NOTHING);
    const trowel_attachment_field bad{"on", 0, 0, nullptr, nullptr, 0};
    EXPECT_EQ(trowel_set_attachment(trowel_as_game(room), &id, 1, "light", &bad, 1), TROWEL_INVALID);
}

TEST_F(FromC, AHookReadsTheAttachmentThatIsAboutToBeSet) {
    trowel_room* signs = nullptr;
    ASSERT_EQ(trowel_room_create("[rules]\nattachments = ['sign']", nullptr, 0, &signs), TROWEL_OK);
    trowel_room_destroy(std::exchange(room, signs));
    ASSERT_EQ(trowel_room_join(room, "ann", TROWEL_MEMBER, &ann), TROWEL_OK);
    const trowel_id id = place(block_at(0, 1, 0));
    const trowel_hook no_shouting = [](void* /*user*/, const trowel_edit* edit) -> trowel_status {
        trowel_attachment_field field{};
        const bool has_sign =
            trowel_world_attachment(edit->world, edit->object.id, "sign", &field, 1, nullptr) == TROWEL_OK;
        return has_sign && std::string(field.text).ends_with('!') ? TROWEL_NOT_ALLOWED : TROWEL_OK;
    };
    ASSERT_EQ(trowel_room_set_hook(room, TROWEL_CHECK_PLACE, no_shouting, nullptr), TROWEL_OK);
    for (const auto& [text, status] : {std::pair("Inn!", TROWEL_NOT_ALLOWED), std::pair("Inn", TROWEL_OK)}) {
        const trowel_attachment_field field{"text", TROWEL_FIELD_TEXT, 0, text, nullptr, 0};
        EXPECT_EQ(trowel_set_attachment(trowel_as_player(room, ann), &id, 1, "sign", &field, 1), status);
    }
}

TEST_F(FromC, AGuestIsAdmitted) {
    trowel_area area{};
    area.radius = 9;
    trowel_id id = 0;
    ASSERT_EQ(trowel_set_area(trowel_as_game(room), 0, &area, &id), TROWEL_OK);
    ASSERT_EQ(trowel_set_guest(trowel_as_game(room), id, ann, 1), TROWEL_OK);
    ASSERT_EQ(trowel_world_area(world, id, &area), TROWEL_OK);
    EXPECT_EQ(area.guest_count, 1);
    EXPECT_EQ(area.guests[0], ann);
}

}  // namespace
