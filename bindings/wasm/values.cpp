#include "values.hpp"

#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

constexpr auto tool_names =
    std::to_array<std::string_view>({"select", "translate", "turn", "resize", "build", "paint", "pipette", "paste",
                                     "place", "move", "remove", "repair", "upgrade", "extend", "measure", "pivot"});

template <class Plain>
val property_to_js(const Plain& value) {
    return val(value);
}

val property_to_js(const Triple& triple) {
    return array_of(triple, [](const std::optional<double>& axis) { return axis ? val(*axis) : val::null(); });
}

std::optional<PropertyValue> property_from_js(const val& value) {
    if (value.isArray()) {
        const auto axis = [&](int index) {
            return value[index].isNumber() ? std::optional(value[index].as<double>()) : std::nullopt;
        };
        return Triple{axis(0), axis(1), axis(2)};
    }
    if (value.isNumber()) {
        return value.as<double>();
    }
    if (value.isString()) {
        return value.as<std::string>();
    }
    return value.isTrue() || value.isFalse() ? std::optional<PropertyValue>(value.isTrue()) : std::nullopt;
}

void read_color(const val& value, Color& color) {
    color = value.isNumber() ? Color::from_rgb(value.as<std::uint32_t>()) : color;
}

void read_flag(const val& value, bool& flag) {
    flag = value.isUndefined() ? flag : value.isTrue();
}

}  // namespace

val object_of(std::initializer_list<std::pair<const char*, val>> fields) {
    val object = val::object();
    for (const auto& [name, value] : fields) {
        object.set(name, value);
    }
    return object;
}

val to_js(std::string_view text) {
    return val(std::string(text));
}

val to_js(ObjectId id) {
    return val(static_cast<double>(id));
}

val to_js(PlayerId id) {
    return val(static_cast<std::uint32_t>(id));
}

val to_js(Color color) {
    return val(color.rgb());
}

val to_js(Tool tool) {
    return to_js(tool_names[static_cast<std::size_t>(tool)]);
}

val to_js(const Vec3& vector) {
    return val::array(std::vector{vector.x, vector.y, vector.z});
}

val to_js(const Bounds& bounds) {
    return bounds.empty() ? val::null() : object_of({{"low", to_js(bounds.low)}, {"high", to_js(bounds.high)}});
}

val to_js(const Rectangle& rectangle) {
    const Pixel size = rectangle.high - rectangle.low;
    return object_of({{"left", val(rectangle.low.x)},
                      {"top", val(rectangle.low.y)},
                      {"width", val(size.x)},
                      {"height", val(size.y)}});
}

val to_js(const Placement& placement) {
    val object = object_of({{"cell", to_js(Vec3(placement.cell))}, {"turns", val(placement.turns)}});
    if (placement.spot) {
        object.set("position", to_js(placement.spot->position));
        object.set("rotation", to_js(placement.spot->rotation));
    }
    return object;
}

val to_js(const Rotation& rotation) {
    const Quaternion turn = rotation.quaternion();
    return val::array(std::vector{turn.x, turn.y, turn.z, turn.w});
}

val to_js(const Price& price) {
    return array_of(price, [](const auto& entry) {
        return object_of({{"trait", to_js(entry.first)}, {"amount", val(static_cast<double>(entry.second))}});
    });
}

val instances_to_js(const Look& look, const Vec3& origin, const std::vector<Instance>& instances) {
    const auto* numbers = reinterpret_cast<const float*>(instances.data());
    return object_of({{"model", to_js(look.model)},
                      {"shape", to_js(name_of(look.shape))},
                      {"translucent", val(look.translucent)},
                      {"isSwingingNode", val(look.is_swinging_node)},
                      {"origin", to_js(origin)},
                      {"instances", copy_to_js(numbers, instances.size() * sizeof(Instance) / sizeof(float))}});
}

val to_js(const Drawing& drawing) {
    return array_of(drawing.instances,
                    [&](const auto& alike) { return instances_to_js(alike.first, drawing.origin, alike.second); });
}

val to_js(const LightsAndSigns& lights_and_signs) {
    const auto light_to_js = [](const PlacedLight& placed) {
        return object_of({{"position", to_js(placed.position)},
                          {"direction", to_js(placed.direction)},
                          {"color", to_js(placed.light.color)},
                          {"range", val(placed.light.range)},
                          {"brightness", val(placed.light.brightness)},
                          {"angle", val(placed.light.angle)},
                          {"selected", val(placed.selected)}});
    };
    const auto sign_to_js = [](const PlacedSign& placed) {
        return object_of({{"text", to_js(placed.sign.text)},
                          {"color", to_js(placed.sign.color)},
                          {"center", to_js(placed.face.center)},
                          {"toRight", to_js(placed.face.to_right)},
                          {"toTop", to_js(placed.face.to_top)},
                          {"selected", val(placed.selected)}});
    };
    return object_of({{"lights", array_of(lights_and_signs.lights, light_to_js)},
                      {"signs", array_of(lights_and_signs.signs, sign_to_js)}});
}

