#include "rules/part_change.hpp"
#include "rules/request.hpp"

#include <trowel/rules/properties.hpp>
#include <trowel/world/names.hpp>

#include <set>

namespace trowel {
namespace {

struct Property {
    std::string_view name;
    PropertyValue (*get)(const Part&);
    /// The value is of the kind that `get` gives. Null if it means nothing even so.
    PartChange (*set)(const PropertyValue&);
};

template <auto member>
constexpr Property plain(std::string_view name) {
    using Value = std::remove_cvref_t<decltype(Part().*member)>;
    return {name, [](const Part& part) { return PropertyValue(part.*member); },
            [](const PropertyValue& value) -> PartChange {
                return [kept = std::get<Value>(value)](Part& part) { part.*member = kept; };
            }};
}

/// One that is given as a text, which is parsed once for any number of parts.
template <auto get, auto parse, auto set>
constexpr Property written(std::string_view name) {
    return {name, [](const Part& part) { return PropertyValue(std::string(get(part))); },
            [](const PropertyValue& value) {
                const auto parsed = parse(std::get<std::string>(value));
                return parsed ? PartChange([kept = *parsed](Part& part) { set(part, kept); }) : nullptr;
            }};
}

Vec3 overlaid(Vec3 vector, const Triple& triple) {
    return {triple[0].value_or(vector.x), triple[1].value_or(vector.y), triple[2].value_or(vector.z)};
}

template <auto get, auto set>
constexpr Property by_axis(std::string_view name) {
    return {name,
            [](const Part& part) {
                const Vec3 vector = get(part.solid);
                return PropertyValue(Triple{vector.x, vector.y, vector.z});
            },
            [](const PropertyValue& value) {
                const auto& triple = std::get<Triple>(value);
                const PartChange change = [triple](Part& part) { set(part.solid, triple); };
                return is_finite(overlaid(Vec3{0}, triple)) ? change : nullptr;
            }};
}

Shape type_of(Shape shape) {
    return shape == Shape::ball || shape == Shape::cylinder ? Shape::block : shape;
}

std::string_view get_type(const Part& part) {
    return name_of(type_of(part.solid.shape));
}

void set_type(Part& part, Shape type) {
    part.solid.shape = type == type_of(part.solid.shape) ? part.solid.shape : type;
}

std::string_view get_shape(const Part& part) {
    return name_of(part.solid.shape);
}

void set_shape(Part& part, Shape shape) {
    part.solid.shape = shape;
}

std::string_view get_material(const Part& part) {
    return name_of(part.material);
}

void set_material(Part& part, Material material) {
    part.material = material;
}

std::string get_color(const Part& part) {
    return text_of(part.color);
}

void set_color(Part& part, Color color) {
    part.color = color;
}

Vec3 get_position(const Solid& solid) {
    return solid.position;
}

void set_position(Solid& solid, const Triple& position) {
    solid.position = overlaid(solid.position, position);
}

Vec3 get_size(const Solid& solid) {
    return solid.size;
}

/// What is round is as wide as its shortest side, so one width alone would change nothing that shows.
void set_size(Solid& solid, const Triple& size) {
    const auto& [x, y, z] = size;
    const std::optional<double> width = y ? y : z;
    if (solid.shape == Shape::ball && (x || width)) {
        solid.size = Vec3{x.value_or(width.value_or(0))};
    } else if (solid.shape == Shape::cylinder && width) {
        solid.size = {solid.size.x, *width, *width};
    }
    solid.size = overlaid(solid.size, size);
}

Vec3 get_orientation(const Solid& solid) {
    return solid.rotation.angles();
}

void set_orientation(Solid& solid, const Triple& degrees) {
    solid.rotation = Rotation::from_angles(overlaid(solid.rotation.angles(), degrees));
}

/// A new property is one more entry. They are set in this order.
constexpr std::array all_properties{
    written<get_shape, shape_named, set_shape>("shape"),
    written<get_type, shape_named, set_type>("type"),
    written<get_material, material_named, set_material>("material"),
    written<get_color, color_written, set_color>("color"),
    by_axis<get_position, set_position>("position"),
    by_axis<get_size, set_size>("size"),
    by_axis<get_orientation, set_orientation>("orientation"),
    plain<&Part::transparency>("transparency"),
    plain<&Part::reflectance>("reflectance"),
    plain<&Part::anchored>("anchored"),
    plain<&Part::is_protected>("protected"),
    plain<&Part::collides>("collides"),
    plain<&Part::name>("name"),
};

/// False if nothing is left that they agree on.
bool keep_agreed(PropertyValue& common, const PropertyValue& other) {
    auto* triple = std::get_if<Triple>(&common);
    if (triple == nullptr) {
        return common == other;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        (*triple)[axis] = (*triple)[axis] == std::get<Triple>(other)[axis] ? (*triple)[axis] : std::nullopt;
    }
    return *triple != Triple();
}

/// What is common so far. A property drops out once it is mixed, which makes a large selection quick.
using Agreement = std::vector<std::pair<const Property*, PropertyValue>>;

Agreement agreement_with(const Part& part) {
    Agreement agreement;
    for (const Property& property : all_properties) {
        agreement.emplace_back(&property, property.get(part));
    }
    return agreement;
}

void narrow(Agreement& agreement, const Part& part) {
    for (auto entry = agreement.begin(); entry != agreement.end();) {
        entry = keep_agreed(entry->second, entry->first->get(part)) ? entry + 1 : agreement.erase(entry);
    }
}

Properties by_name(const Agreement& agreement) {
    Properties properties;
    for (const auto& [property, value] : agreement) {
        properties.emplace(property->name, value);
    }
    return properties;
}

Refusal no_such_value(const std::string& name, const PropertyValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (name == "color") {
        return invalid("A color must be written #rrggbb");
    }
    return invalid(text != nullptr ? "No such " + name + ": " + *text : "The " + name + " must be finite");
}

}  // namespace

Properties properties_of(const Part& part) {
    return by_name(agreement_with(part));
}

Properties common_properties(const World& world, std::span<const ObjectId> ids) {
    std::optional<Agreement> agreement;
    std::set<std::string> variants;
    for (const ObjectId id : ids) {
        if (const std::optional<Part> part = world.part(id); part && agreement) {
            narrow(*agreement, *part);
        } else if (part) {
            agreement = agreement_with(*part);
        } else if (const std::optional<Piece> piece = world.piece(id)) {
            variants.insert(piece->variant);
        }
    }
    Properties common = by_name(agreement.value_or(Agreement()));
    if (variants.size() == 1) {
        common["variant"] = *variants.begin();
    }
    return common;
}

Result<PartChange> part_change_of(const Properties& properties) {
    std::map<const Property*, PartChange> changes;
    for (const auto& [name, value] : properties) {
        const auto property = std::ranges::find(all_properties, name, &Property::name);
        if (property == all_properties.end()) {
            return invalid("No such property: " + name);
        }
        if (value.index() != property->get(Part()).index()) {
            return invalid("That is the wrong kind of value for " + name);
        }
        const PartChange& change = changes[&*property] = property->set(value);
        if (!change) {
            return no_such_value(name, value);
        }
    }
    return PartChange([changes = std::move(changes)](Part& part) {
        for (const auto& entry : changes) {
            entry.second(part);
        }
    });
}

}  // namespace trowel
