#include "playing.hpp"
#include "scenes/random.hpp"

#include <trowel/geometry/solid.hpp>

#include <algorithm>

namespace playing {
namespace {

using trowel::Vec3;

Vec3 vector_of(const trowel_vec3& given) {
    return {given.x, given.y, given.z};
}

/// Upright boxes, with queries as blunt as an engine's: what touches overlaps, and a sweep that grazes hits.
struct BoxEngine {
    std::vector<trowel_solid> boxes;

    static Vec3 half_size_of(const trowel_solid& solid) {
        const auto [x, y, z, w] = solid.rotation;
        const trowel::Rotation turn = trowel::Rotation::from_quaternion({w, x, y, z}).value_or(trowel::Rotation());
        return bounds_of(trowel::Solid{.size = vector_of(solid.size), .rotation = turn}).size() / 2.0;
    }

    std::uint8_t cast(const Vec3& from, const Vec3& half, const Vec3& way, double most, trowel_hit* hit) const {
        bool is_hit = false;
        for (const trowel_solid& each : boxes) {
            const Vec3 reach = (vector_of(each.size) / 2.0 + half) / glm::abs(way + 1e-300);
            const Vec3 middle = (vector_of(each.position) - from) / (way + 1e-300);
            const Vec3 entry = middle - reach;
            const double enters = std::max({entry.x, entry.y, entry.z});
            const double leaves = std::min({middle.x + reach.x, middle.y + reach.y, middle.z + reach.z});
            if (enters >= 0 && enters <= std::min(leaves, most)) {
                const Vec3 normal = -glm::sign(way) * Vec3(glm::equal(entry, Vec3{enters}));
                *hit = {enters, {}, {normal.x, normal.y, normal.z}, 0};
                most = enters;
                is_hit = true;
            }
        }
        return is_hit ? 1 : 0;
    }

