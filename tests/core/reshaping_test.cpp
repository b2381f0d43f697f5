#include "rules/footing.hpp"
#include "rules/reshaping.hpp"
#include "yard.hpp"

#include <trowel/rules/builds.hpp>

namespace trowel::test {
namespace {

class Reshaping : public Yard {
protected:
    Reshaping() {
        rules.game.grid.palette.push_back({.name = "ramp", .collider = {{Shape::wedge, {0, 1, 0}}}});
        rules.game.grid.palette.push_back(
            {.name = "side_ramp", .collider = {{Shape::wedge, {0, 1, 0}, Vec3{2}, Rotation::about(up, 90)}}});
        rules.game.grid.palette.push_back({.name = "hip", .collider = {{Shape::corner_wedge, {0, 1, 0}}}});
        set_up();
    }

    ObjectId make_part(const Solid& solid, const Actor& actor = Actor::game()) {
        return make(PlaceParts{{Part{.solid = solid}}}, actor);
    }

    [[nodiscard]] Solid solid_of(const Object& object) const { return world.solids_of(object).at(0); }

    Actor ann = join("ann");
    Actor bo = join("bo");
};

/// A convex solid is known by how far it reaches each way.
void expect_image(const Solid& solid, const Solid& image, const MirrorPlane& plane, Random& random) {
    for (int probe = 0; probe < 20; ++probe) {
        const Vec3 direction = random.direction();
        Vec3 flipped = direction;
        flipped[plane.axis] *= -1;
        ASSERT_NEAR(reach_of(image, flipped), reach_of(solid, direction) + 2 * plane.position * flipped[plane.axis],
                    1e-6)
            << solid;
    }
}

}  // namespace

TEST_F(Reshaping, EveryShapeHasATrueMirrorImageAndTwoMirrorsGiveItBack) {
    Random random(1);
    for (int round = 0; round < cases(600); ++round) {
        const ObjectId id = make_part(random.solid(20));
        const Solid solid = world.solid(id).value();
        const Mirror mirror{{id}, {random.below(3), random.below(40) / 4.0}};
        make(mirror);
        expect_image(solid, world.solid(id).value(), mirror.plane, random);
        make(mirror);
        ASSERT_EQ(world.solid(id), solid);
        make(Demolish{{id}});
    }
}

TEST_F(Reshaping, APieceTakesTheTurnThatMirrorsIt) {
    Random random(2);
    for (const char* name : {"ramp", "side_ramp", "hip", "table", "bench", "wall", "long_wall"}) {
        for (int round = 0; round < 16; ++round) {
            const Piece piece = put_down(world, {.name = name}, {{3, 0, -2}, round % 4});
            const MirrorPlane plane{round < 8 ? 0 : 2, static_cast<double>(random.below(9))};
            expect_image(solid_of(piece), solid_of(*Reflector(world.grid(), plane).image_of(piece)), plane, random);
        }
    }
    const ObjectId ramp = make(piece("ramp", {0, 0, 0}));
    EXPECT_EQ(run(Mirror{{ramp}, {1, 1}}), "invalid");
    EXPECT_EQ(run(Mirror{{ramp}, {0, 0.5}}), "invalid");
    EXPECT_EQ(run(Mirror{{ramp}, {3, 0}}), "invalid");
}

TEST_F(Reshaping, AMirroredBlueprintHasItsRampRisingTheOtherWay) {
    const std::vector ids{make(piece("ramp", {1, 0, 0}, 1)), make(piece("floor", {0, 0, 0})),
                          make(piece("floor", {4, 0, 0})), make(piece("wall", {0, 0, 0}))};
    const Vec3 uphill = glm::normalize(Vec3{1, 1, 0});
    const Vec3 other_way = glm::normalize(Vec3{-1, 1, 0});
    const auto rise_toward = [&](const Object& ramp, const Vec3& way) {
        return reach_of(solid_of(ramp), way) - glm::dot(solid_of(ramp).position, way);
    };
    make(SaveBlueprint{"Ramp", ids});
    const Build& build = world.blueprints().at("Ramp").build;
    ASSERT_GT(rise_toward(build[0], uphill), 1);

    const Build image = *mirrored(build, middle_plane(build, 0, world.lattice()), world.grid());
    EXPECT_EQ(std::get<Piece>(image[0]).placement.cell, Cell(3, 0, 0));
    EXPECT_GT(rise_toward(image[0], other_way), 1);
    EXPECT_EQ(std::get<Piece>(image[3]).placement, (Placement{{4, 0, 0}, 2}));
}

TEST_F(Reshaping, QuarterTurnsOfPiecesDoNotWander) {
    for (const char* name : {"bench", "table", "long_wall", "wall"}) {
        for (const double degrees : {90.0, -90.0}) {
            const Build start{put_down(world, {.name = name}, {{3, 0, -2}}),
                              put_down(world, {.name = "chest"}, {{3, 0, -3}})};
            Build build = start;
            for (int turn = 0; turn < 4; ++turn) {
                build =
                    *moved(build, {Rotation::about(up, degrees), pivot_of(build, world.lattice())}, world.lattice());
            }
            EXPECT_TRUE(build == start) << name;
        }
    }
}

TEST_F(Reshaping, AResizeMovesOneSideAndWhatIsRoundStaysRound) {
    const Rotation quarter = Rotation::about(up, 90);
    const std::vector ids{make_part(block({0, 1, 0}, {2, 2, 4}, quarter)), make_part({Shape::ball, {10, 1, 0}}),
                          make_part({Shape::cylinder, {20, 1, 0}, {6, 2, 2}, quarter})};
    make(Resize{ids, {-3, 0.2, 0}, 1});
    EXPECT_EQ(world.solid(ids[0]), block({-0.5, 1, 0}, {2, 2, 5}, quarter));
    EXPECT_EQ(world.solid(ids[1]), (Solid{Shape::ball, {9.5, 1, 0}, Vec3{3}}));
    EXPECT_EQ(world.solid(ids[2]), (Solid{Shape::cylinder, {19.5, 1, 0}, {6, 3, 3}, quarter}));
    EXPECT_EQ(run(Resize{ids, up, -2}), "invalid");
    EXPECT_EQ(run(Resize{ids, Vec3{0}, 1}), "invalid");
    EXPECT_EQ(run(Resize{{make(piece("chest", {9, 0, 9}))}, up, 1}), "invalid");

    make(Scale{ids, 2, {1, 0, 0}});
    EXPECT_EQ(world.solid(ids[1]), (Solid{Shape::ball, {18, 2, 0}, Vec3{6}}));
    EXPECT_EQ(run(Scale{ids, 0}), "invalid");
    EXPECT_EQ(run(Scale{ids, 1000}), "invalid");
}

TEST_F(Reshaping, AnglesGiveTheirRotationBack) {
    Random random(3);
    for (int round = 0; round < cases(2000); ++round) {
        const Rotation rotation =
            round % 2 == 0 ? random.rotation() : Rotation::about(up, round) * random.axis_aligned_rotation();
        const Vec3 point = random.direction();
        ASSERT_TRUE(
            is_near(Rotation::from_angles(rotation.angles()).matrix() * point, rotation.matrix() * point, 1e-5));
    }
    EXPECT_EQ(Rotation::from_angles({30, -135, 180}).angles(), Vec3(30, -135, 180));
    EXPECT_EQ(Rotation::from_angles({0, 90, 0}), Rotation::about(up, 90));
}

TEST_F(Reshaping, ARotationAtTheEdgeOfWhatIsTakenStaysSoundAsItTurns) {
    Rotation rotation = Rotation::from_components({110163592, 220327182, 330490774, 991472320}).value();
    Random random(4);
    for (int turn = 0; turn < 50; ++turn) {
        rotation = Rotation::about(random.axis(), 90) * rotation;
        ASSERT_TRUE(Rotation::from_components(rotation.components()));
    }
}

TEST_F(Reshaping, PropertiesAreSetByNameAndReadAsMixedWhereTheyDiffer) {
    const std::vector ids{make_part(block({0, 1, 0})), make_part({Shape::ball, {5, 1, 0}}),
                          make(piece("roof", {9, 0, 9})), make(piece("chest", {9, 0, 9}))};
    Properties common = common_properties(world, ids);
    EXPECT_TRUE(common.at("position") == PropertyValue(Triple{std::nullopt, 1, 0}));
    EXPECT_TRUE(common.at("type") == PropertyValue("block"));
    EXPECT_FALSE(common.contains("shape"));

    make(SetProperties{ids, {{"material", "Wood Planks"}, {"size", Triple{4}}, {"variant", "red"}, {"type", "block"}}});
    EXPECT_EQ(world.solid(ids[0]), block({0, 1, 0}, {4, 2, 2}));
    EXPECT_EQ(world.solid(ids[1]), (Solid{Shape::ball, {5, 1, 0}, Vec3{4}}));
    EXPECT_EQ(world.piece(ids[2]).value().variant, "red");
    common = common_properties(world, ids);
    EXPECT_TRUE(common.at("material") == PropertyValue("wood_planks"));
    EXPECT_FALSE(common.contains("variant"));

    for (const Properties& bad : std::vector<Properties>{{},
                                                         {{"colour", "#ffffff"}},
                                                         {{"color", "red"}},
                                                         {{"anchored", 1.0}},
                                                         {{"transparency", 1.5}},
                                                         {{"size", Triple{0}}},
                                                         {{"orientation", Triple{NAN}}},
                                                         {{"variant", "blue"}},
                                                         {{"variant", true}}}) {
        EXPECT_EQ(run(SetProperties{ids, bad}), "invalid");
    }
}

TEST_F(Reshaping, PaintNeedsNoRoomButAResizeDoes) {
    const ObjectId id = make_part(block({0, 1, 0}), ann);
    world.set_character(bo.player(), Vec3{0});
    EXPECT_EQ(run(SetProperties{{id}, {{"color", "#102030"}}}, ann), "ok");
    EXPECT_EQ(run(SetProperties{{id}, {{"size", Triple{3}}}}, ann), "blocked");
}

TEST_F(Reshaping, ProtectedPartsAreTheirBuildersAndThoseOfWhomTheyTrust) {
    const std::vector ids{make_part(block({0, 1, 0}), ann), make_part(block({5, 1, 0}), ann)};
    const std::vector<Command> edits{SetProperties{ids, {{"protected", false}}},
                                     Resize{ids, up, 1},
                                     Scale{ids, 2},
                                     Mirror{ids},
                                     Reposition{ids},
                                     Group{ids},
                                     Ungroup{ids},
                                     Demolish{ids}};
    const auto expect_all = [&](std::string_view answer) {
        for (const Command& edit : edits) {
            EXPECT_EQ(ask(edit, bo), answer) << edit.index();
        }
    };
    make(SetTrust{ann.player()}, bo);
    expect_all("not-allowed");
    make(SetTrust{bo.player()}, ann);
    join("ann");
    expect_all("ok");
    const ObjectId claim = make(strip(-5, 5, Access::reserved, ann.player()));
    expect_all("not-allowed");
    make(SetGuest{claim, bo.player()});
    expect_all("ok");
    make(SetTrust{bo.player(), false}, ann);
    expect_all("not-allowed");
    make(edits[0], ann);
    expect_all("ok");
    EXPECT_EQ(run(SetProperties{ids, {{"protected", true}}}, bo), "not-allowed");
    EXPECT_EQ(run(SetTrust{bo.player()}, bo), "invalid");
}

TEST_F(Reshaping, GroupsFollowTheirMembers) {
    const std::vector ids{make_part(block({0, 1, 0})), make_part(block({5, 1, 0})), make(piece("chest", {9, 0, 9})),
                          make_part(block({9, 1, 0}))};
    EXPECT_EQ(run(Group{{ids[0]}}), "invalid");
    make(Group{{ids[0], ids[1], ids[2]}});
    EXPECT_EQ(world.with_groups({ids[2]}), (std::vector{ids[0], ids[1], ids[2]}));
    make(Group{{ids[1], ids[3]}});
    EXPECT_EQ(world.with_groups({ids[2]}), (std::vector{ids[0], ids[2]}));
    make(StorePieces{{ids[2]}});
    EXPECT_EQ(world.with_groups({ids[0]}), std::vector{ids[0]});
    make(Ungroup{{ids[1]}});
    EXPECT_EQ(world.with_groups({ids[3]}), std::vector{ids[3]});
}

TEST_F(Reshaping, APasteIsPaidForWholeOrNotAtAllAndHasGroupsOfItsOwn) {
    const std::vector ids{make(piece("bench", {0, 0, 0})), make_part(block({0, 3, 0}))};
    make(Group{ids});
    make(SetTrait{{Holder::of(ids[0]), "coins"}, 64});
    const auto row_of = [&](int count) {
        return PlaceBuild{*repeated(*copy_of(world, ids), {.offset = {0, 0, 2}}, count, world.lattice())};
    };
    EXPECT_EQ(run(row_of(21), ann), "no-resource");
    const IdRange copies{make(row_of(20), ann), 40};
    EXPECT_EQ(timber(ann), 0);
    EXPECT_EQ(world.with_groups({copies[3]}), (std::vector{copies[2], copies[3]}));
    EXPECT_EQ(world.part(copies[39]).value().placed_by, ann.player());
    EXPECT_FALSE(world.trait({Holder::of(copies[0]), "coins"}));
    EXPECT_EQ(run(row_of(1), bo), "occupied");
    EXPECT_EQ(timber(bo), 100);
    EXPECT_FALSE(repeated(Build(3), {}, 33'334, world.lattice()));
    rules.game.parts.allowed = false;
    EXPECT_EQ(run(PlaceBuild{{Part()}}, bo), "not-allowed");
}

TEST_F(Reshaping, ABlueprintIsItsAuthorsWhoKeepsOnlySoMany) {
    const std::vector ids{make_part(block({0, 1, 0}))};
    make(SaveBlueprint{"Hut", ids}, ann);
    EXPECT_EQ(run(SaveBlueprint{"Hut", ids}, bo), "not-allowed");
    EXPECT_EQ(run(RemoveBlueprint{"Hut"}, bo), "not-allowed");
    EXPECT_EQ(run(SaveBlueprint{"Shed", ids}, join("cy", Role::visitor)), "not-allowed");
    EXPECT_EQ(run(SaveBlueprint{" ", ids}, ann), "invalid");
    for (std::size_t number = 0; number < max_blueprints; ++number) {
        make(SaveBlueprint{std::to_string(number), ids}, bo);
    }
    EXPECT_EQ(run(SaveBlueprint{"Shed", ids}, bo), "player-full");
    EXPECT_EQ(run(SaveBlueprint{"Shed", ids}, ann), "ok");
    EXPECT_EQ(run(SaveBlueprint{"Hut", ids}, ann), "ok");
    EXPECT_EQ(run(RemoveBlueprint{"Hut"}, join("di", Role::owner)), "ok");
    EXPECT_EQ(run(RemoveBlueprint{"Hut"}), "invalid");
}

}  // namespace trowel::test
