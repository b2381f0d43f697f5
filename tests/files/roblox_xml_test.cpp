#include "../core/support.hpp"
#include "roblox_file.hpp"

#include <trowel/roblox/roblox.hpp>

namespace trowel::test {
namespace {

std::string hut() {
    return scenes::read_bytes(TROWEL_TEST_FILES "/old-hut.rbxmx");
}

std::string hut_with(const std::string& old, const std::string& fresh) {
    std::string text = hut();
    EXPECT_NE(text.find(old), std::string::npos) << old;
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

std::string times(std::size_t count, const std::string& text) {
    std::string all;
    for (; count > 0; --count) {
        all += text;
    }
    return all;
}

std::string model_of(const std::string& class_name, const std::string& properties) {
    return "<roblox><Item class='" + class_name + "'><Properties>" + properties + "</Properties></Item></roblox>";
}

std::string color_element(const std::string& tag, const std::string& name, const std::array<std::string, 3>& channels) {
    return "<" + tag + " name='" + name + "'><R>" + channels[0] + "</R><G>" + channels[1] + "</G><B>" + channels[2] +
           "</B></" + tag + ">";
}

}  // namespace

TEST(RobloxXml, ReadsPartsTheirMeshesAndTheirModel) {
    const Result<Import> import = read_roblox(hut(), {.keep_loose = true});
    ASSERT_TRUE(import) << import.refusal();
    const GroupPath model({}, GroupId{1}, "Hut");
    const Part pillar{.solid = {Shape::cylinder, {1, 2.4, -3}, {4, 1.2, 2}, Rotation::about(up, 90)},
                      .material = Material::wood_planks,
                      .color = Color::from_rgb(0xC4281C),
                      .transparency = 0.5,
                      .collides = false,
                      .name = "Säule & co",
                      .group = GroupId{1},
                      .group_path = model};
    const Part roof{.solid = {Shape::wedge, {0, 6, 0}, Vec3{4}},
                    .material = Material::plastic,
                    .color = {1, 2, 3},
                    .anchored = false,
                    .group = GroupId{1},
                    .group_path = model};
    EXPECT_EQ(import->parts, (std::vector{pillar, roof}));
    EXPECT_EQ(import->warnings, (std::vector<std::string>{"2 parts made smooth, without studs or inlets",
                                                          "1 decal and 1 script left out"}));
    EXPECT_EQ(import->form, (RobloxForm{.is_xml = true}));
}

TEST(RobloxXml, AFileAsPeopleSaveItGivesTheSameParts) {
    const std::string latin = hut_with("ä", "\xE4");
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + hut(), hut_with("\n", "\r\n"), "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + hut(),
          "\xEF\xBB\xBF<?xml version='1.0'?><!-- <Item> -->" + hut(), "\n  " + hut(), latin,
          R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin, hut_with("ä", "&#228;"),
          hut_with(">528<", ">Wood Planks<"), hut_with(">528<", ">WoodPlanks<"), hut_with(">528<", ">wood_planks<"),
          hut_with(">2<", ">2.0<"), hut_with(">4<", ">\n +4e0 <"), hut_with(">true<", ">True<"),
          hut_with("4278256131", "<R>1</R><G>2</G><B>3</B>"), hut_with("4278256131", "-16711165"),
          hut_with("Säule &amp; co", "<![CDATA[Säule & co]]>")}) {
        const Result<Import> import = read_roblox(variant);
        ASSERT_TRUE(import) << import.refusal() << variant;
        EXPECT_EQ(import->parts, read_roblox(hut())->parts) << variant;
    }
}

TEST(RobloxXml, AColoursTagSaysWhatItsChannelsRunTo) {
    const auto color_of = [](const std::string& properties) {
        return read_roblox(model_of("Part", properties))->parts.at(0).color.rgb();
    };
    for (const char* name : {"Color3uint8", "Color"}) {
        EXPECT_EQ(color_of(color_element("Color3", name, {"1", "0", "0"})), 0xFF0000U);
        EXPECT_EQ(color_of(color_element("Color3", name, {"0.5", "0.25", "0"})), 0x804000U);
        EXPECT_EQ(color_of(color_element("Color3", name, {"255", "1", "0"})), 0xFF0100U);
        EXPECT_EQ(color_of(color_element("Color3uint8", name, {"1", "0", "0"})), 0x010000U);
    }
    const std::string white = color_element("Color3", "Color", {"1", "1", "1"});
    EXPECT_EQ(color_of("<Color3 name='Color'>4278256131</Color3>"), 0x010203U);
    EXPECT_EQ(color_of("<Color3uint8 name='Color3uint8'>4278256131</Color3uint8>" + white), 0x010203U);
    EXPECT_EQ(color_of(white + "<int name='BrickColor'>21</int>"), 0xFFFFFFU);
    EXPECT_EQ(color_of("<string name='Color'>red</string>"), 0xA3A2A5U);
    EXPECT_EQ(complaint(model_of("Part", color_element("Color3uint8", "Color3uint8", {"256", "0", "0"}))),
              "Line 1: R \"256\" is not from 0 to 255");
}

