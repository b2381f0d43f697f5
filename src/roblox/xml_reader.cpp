#include "base/text.hpp"
#include "formats/encoding.hpp"
#include "roblox/classes.hpp"
#include "roblox/tables.hpp"
#include "roblox/utf8.hpp"
#include "roblox/xml_survey.hpp"

#include <trowel/world/names.hpp>

#include <pugixml.hpp>

#include <array>
#include <charconv>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace trowel::roblox {
namespace {

using Node = pugi::xml_node;

/// A value that makes no sense, and the element that has it.
struct BadValue : std::exception {
    BadValue(Node at, const char* kind) : node(at), expected(kind) {}

    Node node;
    const char* expected;
};

std::string_view trimmed_text(Node node) {
    constexpr std::string_view space = " \t\r\n";
    std::string_view text = node.text().get();
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

double number_in(Node node) {
    std::string_view text = trimmed_text(node);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    // Studio on Windows once wrote what is not finite as 1.#INF or -1.#IND, and later as -nan(ind).
    if (text.find(".#") != std::string_view::npos) {
        return std::numeric_limits<double>::quiet_NaN();
    }
#ifdef __APPLE__
    // Its `from_chars` takes only whole numbers. A null locale is C's.
    const std::string copy(text);
    char* end = nullptr;
    const double number = strtod_l(copy.c_str(), &end, nullptr);
    const bool is_number = !copy.empty() && end == copy.c_str() + copy.size();
#else
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc() && end == text.data() + text.size();
#endif
    if (!is_number) {
        throw BadValue(node, "a number");
    }
    return number;
}

float float_in(Node node) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(number_in(node), -largest, largest));
}

