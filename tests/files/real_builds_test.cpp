#include "../core/support.hpp"
#include "roblox/document.hpp"
#include "roblox/tables.hpp"

#include <trowel/roblox/roblox.hpp>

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
Import without_meshes(const std::string& file, const std::string& from) {
    roblox::Document document = file.starts_with("<roblox!") ? roblox::read_binary(file) : roblox::read_xml(file);
    for (std::string& name : document.class_names) {
        name = name.ends_with("Mesh") ? "Folder" : name;
    }
    return roblox::collect_parts(document, {true, from});
}

void expect_sample(const std::vector<Part>& parts, const nlohmann::json& sample) {
    const auto is_it = [&](const Part& part) {
        const Mat3 axes = part.solid.rotation.matrix();
        bool is_turned_alike = true;
        for (int entry = 0; entry < 9; ++entry) {
            const double expected = sample["rotation"][static_cast<std::size_t>(entry)];
            is_turned_alike = is_turned_alike && std::abs(axes[entry % 3][entry / 3] - expected) < 1e-5;
        }
        return is_turned_alike && part.name == sample["name"].get<std::string>() &&
               is_near(part.solid.position, vector_of(sample["position"]), 1e-4) &&
               is_near(part.solid.size, vector_of(sample["size"]), 1e-4) &&
               Vec3(part.color.red, part.color.green, part.color.blue) == vector_of(sample["color"]) &&
               roblox::number_of(part.material) == sample["material"] && part.anchored == sample["anchored"] &&
               part.collides == sample["can_collide"] &&
               std::abs(part.transparency - sample["transparency"].get<double>()) < 1e-6 &&
               std::abs(part.reflectance - sample["reflectance"].get<double>()) < 1e-6;
    };
    EXPECT_TRUE(std::ranges::any_of(parts, is_it)) << sample;
}

void expect_summary(const std::vector<Part>& parts, const nlohmann::json& expected) {
    ASSERT_EQ(parts.size(), expected["parts"]);
    if (parts.empty()) {
        return;
    }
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
    for (const auto& [number, count] : expected["by_material"].items()) {
        EXPECT_EQ(std::ranges::count(parts, std::stoul(number),
                                     [](const Part& part) { return roblox::number_of(part.material); }),
                  count);
    }
    for (const Shape shape : {Shape::ball, Shape::cylinder, Shape::wedge, Shape::corner_wedge, Shape::truss}) {
        const auto count = std::ranges::count(parts, shape, [](const Part& part) { return part.solid.shape; });
        EXPECT_EQ(count, expected["by_shape"].value(name_of(shape), 0)) << name_of(shape);
    }
}

}  // namespace

TEST_F(RealBuilds, EveryFileAgreesWithAnIndependentReader) {
    const auto expected = nlohmann::json::parse(scenes::read_bytes(folder / "expected.json"));
    ASSERT_GE(expected["files"].size(), 35U);
    for (const auto& [name, facts] : expected["files"].items()) {
        SCOPED_TRACE(name);
        const std::string file = scenes::read_bytes(folder / name);
        const Import all = without_meshes(file, "all");
        EXPECT_EQ(read_roblox(file)->form, (RobloxForm{facts["kind"] == "place", facts["format"] == "xml"}));
        EXPECT_EQ(all.instance_count, facts["instances"]);
        expect_summary(all.parts, facts["all"]);
        expect_summary(without_meshes(file, "Workspace").parts, facts.value("workspace", facts["all"]));
        for (const nlohmann::json& sample : facts.value("samples", nlohmann::json::array())) {
            expect_sample(all.parts, sample);
        }
    }
}

TEST_F(RealBuilds, ABinaryFileAndItsXmlTwinGiveTheSameParts) {
    for (const char* name : {"three-unique-parts.rbxm", "unions.rbxm", "sharedstring.rbxm", "baseplate-566.rbxl"}) {
        const std::filesystem::path binary = folder / "pairs" / name;
        const Result<Import> from_binary = read_roblox(scenes::read_bytes(binary));
        const Result<Import> from_xml = read_roblox(scenes::read_bytes(binary.string() + "x"));
        EXPECT_FALSE(from_xml->parts.empty());
        EXPECT_EQ(from_xml->parts, from_binary->parts) << name;
        EXPECT_EQ(from_xml->warnings, from_binary->warnings) << name;
    }
}

TEST_F(RealBuilds, TheCastlesSlopesAreWedgesAndAllIsAnchored) {
    const Result<Import> castle = read_roblox(scenes::read_bytes(folder / "builds/eagles-castle.rbxl"));
    EXPECT_EQ(std::ranges::count_if(castle->parts, &Part::anchored), 7820);
    EXPECT_EQ(std::ranges::count(castle->parts, Shape::wedge, [](const Part& part) { return part.solid.shape; }), 3469);
}

}  // namespace trowel::test
