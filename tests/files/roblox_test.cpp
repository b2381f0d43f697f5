#include "../core/support.hpp"
#include "roblox_file.hpp"

#include <trowel/roblox/roblox.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace trowel::test {
namespace {

using Packing = RobloxFile::Packing;
using Words = RobloxFile::Words;
constexpr std::uint32_t root = RobloxFile::root;

Import read(const RobloxFile& file, const RobloxOptions& options = {}) {
    Result<Import> import = read_roblox(file.bytes(), options);
    EXPECT_TRUE(import) << import.refusal();
    return *import;
}

RobloxFile hundred_parts() {
    Random random(1);
    std::vector<Vec3> vectors(100);
    std::ranges::generate(vectors, [&] { return glm::round(random.vector(1, 9)); });
    return RobloxFile().add_class("Part", Words(100, root)).frames(vectors).vectors("size", vectors);
}

Solid drawn_by(const std::string& mesh_class, std::uint32_t mesh_type, const Vec3& scale = Vec3{1},
               const Vec3& offset = Vec3{0}) {
    RobloxFile file;
    file.add_class("Part", {root}).frames({{0, 10, 0}}).vectors("size", {{2, 4, 6}});
    file.add_class(mesh_class, {0})
        .enums("MeshType", {mesh_type})
        .vectors("Scale", {scale})
        .vectors("Offset", {offset});
    return read(file).parts.at(0).solid;
}

}  // namespace

TEST(Roblox, ReadsEveryPropertyOfAPart) {
    RobloxFile file;
    file.add_class("Part", {root}).frames({{1, -2.5, 3}}, 0x20).vectors("size", {{4, 1.25, 2}});
    file.enums("shape", {2}).enums("Material", {528}).property("Name", 0x01, RobloxFile::text("Säule"));
    file.property("BrickColor", 0x0B, RobloxFile::planes({21})).property("CanCollide", 0x02, std::string(1, '\0'));
    file.property("Transparency", 0x04, RobloxFile::planes({0x7E000000})).property("Unknown", 0x7F, "?");
    Part expected{.solid = {Shape::cylinder, {1, -2.5, 3}, {4, 1.25, 2}, Rotation::about(up, 90)},
                  .material = Material::wood_planks,
                  .color = Color::from_rgb(0xC4281C),
                  .transparency = 0.5,
                  .collides = false,
                  .name = "Säule"};
    EXPECT_EQ(read(file).parts, std::vector{expected});
    file.property("Color3uint8", 0x1A, "\x01\x02\x03");
    expected.color = {1, 2, 3};
    expected.anchored = false;
    EXPECT_EQ(read(file, {.keep_loose = true}).parts, std::vector{expected});
}

TEST(Roblox, Lz4ZstandardAndRawChunksGiveTheSameParts) {
    const std::vector<Part> raw = read(hundred_parts()).parts;
    EXPECT_EQ(raw.size(), 100U);
    EXPECT_EQ(read_roblox(hundred_parts().bytes(Packing::lz4))->parts, raw);
    EXPECT_EQ(read_roblox(hundred_parts().bytes(Packing::zstd))->parts, raw);
}

TEST(Roblox, AMeshChildGivesAPartItsTrueShape) {
    EXPECT_EQ(drawn_by("SpecialMesh", 2), (Solid{Shape::wedge, {0, 10, 0}, {2, 4, 6}}));
    EXPECT_EQ(drawn_by("SpecialMesh", 2, {1, 1, -1}).rotation, Rotation::about(up, 180));
    EXPECT_EQ(drawn_by("BlockMesh", 0, {2, 0.5, 1}, {0, 1, 0}), block({0, 11, 0}, {4, 2, 6}));
    EXPECT_EQ(drawn_by("SpecialMesh", 5, Vec3{9}), block({0, 10, 0}, {2, 4, 6}));
    EXPECT_EQ(bounds_of(drawn_by("CylinderMesh", 0)).size(), Vec3(2, 4, 2));
}