val to_js(const Pixel& pixel) {
    return val::array(std::vector{pixel.x, pixel.y});
}

val to_js(GroupId id) {
    return val(static_cast<std::uint32_t>(id));
}

val to_js(const KeyTable& keys) {
    val object = val::object();
    for (int number = 0; number < control_count; ++number) {
        const auto control = static_cast<Control>(number);
        object.set(std::string(name_of(control)), val::array(keys.keys_of(control)));
    }
    return object;
}

val to_js(const Properties& properties) {
    val object = val::object();
    for (const auto& [name, value] : properties) {
        object.set(name, std::visit([](const auto& either) { return property_to_js(either); }, value));
    }
    return object;
}

val to_js(const Motion& motion) {
    return object_of(
        {{"rotation", to_js(motion.rotation)}, {"pivot", to_js(motion.pivot)}, {"offset", to_js(motion.offset)}});
}

val to_js(const Handle& handle) {
    const auto pixel_to_js = [](const Pixel& pixel) { return to_js(pixel); };
    return object_of({{"axis", val(handle.axis)},
                      {"sign", val(handle.sign)},
                      {"path", array_of(handle.path, pixel_to_js)},
                      {"isFar", val(handle.is_far)},
                      {"isActive", val(handle.is_active)}});
}

val to_js(const BoundedValue& bounded) {
    return object_of(
        {{"value", val(static_cast<double>(bounded.value))}, {"maximum", val(static_cast<double>(bounded.maximum))}});
}

val to_js(const PieceToolOptions& options) {
    return object_of({{"showAreas", val(options.show_areas)},
                      {"allowedColor", to_js(options.allowed_color)},
                      {"refusedColor", to_js(options.refused_color)},
                      {"aimDistance", val(options.aim_distance)},
                      {"removeStores", val(options.remove_stores)},
                      {"includesParts", val(options.includes_parts)},
                      {"prefersStored", val(options.prefers_stored)},
                      {"snaps", val(options.snaps)}});
}

val to_js(const PieceToolState& state) {
    return object_of(
        {{"piece", to_js(state.piece)},
         {"variant", to_js(state.variant)},
         {"turns", val(state.turns)},
         {"held", to_js(state.held)},
         {"aimed", to_js(state.aimed)},
         {"target", to_js(state.target)},
         {"upgrade", to_js(state.mode == PieceMode::upgrade && !state.ghosts.empty() ? state.ghosts.front().name : "")},
         {"pending", val(state.pending)}});
}

Bytes bytes_of(const val& array) {
    return emscripten::convertJSArrayToNumberVector<std::uint8_t>(array);
}

Vec3 vector_from_js(const val& vector) {
    return {vector[0].as<double>(), vector[1].as<double>(), vector[2].as<double>()};
}

ObjectId id_from_js(double number) {
    const bool is_id = number >= 1 && number <= static_cast<double>(max_trait_number);
    return is_id ? ObjectId{static_cast<std::uint64_t>(number)} : ObjectId::none;
}

Tool tool_from_js(std::string_view name) {
    const auto found = std::ranges::find(tool_names, name);
    return found == tool_names.end() ? Tool::select : static_cast<Tool>(found - tool_names.begin());
}

Result<Properties> properties_from_js(const val& object) {
    Properties properties;
    for (const auto& name : emscripten::vecFromJSArray<std::string>(val::global("Object").call<val>("keys", object))) {
        const std::optional<PropertyValue> value = property_from_js(object[name]);
        if (!value) {
            return Refusal(Reason::invalid, "That is the wrong kind of value for " + name);
        }
        properties[name] = *value;
    }
    return properties;
}

PieceToolOptions piece_options_from_js(const val& changes, PieceToolOptions options) {
    read_flag(changes["showAreas"], options.show_areas);
    read_flag(changes["removeStores"], options.remove_stores);
    read_flag(changes["includesParts"], options.includes_parts);
    read_flag(changes["prefersStored"], options.prefers_stored);
    read_flag(changes["snaps"], options.snaps);
    read_color(changes["allowedColor"], options.allowed_color);
    read_color(changes["refusedColor"], options.refused_color);
    if (const val distance = changes["aimDistance"]; distance.isNumber() && distance.as<double>() > 0) {
        options.aim_distance = distance.as<double>();
    }
    return options;
}

}  // namespace trowel::wasm
