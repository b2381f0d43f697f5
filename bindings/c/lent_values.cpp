#include "lent_values.hpp"

#include <cmath>

namespace trowel::c {
namespace {

trowel_property property_of(const std::string& name, const PropertyValue& value, Loan& loan) {
    static_assert(TROWEL_FIELD_FLAG + std::variant_size_v<PropertyValue> - 1 == TROWEL_FIELD_NUMBERS);
    trowel_property property{};
    property.name = loan.text(name);
    property.type = TROWEL_FIELD_FLAG + static_cast<std::int32_t>(value.index());
    if (const auto* text = std::get_if<std::string>(&value)) {
        property.text = loan.text(*text);
    } else if (const auto* triple = std::get_if<Triple>(&value)) {
        property.numbers = loan.list(*triple, [](const auto& axis) { return axis.value_or(std::nan("")); });
        property.count = triple->size();
    } else {
        property.number =
            std::holds_alternative<bool>(value) ? to_flag(std::get<bool>(value)) : std::get<double>(value);
    }
    return property;
}

Triple triple_of(const std::vector<double>& numbers) {
    require(numbers.size() == 3, "A property's list must have three numbers");
    const auto axis = [](double number) { return std::isnan(number) ? std::nullopt : std::optional(number); };
    return {axis(numbers[0]), axis(numbers[1]), axis(numbers[2])};
}

}  // namespace

trowel_motion to_c(const Motion& motion) {
    return {to_c(Spot{.rotation = motion.rotation}).rotation, to_c(motion.pivot), to_c(motion.offset)};
}

trowel_light to_c(const PlacedLight& placed) {
    const Light& light = placed.light;
    return {to_c(placed.position), to_c(placed.direction),  light.color.rgb(), light.range, light.brightness,
            light.angle,           to_flag(placed.selected)};
}

trowel_sign to_c(const PlacedSign& placed, Loan& loan) {
    return {loan.text(placed.sign.text), placed.sign.color.rgb(),  to_c(placed.face.center),
            to_c(placed.face.to_right),  to_c(placed.face.to_top), to_flag(placed.selected)};
}

const trowel_amount* lend(const Price& price, Loan& loan) {
    return loan.list(price, [&](const auto& entry) { return trowel_amount{loan.text(entry.first), entry.second}; });
}

const trowel_named_trait* lend(const Traits& traits, Loan& loan) {
    return loan.list(traits, [&](const auto& entry) {
        const auto* text = std::get_if<std::string>(&entry.second);
        return text != nullptr
                   ? trowel_named_trait{loan.text(entry.first), 0, loan.text(*text)}
                   : trowel_named_trait{loan.text(entry.first), std::get<std::int64_t>(entry.second), nullptr};
    });
}

const trowel_property* lend(const Properties& properties, Loan& loan) {
    return loan.list(properties, [&](const auto& entry) { return property_of(entry.first, entry.second, loan); });
}

const trowel_vec3* lend(const std::optional<Vec3>& point, Loan& loan) {
    return loan.optional(point, converted);
}

const trowel_vec3* lend(const std::vector<Vec3>& points, Loan& loan) {
    return loan.list(points, converted);
}

const trowel_id* lend(const std::vector<ObjectId>& ids, Loan& loan) {
    return loan.list(ids, converted);
}

const double* lend(const std::optional<double>& number, Loan& loan) {
    return loan.optional(number, std::identity());
}

const trowel_bounded_value* lend(const std::optional<BoundedValue>& value, Loan& loan) {
    return value ? loan.keep(trowel_bounded_value{value->value, value->maximum}) : nullptr;
}

const char* lend(TeamId team, const World& world, Loan& loan) {
    const Team* found = world.team(team);
    return found != nullptr ? loan.text(found->name) : nullptr;
}

Properties given_properties(const trowel_property* properties, std::size_t count) {
    const auto convert = []<class Kind>(const Kind& either) -> PropertyValue {
        if constexpr (std::same_as<Kind, std::vector<double>>) {
            return triple_of(either);
        } else {
            return either;
        }
    };
    Properties made;
    for (const trowel_property& property : given_list(properties, count, "list of properties")) {
        made[std::string(given_text(property.name, "property's name"))] = std::visit(convert, from_c(property));
    }
    return made;
}

}  // namespace trowel::c
