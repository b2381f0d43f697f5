#include "falling.hpp"

#include <trowel/geometry/contact.hpp>

namespace trowel::test {
namespace {

/// Whether a shift of a fiftieth would part them.
bool are_all_but_apart(const Solid& first, const Solid& second) {
    Random random(1);
    for (int attempt = 0; attempt < 300; ++attempt) {
        if (!overlaps(moved(first, random.direction() * 0.02), second)) {
            return true;
        }
    }
    return false;
}

}  // namespace

TEST_F(Falling, APartFallsAsGravitySaysAndOnlyItsRestIsWritten) {
    const ObjectId id = put(loose(block({0, 21, 0})));
    room().step(60);
    EXPECT_NEAR(now(id).y, 11, 0.3);
    EXPECT_EQ(saved(id).y, 21);
    let_all_rest();
    EXPECT_NEAR(saved(id).y, 1, touch_tolerance);
    EXPECT_EQ(events, (decltype(events){{Event::Kind::placed, Action::place}, {Event::Kind::moved, Action::rest}}));
}

TEST_F(Falling, EachShapeLiesAsItsTrueShapeWouldNearAndFar) {
    for (const double far : {0.0, 99'000.0}) {
        for (int shape = 0; shape < shape_count; ++shape) {
            put(loose({static_cast<Shape>(shape),
                       {far + 40 * shape, 6, -far},
                       {3, 2, 1},
                       Rotation::from_angles({20, 30, 40})}));
        }
    }
    let_all_rest();
    for (const ObjectId id : world().part_ids()) {
        EXPECT_NEAR(world().bounds(id).low.y, 0, 0.01) << world().solid(id).value();
    }
}

TEST_F(Falling, TheLeastAndTheGreatestPartsComeToRest) {
    double x = 0;
    for (const Vec3& size : {Vec3{0.001}, Vec3{2048}, Vec3{2048, 0.001, 2048}, Vec3{0.001, 0.001, 50}}) {
        for (int shape = 0; shape < shape_count; ++shape) {
            put(loose({static_cast<Shape>(shape), {x += 4000, size.y / 2 + 3, 0}, size}));
        }
    }
    let_all_rest();
    ASSERT_EQ(world().part_count(), 24);
    for (const ObjectId id : world().part_ids()) {
        EXPECT_NEAR(world().bounds(id).low.y, 0, 0.05) << world().solid(id).value();
    }
}

TEST_F(Falling, ABallRollsDownARampWhereBrickGripsAndIceSlides) {
    const Rotation slope = Rotation::about({0, 0, 1}, -20);
    put({block({0, 10, 0}, {30, 1, 30}, slope), Material::concrete});
    const auto on_ramp = [&](Shape shape, double z, Material material) {
        return put(loose({shape, Vec3{0, 10, z} + slope.matrix()[1], Vec3{1}, slope}, material));
    };
    const ObjectId ball = on_ramp(Shape::ball, -5, Material::brick);
    const ObjectId brick = on_ramp(Shape::block, 0, Material::brick);
    const ObjectId ice = on_ramp(Shape::block, 5, Material::ice);
    let_all_rest();
    EXPECT_GT(saved(ball).x, 15);
    EXPECT_LT(saved(brick).x, 0.5);
    EXPECT_GT(saved(ice).x, 15);
}

TEST_F(Falling, RubberBouncesHigherThanSand) {
    const ObjectId rubber = put(loose({Shape::ball, {0, 11, 0}}, Material::rubber));
    const ObjectId sand = put(loose({Shape::ball, {9, 11, 0}}, Material::sand));
    room().step(90);
    EXPECT_GT(now(rubber).y, 3);
    EXPECT_LT(now(sand).y, 1.1);
}

TEST_F(Falling, MetalOutweighsWoodOnASeesaw) {
    put({block({0, 0.5, 0}, {0.2, 1, 4})});
    put(loose(block({0, 1.1, 0}, {10, 0.2, 2}), Material::brick));
    const ObjectId wood = put(loose(block({-4, 1.7, 0}, Vec3{1}), Material::wood));
    const ObjectId metal = put(loose(block({3, 1.7, 0}, Vec3{1}), Material::metal));
    let_all_rest();
    EXPECT_GT(saved(wood).y, saved(metal).y + 1);
}

TEST_F(Falling, ItLandsOnPartsPiecesSceneryAndHillsWithoutTunnelling) {
    game.ground.heights = hillside();
    game.scenery = {{block({-12, 3, -12})}};
    open();
    put({block({-4, 5, -4}, {3, 0.01, 3})});
    submit(room(), piece("roof", {-5, 2, -1}));
    const auto drop = [&](double x, double z) { return put(loose(block({x, 400, z}, Vec3{0.3}), Material::mud)); };
    const std::array ids{drop(-4, -4), drop(-9, -1), drop(-12, -12), drop(-3, 12)};
    let_all_rest();
    const std::array heights{5.005, 4.2, 4.0, 0.0};
    for (std::size_t index = 0; index < ids.size(); ++index) {
        EXPECT_NEAR(world().bounds(ids[index]).low.y, heights[index], 0.01) << index;
    }
}

TEST_F(Falling, OneThatLeavesTheWorldIsRemovedWithAnEvent) {
    game.ground.heights = hillside();
    open();
    const ObjectId id = put(loose(block({-8, 5, 8})));
    let_all_rest();
    EXPECT_FALSE(world().contains(id));
    EXPECT_EQ(events.back(), std::pair(Event::Kind::removed, Action::fall));
}

TEST_F(Falling, AFallOfManyThousandUnitsEndsOnTheGround) {
    const ObjectId id = put(loose(block({0, 5000, 0}), Material::mud));
    let_all_rest();
    EXPECT_NEAR(world().bounds(id).low.y, 0, 0.01);
}

TEST_F(Falling, AStackWakesWhenItsSupportGoesAndNotBefore) {
    const ObjectId table = put({block({0, 3, 0})});
    const ObjectId low = put(loose(block({0, 5, 0})));
    const ObjectId high = put(loose(block({0, 7, 0})));
    let_all_rest();
    EXPECT_EQ(saved(high), Vec3(0, 7, 0));
    put({block({30, 1, 0})});
    room().step(1);
    EXPECT_EQ(physics->load().awake, 0);
    submit(room(), Demolish{{table}});
    let_all_rest();
    EXPECT_NEAR(saved(low).y, 1, 0.01);
    EXPECT_NEAR(saved(high).y, 3, 0.01);
}

TEST_F(Falling, TallStacksStandWhetherFewPartsAreAwakeOrMany) {
    for (const Cell& last : {Cell{0, 19, 0}, Cell{19, 9, 0}, Cell{199, 4, 0}}) {
        open();
        PlaceParts blocks;
        CellRange{Cell{0}, last}.for_each(
            [&](const Cell& cell) { blocks.parts.push_back(loose(block({4 * cell.x, 1.05 + 2.05 * cell.y, 0}))); });
        submit(room(), blocks);
        let_all_rest();
        for (const ObjectId id : world().part_ids()) {
            const Vec3 put_at = as_put(world().part(id).value()).solid.position;
            ASSERT_TRUE(is_near(saved(id), {put_at.x, (put_at.y - 1.05) / 2.05 * 2 + 1, 0}, 0.4));
        }
    }
}

TEST_F(Falling, AHeapComesToTheSameRestWithAnyNumberOfThreads) {
    std::vector<Writes> ends;
    for (const unsigned threads : {0U, 2U}) {
        helper_threads = threads;
        open();
        Random random(2);
        PlaceParts rain;
        CellRange{Cell{0}, {3, 11, 3}}.for_each([&](const Cell& cell) {
            rain.parts.push_back(
                loose({random.shape(), Vec3(cell) * 3.0 + 2.0, random.vector(1, 1.7), random.rotation()}));
        });
        submit(room(), rain);
        let_all_rest();
        ends.push_back(world().contents());
    }
    EXPECT_TRUE(ends[0] == ends[1]);
}

TEST_F(Falling, AHeavyPartKnocksOverARestingOneButMovesNothingAnchored) {
    const Part post{block({0, 2, 20}, {0.2, 4, 0.2})};
    const ObjectId anchored = put(post);
    const ObjectId skittle = put(loose(block({0, 2, 0}, {0.5, 4, 0.5})));
    let_all_rest();
    put(loose({Shape::ball, {0.8, 15, 0}, Vec3{3}}, Material::metal));
    put(loose({Shape::ball, {0.8, 15, 20}, Vec3{3}}, Material::metal));
    let_all_rest();
    EXPECT_LT(saved(skittle).y, 0.3);
    EXPECT_EQ(world().part(anchored), post);
}

TEST_F(Falling, PastTheLimitPartsWaitTheirTurnAndNoneIsLeftHanging) {
    game.physics.max_awake = 7;
    open();
    PlaceParts rain;
    for (int index = 0; index < 60; ++index) {
        const int row = index / 20;
        rain.parts.push_back(loose(block({4 * (index % 20), 5 + 3 * row, 0}), Material::mud));
    }
    submit(room(), rain);
    room().step(5);
    EXPECT_EQ(std::pair(physics->load().awake, physics->load().waiting), std::pair(std::size_t{7}, std::size_t{53}));
    let_all_rest();
    for (const ObjectId id : world().part_ids()) {
        EXPECT_LT(saved(id).y, 5.01);
    }
}

TEST_F(Falling, OneBuildersDownpourDoesNotKeepAnothersPartHanging) {
    game.physics.max_awake = 10;
    open();
    const PlayerId ann = join("ann");
    const PlayerId bob = join("bob");
    PlaceParts rain;
    for (int index = 0; index < 500; ++index) {
        rain.parts.push_back(loose(block({4 * index, 2, 0}), Material::mud));
    }
    as(ann, rain);
    room().step(5);
    const ObjectId id = as(bob, PlaceParts{{loose(block({0, 5, 20}), Material::mud)}}).created.first;
    room().step(240);
    EXPECT_NEAR(saved(id).y, 1, 0.01);
    EXPECT_GT(physics->load().waiting, 400);
}

TEST_F(Falling, OnlyWhatIsNearAnAwakePartEntersJolt) {
    World town;
    scenes::place(town, scenes::town(20'000));
    open(nullptr, std::move(town));
    room().step(5);
    EXPECT_EQ(physics->load().bodies, 0);
    put(loose(block({3, 40, 3})));
    for (int tick = 0; tick < 200; ++tick) {
        room().step(1);
        ASSERT_LT(physics->load().bodies, 100);
    }
    let_all_rest();
}

TEST_F(Falling, AnchoringStopsItWhereItIsAndAMoveTakesItFromThere) {
    const ObjectId id = put(loose(block({0, 50, 0})));
    room().step(60);
    const Vec3 caught = now(id);
    submit(room(), SetProperties{{id}, {{"anchored", true}}});
    let_all_rest();
    EXPECT_TRUE(is_near(saved(id), caught));
    submit(room(), SetProperties{{id}, {{"anchored", false}}});
    room().step(30);
    submit(room(), SetProperties{{id}, {{"material", "mud"}}});
    room().step(1);
    const Vec3 grabbed = now(id);
    EXPECT_LT(grabbed.y, caught.y - 2);
    submit(room(), Translate{{id}, {10, 0, 0}});
    EXPECT_TRUE(is_near(now(id), grabbed + Vec3{10, 0, 0}));
    let_all_rest();
    EXPECT_TRUE(is_near(saved(id), {10, 1, 0}, 0.05));
}

TEST_F(Falling, UndoAndRedoGoByWhereItWasPut) {
    const PlayerId ann = join("ann");
    const ObjectId id = as(ann, PlaceParts{{loose(block({0, 9, 0}))}}).created.first;
    let_all_rest();
    const Vec3 rested = saved(id);
    as(ann, Translate{{id}, {10, 8, 0}});
    let_all_rest();
    EXPECT_FALSE(as(ann, Undo()).refusal);
    let_all_rest();
    EXPECT_TRUE(is_near(saved(id), rested));
    EXPECT_FALSE(as(ann, Undo()).refusal);
    EXPECT_FALSE(world().contains(id));
    EXPECT_FALSE(as(ann, Redo()).refusal);
    let_all_rest();
    EXPECT_FALSE(as(ann, Redo()).refusal);
    let_all_rest();
    EXPECT_TRUE(is_near(saved(id), {10, 1, 0}, 0.05));
}

TEST_F(Falling, UndoingItsPaintLeavesItLyingAndNoUndoPutsItOnAnothersLand) {
    const PlayerId ann = join("ann");
    const ObjectId id = as(ann, PlaceParts{{loose(block({0, 21, 0}))}}).created.first;
    as(ann, SetProperties{{id}, {{"color", "#ff0000"}}});
    let_all_rest();
    EXPECT_FALSE(as(ann, Undo()).refusal);
    EXPECT_NEAR(saved(id).y, 1, 0.01);
    as(ann, Demolish{{id}});
    Area land = strip(-3, 3, Access::reserved, join("bob"));
    land.levels = {0, 2};
    submit(room(), SetArea{.area = land});
    EXPECT_FALSE(as(ann, Undo()).refusal);
    EXPECT_EQ(saved(id).y, 21);
}

TEST_F(Falling, TwoMovesOfAFallingPartInOneSaveAddUp) {
    open(&manual_store);
    room().submit(Actor::game(), PlaceParts{{loose(block({0, 50, 0}))}}, {});
    manual_store.finish_all();
    room().step(30);
    const std::vector<ObjectId> ids = world().loose_part_ids();
    for (const Command& command :
         {place_at(30), Command(Translate{ids, {1, 0, 0}}), Command(Translate{ids, {1, 0, 0}})}) {
        room().submit(Actor::game(), command, {});
    }
    manual_store.finish_all();
    EXPECT_EQ(now(ids.at(0)).x, 2);
}

TEST_F(Falling, ABallThatRollsOntoAClaimStaysItsBuildersAndAnyMemberMayClearIt) {
    open(&manual_store);
    const auto at_once = [&](PlayerId player, const Command& command) {
        room().submit(player == PlayerId::none ? Actor::game() : Actor::as(player), command, {});
        manual_store.finish_all();
    };
    for (const char* name : {"ann", "bob", "cat"}) {
        at_once({}, Join{{name, Role::member}});
    }
    const auto [ann, bob, cat] = std::array{PlayerId{1}, PlayerId{2}, PlayerId{3}};
    at_once({}, SetArea{.area = strip(0, 200, Access::reserved, bob)});
    at_once({}, PlaceParts{{{block({-8, 3, 0}, {10, 1, 6}, Rotation::about({0, 0, 1}, -30))}}});
    at_once(ann, PlaceParts{{loose({Shape::ball, {-10, 7, 0}})}});
    for (int second = 0; second < 40; ++second) {
        room().step(ticks_per_second);
        manual_store.finish_all();
    }
    const Demolish clearing{world().loose_part_ids()};
    ASSERT_GT(saved(clearing.ids.at(0)).x, 2);
    EXPECT_FALSE(room().check(Actor::as(ann), clearing));
    EXPECT_FALSE(room().check(Actor::as(bob), clearing));
    EXPECT_FALSE(room().check(Actor::as(cat), clearing));
    EXPECT_TRUE(room().check(Actor::as(cat), Translate{clearing.ids, {-20, 0, 0}}));
    EXPECT_TRUE(room().check(Actor::as(ann), Translate{clearing.ids, {1, 0, 0}}));
    EXPECT_TRUE(room().check(Actor::as(ann), SetProperties{clearing.ids, {{"anchored", true}}}));
}

TEST_F(Falling, APageSeesItFallAndARestThatWasNotSavedIsTriedAgain) {
    open(&manual_store);
    room().submit(Actor::game(), Join{{"ann"}}, {});
    room().submit(Actor::game(), PlaceParts{{loose(block({0, 30, 0}), Material::mud)}}, {});
    manual_store.finish_all();
    const ObjectId id = world().loose_part_ids().at(0);
    Page page(room(), PlayerId{1});
    double last_seen = 30;
    int failures = 0;
    for (int count = 0; count < 150; ++count) {
        page.deliver_to_room();
        tick(room(), 0.04);
        if (manual_store.is_saving()) {
            manual_store.finish(++failures < 3 ? std::optional("The disk is full") : std::nullopt);
        }
        page.deliver_to_page();
        const double seen = std::get<Part>(page.replica.world().object_now(id).value()).solid.position.y;
        ASSERT_NEAR(seen, last_seen - 0.7, 1.1);
        last_seen = seen;
    }
    EXPECT_EQ(failures, 3);
    EXPECT_NEAR(manual_store.disk.solid(id).value().position.y, 1, 0.01);
    EXPECT_EQ(page.replica.world().part(id), manual_store.disk.part(id));
    EXPECT_TRUE(page.replica.world().motion_state().parts.empty());
}

TEST_F(Falling, ADroppedHeapRestsClearOfItselfAndIsTheSameAfterARestart) {
    for (int seed = 0; seed < cases(2); ++seed) {
        const fs::path heap = folder / std::to_string(seed);
        Random random(static_cast<std::uint64_t>(seed));
        Writes before;
        {
            WorldFile file(heap);
            open(&file, file.load());
            for (int level = 0; level < 24; ++level) {
                const Vec3 position = random.vector(-1, 1) + up * (3 + 3.0 * level);
                put(loose({random.shape(), position, random.vector(1, 2), random.rotation()}));
            }
            let_all_rest();
            before = world().contents();
            open();
        }
        for (const auto& [id, part] : before.parts) {
            for (const auto& [other_id, other] : before.parts) {
                EXPECT_TRUE(id == other_id || are_all_but_apart(part.value().solid, other.value().solid))
                    << "seed " << seed;
            }
        }
        WorldFile file(heap);
        open(&file, file.load());
        let_all_rest();
        EXPECT_TRUE(world().contents() == before) << "seed " << seed;
        open();
    }
}

TEST_F(Falling, APartThatWasSavedInTheAirFallsAfterARestart) {
    const ObjectId table = put({block({0, 9, 0})});
    const ObjectId id = put(loose(block({0, 15, 0})));
    let_all_rest();
    submit(room(), Demolish{{table}});
    World copy;
    commit(copy, world().contents());
    open(nullptr, std::move(copy));
    let_all_rest();
    EXPECT_NEAR(saved(id).y, 1, 0.01);
}

}  // namespace trowel::test
