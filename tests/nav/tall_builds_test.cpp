#include "paths.hpp"
#include "scenes/awkward.hpp"

// The slow suite runs these under valgrind, since Recast and Detour are not built with our sanitizers.
namespace trowel::test {
namespace {

class TallBuilds : public Paths {
protected:
    /// Each is 3 up from the last. Ramps go to and fro along z, between landings at both ends.
    void build_stairwell(int flights) {
        const double height = game.character.scale();
        PlaceParts parts;
        for (int flight = 0; flight < flights; ++flight) {
            const double way = flight % 2 == 0 ? 1 : -1;
            const Rotation slope = Rotation::about(east, -way * 36.869897645844);
            parts.parts.push_back({block((Vec3{3 + way, 3 * flight + 1.5, 3} - slope.matrix()[1] * 0.05) * height,
                                         Vec3{1.8, 0.1, 5} * height, slope)});
            parts.parts.push_back({block(Vec3{3, 3 * flight + 2.95, 3 + 3 * way} * height, Vec3{4, 0.1, 2} * height)});
        }
        make(parts);
    }
};

}  // namespace

TEST_F(TallBuilds, ShelvesThatPartARowIntoMoreRunsThanItHasCellsAreBaked) {
    PlaceParts shelves;
    CellRange{Cell{0}, {3, 49, 0}}.for_each([&](const Cell& cell) {
        shelves.parts.push_back({block({0.75 + 1.5 * cell.x, 2 + 2 * cell.y, 3}, {1.1, 0.2, 4})});
    });
    make(shelves);
    for (const double height : {0.0, 2.1, 50.1, 100.1}) {
        EXPECT_EQ(path({2.25, height, 2}, {2.25, height, 4}), (Path{{2.25, height, 2}, {2.25, height, 4}}));
    }
}

TEST_F(TallBuilds, EveryFloorOfATowerHasPathsPastTheSixtyThird) {
    PlaceParts floors;
    for (int floor = 1; floor <= 200; ++floor) {
        floors.parts.push_back({block({3, 2 * floor - 0.1, 3}, {4, 0.2, 4})});
    }
    make(floors);
    for (int floor = 1; floor <= 200; ++floor) {
        ASSERT_EQ(path({2, 2 * floor, 2}, {4, 2 * floor, 4}), (Path{{2, 2 * floor, 2}, {4, 2 * floor, 4}})) << floor;
    }
}

TEST_F(TallBuilds, AStairwellIsClimbedToOverTwoHundredHeightsByACharacterOfAnySize) {
    for (const double scale : {1.0, 3.0}) {
        game.character = {
            .height = 1.6 * scale, .radius = 0.3 * scale, .speed = 4.8 * scale, .step_height = 0.5 * scale};
        open();
        build_stairwell(111);
        const Vec3 top = Vec3{3, 333, 6} * scale;
        const Path way = path(Vec3{4, 0, -2} * scale, top).value();
        EXPECT_TRUE(is_near(way.back(), top));
        EXPECT_TRUE(can_be_walked(way));
    }
}

TEST_F(TallBuilds, ATallTileIsBakedOverManyTicksAndAgainIfItChangesMeanwhile) {
    build_stairwell(41);
    const Vec3 top{3, 123, 6};
    const auto search = [&] { return navmesh->search(room->world(), {4, 0, -2}, top); };
    EXPECT_FALSE(search().is_ready);
    int ticks = 0;
    for (; navmesh->load().queued > 0; ++ticks) {
        room->step(1);
    }
    EXPECT_GT(ticks, 15);
    // Each search asks for the tiles of a wider window.
    for (int window = 0; window < 3; ++window) {
        EXPECT_TRUE(search().path);
        room->step(200);
    }

    make(PlaceParts{{{block({3, 200, 3})}}});
    room->step(2);
    ASSERT_EQ(navmesh->load().queued, 1);
    make(PlaceParts{{{block({3, 61.5, 1.5}, {6, 3, 0.2})}}});
    room->step(200);
    EXPECT_FALSE(search().path);
}

TEST_F(TallBuilds, SeededTowersShelvesAndHeapsGiveTheSamePathsBakedAtOnceOrByTicks) {
    int found = 0;
    for (int seed = 0; seed < cases(scenes::layout_count); ++seed) {
        open();
        Random random(static_cast<std::uint64_t>(seed));
        const auto layout = static_cast<scenes::Layout>(seed % scenes::layout_count);
        const Vec3 base = random.vector(-3, 3) * Vec3{1, 0, 1};
        const auto solids = scenes::awkward_build(layout, 20 + random.index(200), base, random.index(1000));
        make(PlaceParts{scenes::parts_of(solids)});
        Navmesh at_once(game);
        for (int trip = 0; trip < 4; ++trip) {
            const Solid& solid = solids[random.index(solids.size())];
            const Vec3 from{base.x + trip, trip % 2 == 0 ? 0 : bounds_of(solid).high.y, base.z + 3};
            const Vec3 to = from + Vec3{0, 0, 0.5};
            while (!navmesh->search(room->world(), from, to).is_ready) {
                room->step(1);
            }
            const std::optional<Path> way = navmesh->search(room->world(), from, to).path;
            EXPECT_TRUE(!way || way == at_once.path(room->world(), from, to)) << name_of(layout) << ", seed " << seed;
            found += way ? 1 : 0;
        }
    }
    EXPECT_GT(found, 8);
}

}  // namespace trowel::test