TEST(RobloxXml, TerrainIsReportedWhateverBytesItStartsWith) {
    const auto warnings_of = [](const std::string& voxels) {
        return read_roblox(model_of("Terrain", "<string name='ClusterGridV2'>" + voxels + "</string>"))->warnings;
    };
    for (const char* byte : {"&#0;", "&#x00;", "&#200;", "x"}) {
        EXPECT_EQ(warnings_of(times(9, byte)), std::vector<std::string>{"1 terrain left out"}) << byte;
        EXPECT_EQ(warnings_of(times(2, byte)), std::vector<std::string>()) << byte;
    }
    for (const char* voxels : {"x&#0;xxxxxxx", "<![CDATA[AQUAAAAAAAAA]]>"}) {
        EXPECT_EQ(warnings_of(voxels), std::vector<std::string>{"1 terrain left out"}) << voxels;
    }
}

TEST(RobloxXml, AnotherEncodingIsNamed) {
    EXPECT_EQ(complaint({"\xFF\xFE<\0r\0", 6}), "This text is UTF-16; save it again as UTF-8");
    EXPECT_EQ(complaint({"\0<\0r\0o", 6}), "This text is UTF-16; save it again as UTF-8");
    EXPECT_EQ(complaint({"\xFF\xFE\0\0<\0\0\0", 8}), "This text is UTF-32; save it again as UTF-8");
    EXPECT_EQ(complaint("<?xml version='1.0' encoding='Shift_JIS'?>" + hut()),
              "This text is Shift_JIS; save it again as UTF-8");
}

TEST(RobloxXml, AMistakeIsGivenWithItsLine) {
    EXPECT_EQ(complaint(hut_with(">0.5<", ">0,5<")), "Line 16: Transparency \"0,5\" is not a number");
    EXPECT_EQ(complaint(hut_with(">false<", ">no<")), "Line 18: CanCollide \"no\" is not true or false");
    EXPECT_EQ(complaint(hut_with("<Y>1.20000005</Y>", "")), "Line 12: size is not complete");
    EXPECT_EQ(complaint(hut_with("</A>", "</B>")), "Line 19 is not XML: Start-end tags mismatch");
    EXPECT_EQ(complaint(hut() + hut()), "This is two Roblox files run together");
}

TEST(RobloxXml, APartThatIsNowhereIsLeftOut) {
    for (const char* number : {"NAN", "INF", "-INF", "-1.#IND", "-nan(ind)", "1e300"}) {
        const Result<Import> import = read_roblox(hut_with("2.4000001", number));
        ASSERT_TRUE(import) << import.refusal();
        EXPECT_EQ(import->parts.size(), 1U) << number;
    }
}

TEST(RobloxXml, AFileCutOffAnywhereSaysSo) {
    const std::string whole = hut();
    for (std::size_t length = 1; length + 1 < whole.size(); ++length) {
        ASSERT_EQ(complaint(whole.substr(0, length)), "The file is cut off") << length;
    }
}

TEST(RobloxXml, AFilePastALimitIsRefusedByName) {
    const auto nested = [](std::size_t depth) {
        return "<roblox>" + times(depth, "<Item class=\"Model\">") + times(depth, "</Item>") + "</roblox>";
    };
    const std::string too_deep = "A file must nest at most 1000 levels deep";
    EXPECT_EQ(complaint(nested(1000)), "none");
    EXPECT_EQ(complaint(nested(1001)), too_deep);
    EXPECT_EQ(complaint("<roblox>" + times(100'000, "<a>")), too_deep);
    EXPECT_EQ(complaint("<roblox " + times(17, times(1'000'000, "="))), "A file must unpack to at most 1 GiB");
    EXPECT_EQ(complaint("<roblox>" + times(100'001, "<Item class=\"Part\"/>") + "</roblox>"),
              "A file must hold at most 100000 parts");
}

TEST(RobloxXml, EntitiesOfItsOwnAreNotExpanded) {
    const std::string file = "<!DOCTYPE roblox [<!ENTITY a \"aaaa\">]>" + hut_with("&amp;", "&a;");
    EXPECT_EQ(read_roblox(file)->parts.at(0).name, "Säule &a; co");
}

}  // namespace trowel::test