    trowel_obstacles callbacks() {
        return {this,
                [](void* user, const trowel_ray* ray, double most, trowel_hit* hit) {
                    return static_cast<BoxEngine*>(user)->cast(vector_of(ray->origin), Vec3{0},
                                                               vector_of(ray->direction), most, hit);
                },
                [](void* user, const trowel_solid* solid) -> std::uint8_t {
                    const auto meets = [&](const trowel_solid& each) {
                        const Vec3 apart = glm::abs(vector_of(each.position) - vector_of(solid->position));
                        return glm::all(glm::lessThanEqual(apart, vector_of(each.size) / 2.0 + half_size_of(*solid)));
                    };
                    return std::ranges::any_of(static_cast<BoxEngine*>(user)->boxes, meets) ? 1 : 0;
                },
                [](void* user, const trowel_solid* solid, const trowel_vec3* way, double most, trowel_hit* hit) {
                    return static_cast<BoxEngine*>(user)->cast(vector_of(solid->position), half_size_of(*solid),
                                                               vector_of(*way), most, hit);
                },
                0};
    }
};

trowel_vec3 dragged_to(const RoomHandle& room, const trowel_ray& pointer) {
    constexpr std::array<trowel_id, 2> ids{1, 2};
    trowel_dragger* dragger = nullptr;
    trowel_vec3 offset{};
    EXPECT_OK(trowel_dragger_grab(trowel_room_world(room.get()), ids.data(), 2, {50, 1, 0}, &dragger));
    EXPECT_OK(trowel_dragger_follow(dragger, pointer, 0, &offset));
    trowel_dragger_destroy(dragger);
    return offset;
}

TEST(EngineObstacles, ADragRestsWhereItWouldOnTheSameBoxesAsScenery) {
    trowel::scenes::Random random(3);
    BoxEngine engine;
    for (int number = 0; number < 30; ++number) {
        const Vec3 size = random.vector(1, 5);
        const Vec3 place = random.vector(-15, 15);
        engine.boxes.push_back(box({place.x, size.y / 2, place.z}, {size.x, size.y, size.z}).solid);
    }
    const std::array rooms{room_of(nullptr), room_of(nullptr)};
    const trowel_obstacles callbacks = engine.callbacks();
    EXPECT_OK(trowel_room_set_obstacles(rooms[0].get(), &callbacks));
    EXPECT_OK(trowel_room_set_scenery(rooms[1].get(), 0, engine.boxes.data(), engine.boxes.size()));
    for (const RoomHandle& room : rooms) {
        put(room.get(), box({50, 1, 0}));
        put(room.get(), box({52, 1, 0}));
    }
    int raised = 0;
    for (int drag = 0; drag < 1000; ++drag) {
        const Vec3 from = random.vector(-15, 15);
        const trowel_ray pointer{{from.x, 40, from.z}, {0, -1, 0}};
        const Vec3 expected = vector_of(dragged_to(rooms[1], pointer));
        ASSERT_LT(glm::distance(vector_of(dragged_to(rooms[0], pointer)), expected), 0.002) << drag;
        raised += expected.y > 0.5 ? 1 : 0;
    }
    EXPECT_GT(raised, 300);
}

TEST(EngineObstacles, ACharacterWalksOnAFloorAndAlongAWallAndAPieceIsBlocked) {
    BoxEngine engine{{box({0, 1, 0}, {40, 2, 40}).solid, box({5, 4, 0}, {2, 4, 40}).solid}};
    const RoomHandle room = room_of("[pieces.hut]");
    const trowel_world* world = trowel_room_world(room.get());
    trowel_obstacles callbacks = engine.callbacks();
    EXPECT_OK(trowel_room_set_obstacles(room.get(), &callbacks));
    trowel_character character{};
    EXPECT_OK(trowel_character_stand(world, {0, 0.5, 0}, &character));
    for (int tick = 0; tick < 120; ++tick) {
        EXPECT_OK(trowel_character_step(world, {1, 0, 1}, 0, &character));
    }
    EXPECT_LT(glm::distance(vector_of(character.feet), Vec3{3.7, 2, 6.8}), 0.03);
    EXPECT_EQ(character.footing, TROWEL_ON_GROUND);

    const auto judge = [&](trowel_cell cell) {
        const trowel_piece hut{"hut", "", cell, 0, {}, 0, 0, 0};
        return trowel_place_piece(trowel_dry(trowel_as_game(room.get())), &hut, nullptr);
    };
    EXPECT_EQ(judge({1, 1, 0}), TROWEL_OK);
    EXPECT_EQ(judge({2, 1, 0}), TROWEL_BLOCKED);
    callbacks.sweep = nullptr;
    EXPECT_EQ(trowel_room_set_obstacles(room.get(), &callbacks), TROWEL_INVALID);
    EXPECT_OK(trowel_room_set_obstacles(room.get(), nullptr));
    EXPECT_EQ(judge({2, 1, 0}), TROWEL_OK);
}

TEST(EngineObstacles, AFreePieceIsAimedWhereItCanRestOnRoundScenery) {
    const RoomHandle room =
        room_of("[pieces.crate]\nslot = 'free'\ncollider = [{ size = [1, 1, 1], offset = [0, 0.5, 0] }]");
    const trowel_solid hill{{0, -8, 0}, {20, 20, 20}, {0, 0, 0, 1}, TROWEL_BALL};
    EXPECT_OK(trowel_room_set_scenery(room.get(), 0, &hill, 1));
    for (int step = 0; step <= 50; ++step) {
        trowel_spot spot{};
        const trowel_ray pointer{{0.1 * step, 9, 0.03 * step}, {0, -1, 0}};
        EXPECT_OK(trowel_aim_free_piece(trowel_room_world(room.get()), pointer, "crate", 0, 1, &spot));
        EXPECT_OK(trowel_place_free_piece(trowel_dry(trowel_as_game(room.get())), "crate", nullptr, spot, nullptr))
            << step;
    }
}

}  // namespace
}  // namespace playing