TEST(Roblox, ABuiltInMeshWithNoShapeOfOursIsItsScaledBox) {
    for (const std::uint32_t head_torso_or_ramp : {0U, 1U, 7U, 8U, 9U, 10U}) {
        EXPECT_EQ(drawn_by("SpecialMesh", head_torso_or_ramp, {0.5, 3, 1}, {0, 2, 0}), block({0, 12, 0}, {1, 12, 6}));
    }
    EXPECT_EQ(drawn_by("FileMesh", 0, Vec3{9}, Vec3{9}), block({0, 10, 0}, {2, 4, 6}));
}

TEST(Roblox, AColor3RunsFromZeroToOneUnderEitherName) {
    for (const char* name : {"Color", "Color3uint8"}) {
        RobloxFile file;
        file.add_class("Part", {root, root, root}).colors(name, {{0, 1, 0}, {0.2, 0.5, 1}, {-1, 1.5, NAN}});
        std::vector<Color> colors;
        std::ranges::transform(read(file).parts, std::back_inserter(colors), &Part::color);
        EXPECT_EQ(colors, (std::vector<Color>{{0, 255, 0}, {51, 128, 255}, {0, 255, 0}})) << name;
    }
}

TEST(Roblox, TheStoredColourWinsOverTheScriptsNameForIt) {
    RobloxFile file;
    file.add_class("Part", {root}).property("Color3uint8", 0x1A, "\x01\x02\x03").colors("Color", {Vec3{1}});
    EXPECT_EQ(read(file).parts.at(0).color, (Color{1, 2, 3}));
}

TEST(Roblox, APlaceGivesWhatIsUnderWorkspaceAndAnAccountOfTheRest) {
    RobloxFile file;
    file.add_class("Workspace", {root}).add_class("Lighting", {root}).add_class("Model", {0});
    file.add_class("Terrain", {0}).add_class("WedgePart", {2, 1, 1}).add_class("MeshPart", {2});
    file.add_class("TrussPart", {0, 0}).frames({{0, 0, 0}, {NAN, 0, 0}}).vectors("size", {{2, 9000, 2}, {2, 2, 2}});
    const Import import = read(file);
    ASSERT_EQ(import.parts.size(), 3U);
    EXPECT_EQ(import.parts[0].solid.shape, Shape::wedge);
    EXPECT_EQ(import.parts[2].solid, (Solid{Shape::truss, Vec3{0}, {2, 2048, 2}}));
    EXPECT_EQ(import.warnings, (std::vector<std::string>{
                                   "3 loose parts anchored", "1 part changed from a mesh or union to a box",
                                   "1 part left out for being further than 100000 away, or not finite",
                                   "1 part resized to be from 0.001 to 2048", "2 parts left out, under Lighting"}));
    EXPECT_EQ(read(file, {.from = "lighting"}).parts.size(), 2U);
    EXPECT_EQ(read(file, {.from = "all"}).parts.size(), 5U);
    EXPECT_EQ(read(file, {.from = "Attic"}).warnings.at(0), "6 parts left out, under Workspace (4) and Lighting (2)");
}

TEST(Roblox, WhatIsNoPartIsCounted) {
    RobloxFile file;
    file.add_class("Workspace", {root}).add_class("Model", {0, 1}).add_class("LocalScript", {1, 2});
    file.add_class("Camera", {0}).add_class("WeldConstraint", {1}).add_class("Sound", {0}).add_class("Terrain", {0});
    const std::vector<std::string> account = read(file).warnings;
    EXPECT_EQ(account,
              (std::vector<std::string>{"1 joint and 2 scripts left out", "1 other instance left out: 1 Sound"}));
    file.property("SmoothGrid", 0x01, RobloxFile::text(std::string(50, 'x')));
    EXPECT_EQ(read(file).warnings.at(0), "1 joint, 2 scripts and 1 terrain left out");
}

