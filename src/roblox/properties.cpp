#include "roblox/properties.hpp"

#include "roblox/chunks.hpp"

#include <algorithm>
#include <array>

namespace trowel::roblox {
namespace {

using Instances = std::span<Instance>;

/// Reads an array with one of the cursor's methods, and deals it out to one member of each instance.
template <auto read_array, auto member>
void deal(Cursor& cursor, Instances instances) {
    const auto values = (cursor.*read_array)(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        instances[index].*member = values[index];
    }
}

void read_names(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.set_name(cursor.text());
    }
}

void read_texts(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.set_text(cursor.text());
    }
}

template <unsigned face>
void read_surfaces(Cursor& cursor, Instances instances) {
    const auto types = cursor.words(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        instances[index].note_surface(face, types[index]);
    }
}

template <bool Instance::* member>
void note_if_not_empty(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.*member = !cursor.text().empty();
    }
}

/// Each is a byte of flags. Custom properties follow it as five floats, or as six if they have an acoustic one.
void read_physical_properties(Cursor& cursor, Instances instances) {
    constexpr unsigned is_custom = 1;
    constexpr unsigned is_acoustic = 2;
    for (Instance& instance : instances) {
        const unsigned flags = cursor.byte();
        instance.has_custom_physics = (flags & is_custom) != 0;
        if (instance.has_custom_physics) {
            static_cast<void>(cursor.floats((flags & is_acoustic) != 0 ? 6 : 5));
        }
    }
}

void read_voxels(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.note_voxels(cursor.text().size());
    }
}

template <std::optional<Color> Instance::* member>
void read_colors(Cursor& cursor, Instances instances) {
    for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
        for (Instance& instance : instances) {
            Color color = (instance.*member).value_or(Color());
            color.*channel = cursor.byte();
            instance.*member = color;
        }
    }
}

template <std::optional<Color> Instance::* member>
void read_fractional_colors(Cursor& cursor, Instances instances) {
    const std::vector<glm::vec3> channels = cursor.vectors(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        instances[index].*member = color_of_fractions(channels[index]);
    }
}

template <bool Instance::* member>
void read_flags(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.*member = cursor.byte() != 0;
    }
}

glm::mat3 read_axes(Cursor& cursor) {
    const int id = cursor.byte();
    if (id == 0) {
        glm::mat3 axes;
        for (int entry = 0; entry < 9; ++entry) {
            axes[entry % 3][entry / 3] = cursor.plain_float();
        }
        return axes;
    }
    const std::optional<glm::mat3> axes = axes_with_id(id);
    if (!axes) {
        throw FileError("The file is damaged: a rotation has no meaning");
    }
    return *axes;
}

void read_frames(Cursor& cursor, Instances instances) {
    for (Instance& instance : instances) {
        instance.axes = read_axes(cursor);
    }
    deal<&Cursor::vectors, &Instance::position>(cursor, instances);
}

struct Property {
    std::string_view name;
    Type type;
    void (*read)(Cursor&, Instances);
};

constexpr auto properties = std::to_array<Property>({
    {"Name", Type::string, read_names},
    {"CFrame", Type::cframe, read_frames},
    {"size", Type::vector3, deal<&Cursor::vectors, &Instance::size>},
    {"Size", Type::vector3, deal<&Cursor::vectors, &Instance::size>},
    {"Shape", Type::enumeration, deal<&Cursor::words, &Instance::shape>},
    {"shape", Type::enumeration, deal<&Cursor::words, &Instance::shape>},
    {"Material", Type::enumeration, deal<&Cursor::words, &Instance::material>},
    {"Color3uint8", Type::color3_uint8, read_colors<&Instance::color>},
    {"Color3uint8", Type::color3, read_fractional_colors<&Instance::color>},
    {"Color", Type::color3_uint8, read_colors<&Instance::alias_color>},
    {"Color", Type::color3, read_fractional_colors<&Instance::alias_color>},
    {"BrickColor", Type::brick_color, deal<&Cursor::words, &Instance::brick_color>},
    {"Transparency", Type::float32, deal<&Cursor::floats, &Instance::transparency>},
    {"Reflectance", Type::float32, deal<&Cursor::floats, &Instance::reflectance>},
    {"Anchored", Type::boolean, read_flags<&Instance::anchored>},
    {"CanCollide", Type::boolean, read_flags<&Instance::can_collide>},
    {"Value", Type::boolean, read_flags<&Instance::value>},
    {"SmoothGrid", Type::string, read_voxels},
    {"ClusterGridV2", Type::string, read_voxels},
    {"ClusterGridV3", Type::string, read_voxels},
    {"MeshType", Type::enumeration, deal<&Cursor::words, &Instance::mesh_type>},
    {"Scale", Type::vector3, deal<&Cursor::vectors, &Instance::mesh_scale>},
    {"Offset", Type::vector3, deal<&Cursor::vectors, &Instance::mesh_offset>},
    {"Range", Type::float32, deal<&Cursor::floats, &Instance::range>},
    {"Brightness", Type::float32, deal<&Cursor::floats, &Instance::brightness>},
    {"Angle", Type::float32, deal<&Cursor::floats, &Instance::angle>},
    {"Face", Type::enumeration, deal<&Cursor::words, &Instance::face>},
    {"Enabled", Type::boolean, read_flags<&Instance::is_enabled>},
    {"Visible", Type::boolean, read_flags<&Instance::is_enabled>},
    {"Shadows", Type::boolean, read_flags<&Instance::has_shadows>},
    {"RichText", Type::boolean, read_flags<&Instance::is_rich_text>},
    {"Text", Type::string, read_texts},
    {"TextColor3", Type::color3, read_fractional_colors<&Instance::color>},
    {"RightSurface", Type::enumeration, read_surfaces<0>},
    {"TopSurface", Type::enumeration, read_surfaces<1>},
    {"BackSurface", Type::enumeration, read_surfaces<2>},
    {"LeftSurface", Type::enumeration, read_surfaces<3>},
    {"BottomSurface", Type::enumeration, read_surfaces<4>},
    {"FrontSurface", Type::enumeration, read_surfaces<5>},
    {"Tags", Type::string, note_if_not_empty<&Instance::has_tags>},
    {"AttributesSerialize", Type::string, note_if_not_empty<&Instance::has_attributes>},
    {"CustomPhysicalProperties", Type::physical_properties, read_physical_properties},
});

}  // namespace

void read_property(Cursor& cursor, Instances instances, PropertySet& read_before) {
    static_assert(properties.size() <= PropertySet().size());
    const std::string_view name = cursor.text();
    if (cursor.at_end()) {
        return;
    }
    const Type type{cursor.byte()};
    const auto property = std::ranges::find_if(
        properties, [&](const Property& known) { return known.name == name && known.type == type; });
    if (property == properties.end()) {
        return;
    }
    // Repeats pack into almost nothing, and each would go through the whole class again.
    auto is_read = read_before[static_cast<std::size_t>(property - properties.begin())];
    if (is_read) {
        throw FileError("The file is damaged: a class has " + std::string(property->name) + " twice");
    }
    is_read = true;
    property->read(cursor, instances);
}

}  // namespace trowel::roblox
