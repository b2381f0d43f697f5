#include "paths.hpp"
#include "world/quantization.hpp"

namespace trowel::test {
namespace {

constexpr Vec3 outside{-6, 0, 7};
constexpr Vec3 inside{3, 0.2, 3};

}  // namespace

TEST_F(Paths, OpenGroundIsCrossedInAStraightLineNearAndFarAndOnlyThereIsBaked) {
    room->step(10);
    EXPECT_EQ(navmesh->load().bakes, 0);
    for (const Vec3& start : {Vec3{0.3, 0, 0.1}, Vec3{99'000.1, 0, -99'000.7}}) {
        const Vec3 end = quantize(start + Vec3{41, 0, 17});
        EXPECT_EQ(path(start, end), (Path{start, end}));
    }
    EXPECT_LT(navmesh->load().tiles, 90);
    EXPECT_EQ(path(outside, outside), (Path{outside, outside}));
    EXPECT_FALSE(path(outside, {0, 30, 0}));
    EXPECT_FALSE(path(outside, {NAN, 0, 0}));
    EXPECT_FALSE(path({-99'000, 0, -99'000}, {99'000, 0, 99'000}));
}

TEST_F(Paths, ACabinIsEnteredByItsDoorwayNotOnceAWallReplacesItAndAgainOnceThatIsStored) {
    const ObjectId doorway = build_cabin("doorway");
    const Path through = path(outside, inside).value();
    EXPECT_EQ(std::pair(through.front(), through.back()), std::pair(outside, inside));
    EXPECT_TRUE(can_be_walked(through));
    make(Demolish{{doorway}});
    const ObjectId wall = make(piece("wall", {0, 0, 0}));
    room->step(10);
    EXPECT_FALSE(navmesh->search(room->world(), outside, inside).path);
    EXPECT_FALSE(path(outside, inside));
    EXPECT_FALSE(path(inside, outside));
    make(StorePieces{{wall}});
    room->step(10);
    EXPECT_TRUE(navmesh->search(room->world(), outside, inside).path);
    EXPECT_TRUE(can_be_walked(path(outside, inside).value()));
}

TEST_F(Paths, FollowADoorAndGoThroughWhatDoesNotBlockThem) {
    const ObjectId door = build_cabin("door");
    EXPECT_FALSE(path(outside, inside));
    make(Use{door});
    EXPECT_TRUE(can_be_walked(path(outside, inside).value()));
    make(Demolish{{door}});
    make(piece("hedge", {0, 0, 0}));
    make(PlaceParts{{{.solid = block({-1, 1, 1}), .collides = false}}});
    EXPECT_TRUE(can_be_walked(path(outside, inside).value()));
}

TEST_F(Paths, GoRoundALongWallAndUpARampAndUnderIt) {
    make(PlaceParts{{{block({0, 1, 0}, {0.05, 2, 100})}}});
    const Path round = path({-3, 0, 1}, {3, 0, 1}).value();
    EXPECT_NEAR(round.at(1).z, 50.3, 0.4);
    EXPECT_TRUE(can_be_walked(round));

    make(PlaceParts{{{{Shape::wedge, {20, 1.5, 3}, {2, 3, 4}}}, {block({20, 2.9, 8}, {6, 0.2, 6})}}});
    const Path upstairs = path({20, 0, 9}, {20, 3, 9}).value();
    EXPECT_EQ(upstairs.back(), Vec3(20, 3, 9));
    EXPECT_TRUE(can_be_walked(upstairs));
}

TEST_F(Paths, KeepToHillsAndOutOfHolesAndScenery) {
    game.ground.heights = hillside();
    game.scenery = {{{Shape::ball, {-2, 1, -2}, Vec3{3}}}};
    open();
    EXPECT_TRUE(can_be_walked(path({-8, 0, -2}, {12, 6, -2}).value()));
    const Path round_hole = path({-8, 0, 2}, {-8, 0, 14}).value();
    EXPECT_GT(round_hole.size(), 2);
    EXPECT_TRUE(can_be_walked(round_hole));
    EXPECT_FALSE(path({0, 0, 0}, {-8, 0, 8}));
}

TEST_F(Paths, AnEditMarksOnlyTheTilesThatItTouchesAndPaintNone) {
    ASSERT_TRUE(path({-9, 0, 3}, {15, 0, 3}));
    const ObjectId id = make(PlaceParts{{{block({3, 1, 3})}}});
    EXPECT_EQ(navmesh->load().queued, 1);
    room->step(1);
    make(SetProperties{{id}, {{"color", "#ff0000"}}});
    make(PlaceParts{{{block({500, 1, 3})}}});
    EXPECT_EQ(navmesh->load().queued, 0);
    make(Translate{{id}, {9, 0, 0}});
    EXPECT_EQ(navmesh->load().queued, 3);
}

TEST_F(Paths, ATileTooCrowdedToBakeIsWalkedRoundAndHoldsUpTheQueueOnlyAWhile) {
    ASSERT_TRUE(path({-9, 0, 3}, {15, 0, 3}));
    make(PlaceParts{std::vector(5000, Part{.solid = {Shape::ball, {3, 9, 3}, Vec3{4}}})});
    make(PlaceParts{{{block({-3, 1, -3})}}});
    room->step(2);
    EXPECT_EQ(navmesh->load().queued, 0);
    EXPECT_EQ(path({-9, 0, 3}, {15, 0, 3}).value().size(), 4);
}

TEST_F(Paths, TwoHundredWallsOverAHundredTilesRebakeTwoATickToTheSamePathsAsAFullBake) {
    Random random(3);
    std::vector<std::pair<Vec3, Vec3>> trips(40);
    for (auto& [from, to] : trips) {
        from = random.vector(0, 60) * Vec3{1, 0, 1};
        to = random.vector(0, 60) * Vec3{1, 0, 1};
    }
    for (int row = -3; row < 14; ++row) {
        ASSERT_TRUE(path({-20, 0, 6 * row}, {80, 0, 6 * row}));
    }
    ASSERT_EQ(navmesh->tile_size(), 6);
    PlacePieces walls{"wall", {}};
    for (int tile = 0; tile < 100; ++tile) {
        const Cell middle{3 * (tile % 10) + 1, 0, 3 * (tile / 10) + 1};
        const int turns = random.below(4);
        walls.placements.push_back({middle, turns});
        walls.placements.push_back({middle, (turns + 1) % 4});
    }
    make(walls);
    for (std::size_t queued = 100; queued > 0; queued -= 2) {
        ASSERT_EQ(navmesh->load().queued, queued);
        room->step(1);
    }
    const std::uint64_t bakes = navmesh->load().bakes;
    Navmesh full(game);
    std::size_t bent = 0;
    for (const auto& [from, to] : trips) {
        const std::optional<Path> found = path(from, to);
        EXPECT_EQ(found, full.path(room->world(), from, to));
        bent += found && found->size() > 2 && can_be_walked(*found) ? 1U : 0U;
    }
    EXPECT_EQ(navmesh->load().bakes, bakes);
    EXPECT_GT(bent, 30);
}

TEST_F(Paths, VillagersComeInByTheDoorwayAndStayOutOnceItIsWalledUp) {
    game.spawn = {-8, 0, 2};
    game.villagers = {.count = 3, .range = 14, .visits = {"chest"}};
    open();
    const ObjectId doorway = build_cabin("doorway");
    make(piece("chest", {1, 0, 1}));
    const auto is_indoors = [](const Vec3& feet) { return Bounds{{0, 0, 0}, {4, 1, 4}}.holds({feet, feet}); };
    const auto step_until = [&](bool is_anybody_in) {
        for (int tick = 0; tick < 180 * ticks_per_second; ++tick) {
            room->step(1);
            if (std::ranges::any_of(room->world().motion_state().villagers, is_indoors) == is_anybody_in) {
                return true;
            }
        }
        return false;
    };
    EXPECT_TRUE(step_until(true));
    EXPECT_TRUE(step_until(false));
    room->step(20);
    make(Demolish{{doorway}});
    make(piece("wall", {0, 0, 0}));
    const std::vector<Vec3> before = room->world().motion_state().villagers;
    EXPECT_FALSE(step_until(true));
    EXPECT_EQ(before.size(), 3);
    EXPECT_NE(room->world().motion_state().villagers, before);
}

TEST_F(Paths, APageThatAsksSeesTheMeshNearItAndItsChanges) {
    make(Join{{"ann"}});
    Page page(*room, PlayerId{1});
    const auto area_seen = [&](bool wants_sketch) {
        for (int count = 0; count < 40; ++count) {
            page.replica.attend({.wants_sketch = wants_sketch});
            page.deliver_to_room();
            tick(*room);
            page.deliver_to_page();
        }
        double area = 0;
        for (const auto& [first, second, third] : page.replica.sketch()) {
            area += glm::length(glm::cross(second - first, third - first)) / 2;
        }
        return area;
    };
    EXPECT_EQ(area_seen(false), 0);
    const double open_ground = area_seen(true);
    EXPECT_GT(open_ground, 2000);
    make(PlaceParts{{{block({3, 1, 3}, {0.2, 2, 4})}}});
    EXPECT_NEAR(open_ground - area_seen(true), 4, 1);
    EXPECT_EQ(area_seen(false), 0);
}

}  // namespace trowel::test