TEST(Roblox, AFileCutOffAnywhereSaysSo) {
    const std::string whole = hundred_parts().bytes(Packing::lz4);
    for (auto end = whole.begin() + 1; end != whole.end(); ++end) {
        ASSERT_EQ(complaint({whole.begin(), end}), "The file is cut off");
    }
}

TEST(Roblox, OtherFilesAreNamedForWhatTheyAre) {
    EXPECT_EQ(complaint(""), "The file is empty");
    EXPECT_EQ(complaint("a shopping list"), "This is not a Roblox file");
    EXPECT_EQ(complaint("GIF89a"), "This is a picture, not a Roblox file");
    EXPECT_EQ(complaint("<!DOCTYPE html><roblox>"), "This is a web page, not a Roblox file");
    EXPECT_EQ(complaint("<a><roblox/></a>"), "This is XML, but not a Roblox file");
    EXPECT_EQ(complaint("<roblox!\x89\xFF\n\x1A\n and so on"), "The file is damaged, as by a transfer in text mode");
}

TEST(Roblox, AFilePastALimitIsRefusedByName) {
    std::string boastful = hundred_parts().bytes(Packing::zstd);
    boastful[32 + 11] = 0x7F;
    EXPECT_EQ(complaint(boastful), "A file must unpack to at most 1 GiB");
    boastful[32 + 11] = 0x20;
    EXPECT_EQ(complaint(boastful), "The file is damaged: a chunk does not unpack");

    EXPECT_EQ(complaint(RobloxFile().add_class("Part", {root}).enums("shape", {1}).enums("shape", {1}).bytes()),
              "The file is damaged: a class has shape twice");

    Words chain(1001);
    std::iota(chain.begin(), chain.end(), root);
    EXPECT_EQ(complaint(RobloxFile().add_class("Model", chain).bytes()), "A file must nest at most 1000 levels deep");
    chain.pop_back();
    EXPECT_EQ(complaint(RobloxFile().add_class("Model", chain).bytes()), "none");
    EXPECT_EQ(complaint(RobloxFile().add_class("Model", {1, 0}).bytes()),
              "The file is damaged: its parents form a loop");
    EXPECT_EQ(complaint(RobloxFile().add_class("Part", Words(100'001, root)).bytes()),
              "A file must hold at most 100000 parts");
    EXPECT_EQ(complaint(RobloxFile().add_class("Part", {7}).bytes()),
              "The file is damaged: it refers to what it lacks");
}

TEST(Roblox, DamageAnywhereGivesARefusalOrSoundParts) {
    Random random(1);
    for (int index = 0; index < cases(3000); ++index) {
        std::string bytes = hundred_parts().bytes(static_cast<Packing>(index % 3));
        bytes[static_cast<std::size_t>(random.below(static_cast<int>(bytes.size())))] =
            static_cast<char>(random.below(256));
        const Result<Import> import = read_roblox(bytes);
        for (const Part& part : import ? import->parts : std::span<const Part>()) {
            ASSERT_TRUE(!find_flaw(part) && is_within_limits(part.solid.position));
        }
    }
}

TEST(Roblox, TheOutermostModelIsAGroup) {
    const auto groups_in = [](const std::string& top) {
        RobloxFile file;
        file.add_class(top, {root}).add_class("Model", {0, 1, 0}).add_class("Part", {1, 2, 3, 0});
        std::vector<GroupId> groups;
        std::ranges::transform(read(file).parts, std::back_inserter(groups), &Part::group);
        return groups;
    };
    const std::vector<GroupId> place = groups_in("Workspace");
    EXPECT_EQ(place[0], place[1]);
    EXPECT_EQ(std::set(place.begin(), place.end()).size(), 3U);
    EXPECT_EQ(place[3], GroupId::none);
    const std::vector<GroupId> model = groups_in("Folder");
    EXPECT_NE(model[0], GroupId::none);
    EXPECT_EQ(model, std::vector(4, model[0]));
}

}  // namespace trowel::test