/// Some writers give a colour's 32 bits as a signed number.
std::uint32_t whole_in(Node node) {
    const double number = number_in(node);
    if (std::trunc(number) != number || std::abs(number) > 0xFFFFFFFF) {
        throw BadValue(node, "a whole number");
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

bool flag_in(Node node) {
    const std::string text = folded(trimmed_text(node));
    if (text != "true" && text != "false" && text != "1" && text != "0") {
        throw BadValue(node, "true or false");
    }
    return text == "true" || text == "1";
}

Node child_of(Node node, const char* name) {
    if (node.child(name).empty()) {
        throw BadValue(node, "complete");
    }
    return node.child(name);
}

glm::vec3 vector_in(Node node) {
    return {float_in(child_of(node, "X")), float_in(child_of(node, "Y")), float_in(child_of(node, "Z"))};
}

void read_frame(Node node, Instance& instance) {
    constexpr std::array entries{"R00", "R01", "R02", "R10", "R11", "R12", "R20", "R21", "R22"};
    instance.position = vector_in(node);
    int index = 0;
    for (const char* entry : entries) {
        instance.axes[index % 3][index / 3] = float_in(child_of(node, entry));
        ++index;
    }
}

std::uint8_t byte_in(Node node) {
    const std::uint32_t number = whole_in(node);
    if (number > 255) {
        throw BadValue(node, "from 0 to 255");
    }
    return static_cast<std::uint8_t>(number);
}

/// The element's tag says what its channels run to, whatever the property's name.
Color color_in(Node node) {
    if (node.child("R").empty()) {
        return Color::from_rgb(whole_in(node));
    }
    const std::array channels{child_of(node, "R"), child_of(node, "G"), child_of(node, "B")};
    if (std::string_view(node.name()) == "Color3") {
        return color_of_fractions({float_in(channels[0]), float_in(channels[1]), float_in(channels[2])});
    }
    return {byte_in(channels[0]), byte_in(channels[1]), byte_in(channels[2])};
}

void read_alias_color(Node node, Instance& instance) {
    if (std::string_view(node.name()).starts_with("Color3")) {
        instance.alias_color = color_in(node);
    }
}

void read_material(Node node, Instance& instance) {
    const std::optional<Material> named = material_named(trimmed_text(node));
    instance.material = named ? number_of(*named) : whole_in(node);
}

void read_shape(Node node, Instance& instance) {
    const std::optional<Shape> named = shape_named(trimmed_text(node));
    instance.shape = named ? number_of(*named) : whole_in(node);
}

void read_name(Node node, Instance& instance) {
    instance.set_name(node.text().get());
}

void read_text(Node node, Instance& instance) {
    instance.set_text(node.text().get());
}

/// Only the report goes by this, so a value that makes no sense is no reason to refuse the file.
template <unsigned face>
void read_surface(Node node, Instance& instance) {
    instance.note_surface(face, node.text().as_uint());
}

template <bool Instance::* member>
void note_if_not_empty(Node node, Instance& instance) {
    instance.*member = std::string_view(node.name()) == "BinaryString" && *node.text().get() != '\0';
}

void read_physical_properties(Node node, Instance& instance) {
    instance.has_custom_physics = node.child("CustomPhysics").text().as_bool();
}

/// Old terrain is bytes written as text, and the parser ends that at the first "&#0;". So this goes by the file itself,
/// in which a byte is a letter or an escape.
std::size_t count_voxel_bytes(Node node, std::string_view file) {
    std::string_view text = file.substr(static_cast<std::size_t>(node.offset_debug()));
    text = text.substr(0, text.find('<'));
    text.remove_prefix(text.find('>') + 1);
    if (text.find('&') == std::string_view::npos) {
        return trimmed_text(node).size();
    }
    std::size_t count = 0;
    bool is_in_escape = false;
    for (const char letter : text) {
        count += is_in_escape ? 0U : 1U;
        is_in_escape = is_in_escape ? letter != ';' : letter == '&';
    }
    return count;
}

template <auto value_in, auto member>
void set(Node node, Instance& instance) {
    instance.*member = value_in(node);
}

struct XmlProperty {
    std::string_view name;
    std::optional<Kind> of;  ///< Other classes may mean something else by the name.
    void (*read)(Node, Instance&);
};

constexpr auto xml_properties = std::to_array<XmlProperty>({
    {"Name", std::nullopt, read_name},
    {"CFrame", Kind::part, read_frame},
    {"size", Kind::part, set<vector_in, &Instance::size>},
    {"Size", Kind::part, set<vector_in, &Instance::size>},
    {"shape", Kind::part, read_shape},
    {"Shape", Kind::part, read_shape},
    {"Material", Kind::part, read_material},
    {"Color3uint8", Kind::part, set<color_in, &Instance::color>},
    {"Color", Kind::part, read_alias_color},
    {"BrickColor", Kind::part, set<whole_in, &Instance::brick_color>},
    {"Transparency", Kind::part, set<float_in, &Instance::transparency>},
    {"Reflectance", Kind::part, set<float_in, &Instance::reflectance>},
    {"Anchored", Kind::part, set<flag_in, &Instance::anchored>},
    {"CanCollide", Kind::part, set<flag_in, &Instance::can_collide>},
    {"Value", Kind::flag, set<flag_in, &Instance::value>},
    {"MeshType", Kind::mesh, set<whole_in, &Instance::mesh_type>},
    {"Scale", Kind::mesh, set<vector_in, &Instance::mesh_scale>},
    {"Offset", Kind::mesh, set<vector_in, &Instance::mesh_offset>},
    {"Color", Kind::light, read_alias_color},
    {"Range", Kind::light, set<float_in, &Instance::range>},
    {"Brightness", Kind::light, set<float_in, &Instance::brightness>},
    {"Angle", Kind::light, set<float_in, &Instance::angle>},
    {"Face", Kind::light, set<whole_in, &Instance::face>},
    {"Enabled", Kind::light, set<flag_in, &Instance::is_enabled>},
    {"Shadows", Kind::light, set<flag_in, &Instance::has_shadows>},
    {"Face", Kind::surface_gui, set<whole_in, &Instance::face>},
    {"Enabled", Kind::surface_gui, set<flag_in, &Instance::is_enabled>},
    {"Visible", Kind::frame, set<flag_in, &Instance::is_enabled>},
    {"Visible", Kind::label, set<flag_in, &Instance::is_enabled>},
    {"RichText", Kind::label, set<flag_in, &Instance::is_rich_text>},
    {"Text", Kind::label, read_text},
    {"TextColor3", Kind::label, set<color_in, &Instance::color>},
    {"RightSurface", Kind::part, read_surface<0>},
    {"TopSurface", Kind::part, read_surface<1>},
    {"BackSurface", Kind::part, read_surface<2>},
    {"LeftSurface", Kind::part, read_surface<3>},
    {"BottomSurface", Kind::part, read_surface<4>},
    {"FrontSurface", Kind::part, read_surface<5>},
    {"Tags", Kind::part, note_if_not_empty<&Instance::has_tags>},
    {"AttributesSerialize", Kind::part, note_if_not_empty<&Instance::has_attributes>},
    {"CustomPhysicalProperties", Kind::part, read_physical_properties},
});

void read_properties(Node item, std::string_view file, Kind kind, Instance& instance) {
    for (const Node node : item.child("Properties").children()) {
        const std::string_view name = node.attribute("name").value();
        const auto property = std::ranges::find_if(xml_properties, [&](const XmlProperty& known) {
            return known.name == name && known.of.value_or(kind) == kind;
        });
        if (property != xml_properties.end()) {
            property->read(node, instance);
        } else if (kind == Kind::terrain &&
                   (name == "SmoothGrid" || name == "ClusterGridV2" || name == "ClusterGridV3")) {
            instance.note_voxels(count_voxel_bytes(node, file));
        }
    }
}

Document read_items(Node root, std::string_view file) {
    Document document;
    std::vector<std::pair<Node, std::uint32_t>> parents{{root, Instance::none}};
    while (!parents.empty()) {
        const auto [node, parent] = parents.back();
        parents.pop_back();
        for (const Node item : node.children("Item")) {
            if (document.instances.size() >= max_instances) {
                throw FileError(too_many_instances);
            }
            const std::string_view class_name = shortened(item.attribute("class").value(), max_name_bytes);
            const std::uint32_t index = document.add(class_name, parent);
            read_properties(item, file, kind_of(class_name), document.instances.back());
            parents.emplace_back(item, index);
        }
    }
    return document;
}

std::string place_of(std::string_view file, std::ptrdiff_t offset) {
    return "Line " + std::to_string(line_at(file, static_cast<std::size_t>(offset)));
}

}  // namespace

Document read_xml(std::string_view file) {
    survey_xml(file);
    pugi::xml_document xml;
    // Only names are kept as text, and each is converted as it is read. One may be nothing but space.
    constexpr unsigned options = pugi::parse_default | pugi::parse_embed_pcdata | pugi::parse_ws_pcdata_single;
    if (const auto parsed = xml.load_buffer(file.data(), file.size(), options, pugi::encoding_utf8); !parsed) {
        if (parsed.status == pugi::status_out_of_memory) {
            throw std::bad_alloc();
        }
        const bool has_end = file.find("</roblox>") != std::string_view::npos;
        throw FileError(has_end ? place_of(file, parsed.offset) + " is not XML: " + parsed.description() : cut_off);
    }
    if (xml.child("roblox").empty()) {
        throw FileError("This is XML, but not a Roblox file");
    }
    if (!xml.child("roblox").next_sibling("roblox").empty()) {
        throw FileError("This is two Roblox files run together");
    }
    try {
        return read_items(xml.child("roblox"), file);
    } catch (const BadValue& bad) {
        const std::string name = bad.node.attribute("name").as_string(bad.node.name());
        const std::string text = as_utf8(shortened(trimmed_text(bad.node), 16));
        throw FileError(place_of(file, bad.node.offset_debug()) + ": " + name +
                        (text.empty() ? "" : " \"" + text + "\"") + " is not " + bad.expected);
    }
}

}  // namespace trowel::roblox
