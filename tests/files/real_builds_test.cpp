#include "../core/support.hpp"
#include "formats/roblox/document.hpp"

#include <trowel/formats/roblox.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

// Files that Roblox Studio saved, against what readers independent of ours find in them.
namespace trowel::test {
namespace {

class RealBuilds : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder)) {
            GTEST_SKIP() << "Set TROWEL_SHARED to the folder of real builds";
        }
    }

    std::filesystem::path folder = scenes::shared_folder() / "roblox";
};

Vec3 vector_of(const nlohmann::json& value) {
    return {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

/// The other readers take no account of mesh children.
std::vector<Part> parts_without_meshes(const std::vector<std::uint8_t>& bytes) {
    roblox::Document document = roblox::read_binary(bytes);
    for (std::string& name : document.class_names) {
        name = name.ends_with("Mesh") ? "Folder" : name;
    }
    return roblox::collect_parts(document).parts;
}

void expect_summary(const std::vector<Part>& parts, const nlohmann::json& expected) {
    Vec3 positions{0};
    Vec3 sizes{0};
    Vec3 colors{0};
    Bounds bounds;
    for (const Part& part : parts) {
        positions += part.solid.position;
        sizes += part.solid.size;
        colors += Vec3(part.color.red, part.color.green, part.color.blue);
        bounds.include(bounds_of(block(part.solid.position, part.solid.size, part.solid.rotation)));
    }
    EXPECT_TRUE(is_near(positions, vector_of(expected["position_sum"]), 0.01));
    EXPECT_TRUE(is_near(sizes, vector_of(expected["size_sum"]), 0.01));
    EXPECT_EQ(colors, vector_of(expected["color_sum"]));
    EXPECT_TRUE(is_near(bounds.low, vector_of(expected["bounds"]["min"]), 0.002));
    EXPECT_TRUE(is_near(bounds.high, vector_of(expected["bounds"]["max"]), 0.002));
    EXPECT_EQ(std::ranges::count_if(parts, &Part::anchored), expected["anchored"]);
    for (const Shape shape : {Shape::ball, Shape::cylinder, Shape::wedge, Shape::corner_wedge, Shape::truss}) {
        const auto count = std::ranges::count(parts, shape, [](const Part& part) { return part.solid.shape; });
        EXPECT_EQ(count, expected["by_shape"].value(name_of(shape), 0)) << name_of(shape);
    }
}

}  // namespace

TEST_F(RealBuilds, EveryBinaryFileAgreesWithAnIndependentReader) {
    const auto expected = nlohmann::json::parse(scenes::read_bytes(folder / "expected.json"));
    int files = 0;
    for (const auto& [name, facts] : expected["files"].items()) {
        if (facts["format"] == "xml") {
            continue;
        }
        SCOPED_TRACE(name);
        ++files;
        const auto& summary = facts[facts["kind"] == "place" ? "workspace" : "all"];
        const std::vector<Part> parts = parts_without_meshes(scenes::read_bytes(folder / name));
        ASSERT_EQ(parts.size(), summary["parts"]);
        if (!parts.empty()) {
            expect_summary(parts, summary);
        }
    }
    EXPECT_GE(files, 18);
}

TEST_F(RealBuilds, TheCastlesSlopesAreWedgesAndAllIsAnchored) {
    const Result<Import> castle = read_roblox(scenes::read_bytes(folder / "builds/eagles-castle.rbxl"));
    EXPECT_EQ(std::ranges::count_if(castle->parts, &Part::anchored), 7820);
    EXPECT_EQ(std::ranges::count(castle->parts, Shape::wedge, [](const Part& part) { return part.solid.shape; }), 3469);
}

}  // namespace trowel::test
