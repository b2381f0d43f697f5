#include "formats/roblox/properties.hpp"

#include "world/text.hpp"

#include <algorithm>
#include <array>

namespace trowel::roblox {
namespace {

using Instances = std::span<Instance>;

enum class Type : std::uint8_t {
    string = 0x01,
    boolean = 0x02,
    float32 = 0x04,
    brick_color = 0x0B,
    vector3 = 0x0E,
    cframe = 0x10,
    enumeration = 0x12,
    color3_uint8 = 0x1A,
};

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
        instance.name = shortened(cursor.text(), max_name_bytes);
    }
}

void read_colors(Cursor& cursor, Instances instances) {
    const auto red = cursor.take(instances.size());
    const auto green = cursor.take(instances.size());
    const auto blue = cursor.take(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        instances[index].color = Color{red[index], green[index], blue[index]};
    }
}

/// Directions are numbered +x, +y, +z, -x, -y, -z.
glm::vec3 direction_numbered(int number) {
    glm::vec3 direction{0};
    direction[number % 3] = number < 3 ? 1 : -1;
    return direction;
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
    const int x = (id - 1) / 6;
    const int y = (id - 1) % 6;
    if (x >= 6 || x % 3 == y % 3) {
        throw FileError("The file is damaged: a rotation has no meaning");
    }
    return {direction_numbered(x), direction_numbered(y), glm::cross(direction_numbered(x), direction_numbered(y))};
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
    {"shape", Type::enumeration, deal<&Cursor::words, &Instance::shape>},
    {"Material", Type::enumeration, deal<&Cursor::words, &Instance::material>},
    {"Color3uint8", Type::color3_uint8, read_colors},
    {"BrickColor", Type::brick_color, deal<&Cursor::words, &Instance::brick_color>},
    {"Transparency", Type::float32, deal<&Cursor::floats, &Instance::transparency>},
    {"Reflectance", Type::float32, deal<&Cursor::floats, &Instance::reflectance>},
    {"Anchored", Type::boolean, deal<&Cursor::take, &Instance::anchored>},
    {"CanCollide", Type::boolean, deal<&Cursor::take, &Instance::can_collide>},
    {"MeshType", Type::enumeration, deal<&Cursor::words, &Instance::mesh_type>},
    {"Scale", Type::vector3, deal<&Cursor::vectors, &Instance::mesh_scale>},
    {"Offset", Type::vector3, deal<&Cursor::vectors, &Instance::mesh_offset>},
});

}  // namespace

void read_property(Cursor& cursor, Instances instances) {
    const auto property = std::ranges::find(properties, cursor.text(), &Property::name);
    if (property != properties.end() && !cursor.at_end() && Type{cursor.byte()} == property->type) {
        property->read(cursor, instances);
    }
}

}  // namespace trowel::roblox
