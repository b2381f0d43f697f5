#include "../core/support.hpp"

#include <trowel/roblox/roblox.hpp>

#include <set>

namespace trowel::test {
namespace {

class RobloxExport : public testing::TestWithParam<RobloxForm> {
protected:
    static Import out_and_in(const Build& build, const Grid& grid = {}) {
        Result<Import> import = read_roblox(write_roblox(build, grid, GetParam()).content, {.keep_loose = true});
        EXPECT_TRUE(import) << import.refusal();
        EXPECT_EQ(import->form, GetParam());
        return *import;
    }
};

Part any_part(Random& random, const Rotation& rotation) {
    const std::array<std::string, 6> names{
        "Part", " ", "Säule 柱", "<a b=\"c\">&amp;]]>", "tab\tand\r\nlines ", std::string(100, 'x')};
    const auto in_hundredths = [&](double low, double high) {
        return glm::round(random.vector(low, high) * 100.0) / 100.0;
    };
    return {.solid = {static_cast<Shape>(random.below(shape_count)), in_hundredths(-5000, 5000),
                      in_hundredths(0.01, 2048), rotation},
            .material = static_cast<Material>(random.below(material_count)),
            .color = Color::from_rgb(static_cast<std::uint32_t>(random.below(1 << 24))),
            .transparency = random.below(9) / 8.0,
            .reflectance = random.below(9) / 8.0,
            .anchored = random.below(2) == 0,
            .is_protected = random.below(2) == 0,
            .collides = random.below(2) == 0,
            .name = names.at(static_cast<std::size_t>(random.below(names.size())))};
}

Rotation any_rotation(Random& random) {
    return Rotation::from_angles(random.vector(-180, 180));
}

}  // namespace

TEST_P(RobloxExport, EveryPropertyComesBackExactlyInAll24AxisAlignedRotations) {
    Random random(1);
    std::vector<Part> parts;
    std::set<Rotation::Components> rotations;
    while (parts.size() < 1000) {
        parts.push_back(any_part(random, any_rotation(random).nearest_axis_aligned()));
        rotations.insert(parts.back().solid.rotation.components());
    }
    const Import import = out_and_in({parts.begin(), parts.end()});
    EXPECT_EQ(rotations.size(), 24U);
    EXPECT_EQ(import.parts, parts);
    EXPECT_EQ(import.warnings, std::vector<std::string>());
}

TEST_P(RobloxExport, AnyOtherRotationComesBackAsNearAsAFloatAllows) {
    Random random(2);
    for (int index = 0; index < cases(200); ++index) {
        const Part part = any_part(random, any_rotation(random));
        Part back = out_and_in({part}).parts.at(0);
        for (int axis = 0; axis < 3; ++axis) {
            ASSERT_TRUE(is_near(back.solid.rotation.matrix()[axis], part.solid.rotation.matrix()[axis], 2e-7));
        }
        back.solid.rotation = part.solid.rotation;
        ASSERT_EQ(back, part);
    }
}

TEST_P(RobloxExport, AllSixShapesComeBackAndWhatIsApproximatedIsReported) {
    Build build;
    for (int shape = 0; shape < shape_count; ++shape) {
        build.emplace_back(Part{.solid = {static_cast<Shape>(shape), Vec3{0}, {2, 4, 2}}, .name = "a"});
    }
    const std::vector<Part> parts = out_and_in(build).parts;
    EXPECT_EQ(Build(parts.begin(), parts.end()), build);
    EXPECT_EQ(write_roblox(build, {}, GetParam()).warnings, std::vector<std::string>());
    build.emplace_back(Part{.solid = {Shape::truss, {99'999.003, 0, 0}, Vec3{3}}});
    EXPECT_EQ(write_roblox(build, {}, GetParam()).warnings,
              (std::vector<std::string>{"1 part may change in Studio, whose trusses are 2 by 2 and of even length",
                                        "1 part moved by over 0.001, since Roblox keeps seven digits"}));
}

TEST_P(RobloxExport, OnlyXmlLosesWhatItCannotHoldAndSaysSo) {
    for (const std::string barred : {"\x01", "\x1F", "\uFFFE", "\uFFFF", "\uFFFF\uFFFF\x0B\uFFFE"}) {
        const std::string name = "a" + barred + "\uFFFD\U0001FFFF";
        const Build build{Part{.name = name}};
        EXPECT_EQ(out_and_in(build).parts.at(0).name, GetParam().is_xml ? "a\uFFFD\U0001FFFF" : name);
        EXPECT_EQ(write_roblox(build, {}, GetParam()).warnings.size(), GetParam().is_xml ? 1U : 0U);
    }
}

TEST_P(RobloxExport, AnUnnamedPartTakesItsClassName) {
    Build build;
    for (const Shape shape : {Shape::block, Shape::ball, Shape::wedge, Shape::corner_wedge, Shape::truss}) {
        build.emplace_back(Part{.solid = {shape}});
    }
    std::vector<std::string> names;
    std::ranges::transform(out_and_in(build).parts, std::back_inserter(names), &Part::name);
    EXPECT_EQ(names, (std::vector<std::string>{"Part", "Part", "WedgePart", "CornerWedgePart", "TrussPart"}));
}

TEST_P(RobloxExport, AnEmptyBuildIsAWholeFile) {
    EXPECT_EQ(out_and_in({}).instance_count, GetParam().is_place ? 1U : 0U);
}

TEST_P(RobloxExport, GroupsComeBackAsGroups) {
    Build build;
    for (const unsigned group : {7U, 0U, 3U, 7U}) {
        build.emplace_back(Part{.group = GroupId{group}});
    }
    std::vector<GroupId> groups;
    std::ranges::transform(out_and_in(build).parts, std::back_inserter(groups), &Part::group);
    EXPECT_EQ(groups, (std::vector{GroupId{1}, GroupId{1}, GroupId::none, GroupId{2}}));
}

TEST_P(RobloxExport, APieceIsAModelOfItsPartsOrItsColliders) {
    const Solid post = block({1, 1, 0}, {0.5, 2, 1});
    const Grid grid{
        .lattice = {4, 4},
        .palette = {{.name = "lamp",
                     .variants = {{"red", {255, 0, 0}}},
                     .parts = {{.part = {.solid = post}}, {.part = {.material = Material::neon}, .tinted = false}}},
                    {.name = "crate", .collider = {post}}}};
    const Build build{Piece{.name = "lamp", .placement = {{1, 0, 0}, 1}, .variant = "red"}, Piece{.name = "crate"}};
    const std::vector<Part> parts = out_and_in(build, grid).parts;
    ASSERT_EQ(parts.size(), 3U);
    EXPECT_EQ(parts[0], (Part{.solid = block({6, 1, 1}, post.size, Rotation::about(up, 90)),
                              .color = {255, 0, 0},
                              .name = "lamp",
                              .group = GroupId{1},
                              .group_path = {{}, GroupId{1}, "lamp"}}));
    EXPECT_EQ(std::tuple(parts[1].material, parts[1].color, parts[1].group),
              std::tuple(Material::neon, Color(), GroupId{1}));
    EXPECT_EQ(std::pair(parts[2].solid, parts[2].group), std::pair(block({3, 1, 2}, post.size), GroupId{2}));
    EXPECT_EQ(write_roblox(build, grid, GetParam()).warnings,
              (std::vector<std::string>{"1 piece turned into bare colliders", "1 piece turned into plain parts"}));
}

INSTANTIATE_TEST_SUITE_P(Forms, RobloxExport,
                         testing::Values(RobloxForm{false, false}, RobloxForm{true, false}, RobloxForm{false, true},
                                         RobloxForm{true, true}),
                         [](const auto& given) {
                             return std::string(given.param.is_place ? "rbxl" : "rbxm") +
                                    (given.param.is_xml ? "x" : "");
                         });

}  // namespace trowel::test
