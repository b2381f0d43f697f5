#include "base/existing.hpp"
#include "rules/part_change.hpp"
#include "rules/request.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/rules/properties.hpp>
#include <trowel/world/names.hpp>

#include <set>

namespace trowel {
namespace {

struct Property {
    std::string name;
    /// Nothing for a field of a light or a sign that the part does not have.
    std::function<std::optional<PropertyValue>(const Part&)> get;
    /// The value is of the kind that `get` gives. Null if it means nothing even so.
    std::function<PartChange(const PropertyValue&)> set;
};

Vec3 overlaid(const Vec3& vector, const Triple& triple) {
    return {triple[0].value_or(vector.x), triple[1].value_or(vector.y), triple[2].value_or(vector.z)};
}

Property by_axis(const char* name, Vec3 (*get)(const Solid&), void (*set)(Solid&, const Triple&)) {
    return {name,
            [get](const Part& part) {
                const Vec3 vector = get(part.solid);
                return PropertyValue(Triple{vector.x, vector.y, vector.z});
            },
            [set](const PropertyValue& value) {
                const auto& triple = std::get<Triple>(value);
                const PartChange change = [set, triple](Part& part) { set(part.solid, triple); };
                return is_finite(overlaid(Vec3{0}, triple)) ? change : nullptr;
            }};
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

void set_orientation(Solid& solid, const Triple& degrees) {
    solid.rotation = Rotation::from_angles(overlaid(solid.rotation.angles(), degrees));
}

Shape type_of(Shape shape) {
    return shape == Shape::ball || shape == Shape::cylinder ? Shape::block : shape;
}

PartChange change_of_type(const PropertyValue& value) {
    const std::optional<Shape> type = shape_named(std::get<std::string>(value));
    if (!type) {
        return nullptr;
    }
    return
        [kept = *type](Part& part) { part.solid.shape = kept == type_of(part.solid.shape) ? part.solid.shape : kept; };
}

/// The kinds of member that are properties just as they are.
template <class Member>
concept PlainProperty = NamedEnum<Member> || std::same_as<Member, Color> || std::same_as<Member, bool> ||
                        std::same_as<Member, double> || std::same_as<Member, std::string>;

template <PlainProperty Member>
PropertyValue to_property(const Member& member) {
    if constexpr (NamedEnum<Member>) {
        return std::string(name_of(member));
    } else if constexpr (std::same_as<Member, Color>) {
        return text_of(member);
    } else {
        return member;
    }
}

template <PlainProperty Member>
std::optional<Member> from_property(const PropertyValue& value) {
    if constexpr (NamedEnum<Member>) {
        return value_named<Member>(std::get<std::string>(value));
    } else if constexpr (std::same_as<Member, Color>) {
        return color_written(std::get<std::string>(value));
    } else {
        return std::get<Member>(value);
    }
}

/// Calls `use` on the member that the record's description lists at `index`, which is a `Member`.
template <class Member>
void with_member(auto& record, std::size_t index, auto use) {
    std::size_t at = 0;
    describe(record, [&]<class Each>(Each& member, const Field& /*field*/) {
        if constexpr (Is<Each, Member>) {
            if (at == index) {
                use(member);
            }
        }
        ++at;
    });
}

template <PlainProperty Member>
Property plain_property(const char* name, std::size_t index) {
    const auto get = [index](const Part& part) {
        PropertyValue value;
        with_member<Member>(part, index, [&](const Member& member) { value = to_property(member); });
        return value;
    };
    // A text is parsed once, for any number of parts.
    const auto set = [index](const PropertyValue& value) -> PartChange {
        const std::optional<Member> parsed = from_property<Member>(value);
        if (!parsed) {
            return nullptr;
        }
        return [index, kept = *parsed](Part& part) {
            with_member<Member>(part, index, [&](Member& member) { member = kept; });
        };
    };
    return {name, get, set};
}

/// How to read and write a part's light or its sign.
template <class Record>
struct RecordAccess {
    std::optional<Record> (*get)(const Part&);
    void (*set)(Part&, const std::optional<Record>&);
};

template <class Record, PlainProperty Member>
Property record_field(std::string name, RecordAccess<Record> access, std::size_t index) {
    const auto get = [=](const Part& part) {
        std::optional<PropertyValue> value;
        if (const std::optional<Record> record = access.get(part)) {
            with_member<Member>(*record, index, [&](const Member& member) { value = to_property(member); });
        }
        return value;
    };
    const auto set = [=](const PropertyValue& value) -> PartChange {
        const std::optional<Member> parsed = from_property<Member>(value);
        if (!parsed) {
            return nullptr;
        }
        return [=, kept = *parsed](Part& part) {
            if (std::optional<Record> record = access.get(part)) {
                with_member<Member>(*record, index, [&](Member& member) { member = kept; });
                access.set(part, record);
            }
        };
    };
    return {std::move(name), get, set};
}

/// Adds whether a part has the record, and then each of the record's fields.
template <class Record>
void add_record_properties(const std::string& name, RecordAccess<Record> access, std::vector<Property>& all) {
    const auto set = [=](const PropertyValue& value) -> PartChange {
        return [=, is_wanted = std::get<bool>(value)](Part& part) {
            access.set(part, is_wanted ? std::optional(access.get(part).value_or(Record())) : std::nullopt);
        };
    };
    all.push_back({name, [=](const Part& part) { return PropertyValue(access.get(part).has_value()); }, set});

    std::size_t index = 0;
    const Record sample;
    describe(sample, [&]<class Member>(const Member& /*member*/, const Field& field) {
        all.push_back(record_field<Record, Member>(name + "." + field.name, access, index++));
    });
}

std::vector<Property> list_properties() {
    std::vector<Property> all;
    std::size_t index = 0;
    const Part sample;
    describe(sample, [&]<class Member>(const Member& /*member*/, const Field& field) {
        if constexpr (PlainProperty<Member>) {
            if (!field.is_record_only) {
                all.push_back(plain_property<Member>(field.name, index));
            }
        }
        ++index;
    });
    // They are set in this order, and a size means what it does for the new shape.
    all.push_back({"type", [](const Part& part) { return to_property(type_of(part.solid.shape)); }, change_of_type});
    all.push_back(by_axis(
        "position", [](const Solid& solid) { return solid.position; },
        [](Solid& solid, const Triple& position) { solid.position = overlaid(solid.position, position); }));
    all.push_back(by_axis("size", [](const Solid& solid) { return solid.size; }, set_size));
    all.push_back(by_axis("orientation", [](const Solid& solid) { return solid.rotation.angles(); }, set_orientation));
    add_record_properties<Light>("light", {light_of, set_light}, all);
    add_record_properties<Sign>("sign", {sign_of, set_sign}, all);
    return all;
}

/// A part that has every property.
const Part& sample_part() {
    static const Part sample = [] {
        Part part;
        set_light(part, Light());
        set_sign(part, Sign());
        return part;
    }();
    return sample;
}

const std::vector<Property>& all_properties() {
    static const std::vector<Property> all = list_properties();
    return all;
}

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
    for (const Property& property : all_properties()) {
        if (std::optional<PropertyValue> value = property.get(part)) {
            agreement.emplace_back(&property, std::move(*value));
        }
    }
    return agreement;
}

void narrow(Agreement& agreement, const Part& part) {
    for (auto entry = agreement.begin(); entry != agreement.end();) {
        const std::optional<PropertyValue> own = entry->first->get(part);
        entry = own && keep_agreed(entry->second, *own) ? entry + 1 : agreement.erase(entry);
    }
}

/// A piece that has no sign has no say.
void narrow_to_sign(std::optional<Agreement>& agreement, const std::optional<Sign>& sign) {
    if (!sign) {
        return;
    }
    Part board;
    set_sign(board, sign);
    if (!agreement) {
        agreement = agreement_with(board);
        std::erase_if(*agreement, [](const auto& entry) { return !entry.first->name.starts_with("sign"); });
    }
    narrow(*agreement, board);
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
    if (name.ends_with("color")) {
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
    std::optional<Agreement> of_signs;
    std::set<std::string> variants;
    for (const ObjectId id : ids) {
        if (const std::optional<Part> part = world.part(id); part && agreement) {
            narrow(*agreement, *part);
        } else if (part) {
            agreement = agreement_with(*part);
        } else if (const std::optional<Piece> piece = world.piece(id)) {
            variants.insert(piece->variant);
            narrow_to_sign(of_signs, world.grid().sign_on(*piece));
        }
    }
    Properties common = by_name(agreement.value_or(of_signs.value_or(Agreement())));
    if (variants.size() == 1) {
        common["variant"] = *variants.begin();
    }
    return common;
}

Result<PartChange> part_change_of(const Properties& properties) {
    std::map<const Property*, PartChange> changes;
    for (const auto& [name, value] : properties) {
        const auto property = std::ranges::find(all_properties(), name, &Property::name);
        if (property == all_properties().end()) {
            return invalid("No such property: " + name);
        }
        if (value.index() != existing(property->get(sample_part())).index()) {
            return invalid("That is the wrong kind of value for " + name);
        }
        const PartChange& change = changes[&*property] = property->set(value);
        if (!change) {
            return no_such_value(name, value);
        }
    }
    const bool implies_spot = (properties.contains("light.face") || properties.contains("light.surface")) &&
                              !properties.contains("light.angle");
    return PartChange([changes = std::move(changes), implies_spot](Part& part) {
        for (const auto& entry : changes) {
            entry.second(part);
        }
        if (std::optional<Light> light = implies_spot ? light_of(part) : std::nullopt; light && !light->is_spot()) {
            light->angle = usual_spot_angle;
            set_light(part, light);
        }
    });
}

}  // namespace trowel
