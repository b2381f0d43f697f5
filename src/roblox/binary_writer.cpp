#include "roblox/chunks.hpp"
#include "roblox/classes.hpp"

#include <lz4.h>

#include <functional>

namespace trowel::roblox {
namespace {

using Words = std::vector<std::uint32_t>;
using Members = std::vector<const Instance*>;

// These write what `Cursor` reads.

std::string word(std::size_t value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
            static_cast<char>(value >> 24U)};
}

std::string text(std::string_view letters) {
    return word(letters.size()).append(letters);
}

std::string planes(const Words& values) {
    std::string bytes;
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        for (const std::uint32_t value : values) {
            bytes += static_cast<char>(value >> shift);
        }
    }
    return bytes;
}

std::string referents(Words values) {
    std::uint32_t last = 0;
    for (std::uint32_t& value : values) {
        const std::uint32_t step = value - last;
        last = value;
        value = (step << 1U) ^ (0 - (step >> 31U));
    }
    return planes(values);
}

template <class Get>
std::string words(const Members& members, Get get) {
    Words values;
    for (const Instance* member : members) {
        values.push_back(std::invoke(get, *member));
    }
    return planes(values);
}

template <class Get>
std::string floats(const Members& members, Get get) {
    return words(members, [&](const Instance& member) {
        return std::rotl(std::bit_cast<std::uint32_t>(std::invoke(get, member)), 1);
    });
}

template <class Get>
std::string vectors(const Members& members, Get get) {
    std::string bytes;
    for (int axis = 0; axis < 3; ++axis) {
        bytes += floats(members, [&](const Instance& member) -> float { return std::invoke(get, member)[axis]; });
    }
    return bytes;
}

/// Of values that are written one after another.
template <class Get>
std::string each(const Members& members, Get get) {
    std::string bytes;
    for (const Instance* member : members) {
        bytes += get(*member);
    }
    return bytes;
}

std::string flags(const Members& members, bool Instance::* flag) {
    return each(members, [&](const Instance& member) { return static_cast<char>(member.*flag); });
}

std::string colors(const Members& members) {
    std::string bytes;
    for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
        bytes += each(members, [&](const Instance& member) {
            return static_cast<char>(member.color.value_or(Color()).*channel);
        });
    }
    return bytes;
}

std::string rotation_of(const Instance& part) {
    for (char id = 1; id <= 36; ++id) {
        if (axes_with_id(id) == part.axes) {
            return {id};
        }
    }
    std::string bytes(1, '\0');
    for (int entry = 0; entry < 9; ++entry) {
        bytes += word(std::bit_cast<std::uint32_t>(part.axes[entry % 3][entry / 3]));
    }
    return bytes;
}

std::string chunk(std::string_view name, const std::string& body) {
    const auto length = static_cast<int>(body.size());
    std::string packed(static_cast<std::size_t>(LZ4_compressBound(length)), '\0');
    packed.resize(static_cast<std::size_t>(
        LZ4_compress_default(body.data(), packed.data(), length, static_cast<int>(packed.size()))));
    return std::string(name) + word(packed.size()) + word(body.size()) + word(0) + packed;
}

std::string class_chunk(std::size_t class_index, const std::string& name, const Words& indexes) {
    const bool is_service = name == "Workspace";
    return chunk("INST", word(class_index) + text(name) + static_cast<char>(is_service) + word(indexes.size()) +
                             referents(indexes) + std::string(is_service ? indexes.size() : 0, '\1'));
}

std::string property_chunks(std::size_t class_index, const std::string& class_name, const Members& members) {
    std::string chunks;
    const auto add = [&](std::string_view name, Type type, const std::string& values) {
        chunks += chunk("PROP", word(class_index) + text(name) + static_cast<char>(type) + values);
    };
    add("Name", Type::string, each(members, [](const Instance& member) { return text(member.name); }));
    if (kind_of(class_name) == Kind::flag) {
        add("Value", Type::boolean, flags(members, &Instance::value));
    }
    const PartClass* part_class = find_part_class(class_name);
    if (part_class == nullptr) {
        return chunks;
    }
    add("CFrame", Type::cframe, each(members, rotation_of) + vectors(members, &Instance::position));
    add("size", Type::vector3, vectors(members, [](const Instance& part) { return part.size.value_or(glm::vec3{1}); }));
    if (part_class->form == Form::by_property) {
        add("shape", Type::enumeration, words(members, &Instance::shape));
    }
    add("Material", Type::enumeration, words(members, &Instance::material));
    add("Color3uint8", Type::color3_uint8, colors(members));
    add("Transparency", Type::float32, floats(members, &Instance::transparency));
    add("Reflectance", Type::float32, floats(members, &Instance::reflectance));
    add("Anchored", Type::boolean, flags(members, &Instance::anchored));
    add("CanCollide", Type::boolean, flags(members, &Instance::can_collide));
    for (const std::string_view surface : studded_surfaces) {
        add(surface, Type::enumeration, planes(Words(members.size())));
    }
    return chunks;
}

/// Children come before their parents, as Studio has them.
std::string parents_chunk(const std::vector<Instance>& instances) {
    Words children;
    Words parents;
    Words open;
    const auto close_within = [&](std::uint32_t parent) {
        for (; !open.empty() && open.back() != parent; open.pop_back()) {
            children.push_back(open.back());
            parents.push_back(instances[open.back()].parent);
        }
    };
    for (std::uint32_t index = 0; index < instances.size(); ++index) {
        close_within(instances[index].parent);
        open.push_back(index);
    }
    close_within(Instance::none);
    return chunk("PRNT", '\0' + word(children.size()) + referents(children) + referents(parents));
}

}  // namespace

std::string write_binary(const Document& document) {
    const std::vector<std::string>& classes = document.class_names;
    std::vector<Words> indexes(classes.size());
    std::vector<Members> members(classes.size());
    for (std::uint32_t index = 0; index < document.instances.size(); ++index) {
        const Instance& instance = document.instances[index];
        indexes[instance.class_index].push_back(index);
        members[instance.class_index].push_back(&instance);
    }
    std::string file(signature);
    file += std::string(2, '\0') + word(classes.size()) + word(document.instances.size()) + std::string(8, '\0');
    for (std::size_t index = 0; index < classes.size(); ++index) {
        file += class_chunk(index, classes[index], indexes[index]);
    }
    for (std::size_t index = 0; index < classes.size(); ++index) {
        file += property_chunks(index, classes[index], members[index]);
    }
    // The last chunk is never packed.
    return file + parents_chunk(document.instances) + "END" + '\0' + word(0) + word(9) + word(0) + "</roblox>";
}

}  // namespace trowel::roblox
