#include "client.hpp"

#include <trowel/tools/on_foot.hpp>

namespace trowel::wasm {
namespace {

void appear(JsClient& client, const val& feet) {
    client.core.replica().appear(feet.isArray() ? std::optional(vector_from_js(feet)) : std::nullopt);
}

bool advance(JsClient& client, double seconds, const val& way, bool jumps) {
    return client.core.advance(seconds, MoveInput::along(vector_from_js(way), jumps));
}

val feet(const JsClient& client) {
    return to_js(client.core.replica().drawn_feet());
}

val figure_to_js(const Figure& figure) {
    return object_of({{"player", to_js(figure.player)},
                      {"number", val(figure.number)},
                      {"feet", to_js(figure.feet)},
                      {"facing", to_js(figure.facing)},
                      {"walked", val(figure.walked)},
                      {"speed", val(figure.speed)}});
}

val take_motion_state(JsClient& client) {
    if (!client.core.take_change(Topic::animation)) {
        return val::null();
    }
    const auto drawing = [&](bool selected) {
        return to_js(
            client.core.animator().drawing(client.core.replica().world(), client.core.editor().selection(), selected));
    };
    return object_of({{"figures", array_of(client.core.animator().figures(), figure_to_js)},
                      {"objects", drawing(false)},
                      {"selectedObjects", drawing(true)}});
}

val take_paths(JsClient& client) {
    if (!client.core.take_change(Topic::navmesh)) {
        return val::null();
    }
    std::vector<double> numbers;
    for (const Triangle& triangle : client.core.replica().sketch()) {
        for (const Vec3& corner : triangle) {
            numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
        }
    }
    return copy_to_js(numbers.data(), numbers.size());
}

val door(const JsClient& client) {
    const std::optional<DoorPrompt> prompt = door_prompt(client.core.editor());
    if (!prompt) {
        return val::null();
    }
    return object_of({{"isOpen", val(prompt->is_open)},
                      {"isAllowed", val(prompt->is_allowed)},
                      {"middle", to_js(prompt->middle)},
                      {"top", to_js(prompt->top)}});
}

val choice_to_js(const ObjectPrompt::Choice& choice) {
    return object_of({{"label", to_js(choice.label)},
                      {"verb", to_js(choice.verb)},
                      {"control", to_js(name_of(choice.control))},
                      {"isAllowed", val(choice.is_allowed)}});
}

val trait_to_js(const std::pair<const std::string, TraitValue>& trait) {
    const auto* text = std::get_if<std::string>(&trait.second);
    return object_of(
        {{"name", to_js(trait.first)},
         {"value", text != nullptr ? to_js(*text) : val(static_cast<double>(std::get<std::int64_t>(trait.second)))}});
}

template <std::optional<ObjectPrompt> (*find)(const Editor&)>
val prompt(const JsClient& client) {
    const std::optional<ObjectPrompt> found = find(client.core.editor());
    if (!found) {
        return val::null();
    }
    return object_of({{"id", to_js(found->id)},
                      {"label", to_js(found->label)},
                      {"choices", array_of(found->choices, choice_to_js)},
                      {"traits", array_of(found->traits, trait_to_js)},
                      {"health", to_js(found->health)},
                      {"middle", to_js(found->middle)},
                      {"top", to_js(found->top)}});
}

double camera_room(const JsClient& client, const val& from, const val& offset, double margin) {
    const std::optional<Vec3> direction = direction_of(vector_from_js(offset));
    const double wanted = glm::length(vector_from_js(offset));
    const Ray ray{vector_from_js(from), direction.value_or(up)};
    const bool is_sound = direction && is_finite(ray.origin) && margin >= min_part_size && margin <= max_part_size;
    return is_sound ? room_for_camera(client.core.replica().world(), ray, wanted, margin) / wanted : 1;
}

}  // namespace

void bind_motion(const ClientClass& client) {
    client.function("appear", &appear)
        .function(
            "respawn", +[](JsClient& client) { client.core.replica().respawn(); })
        .function("advance", &advance)
        .function("feet", &feet)
        .function("takeMotionState", &take_motion_state)
        .function("takeStir", &take_motion_state)
        .function("takePaths", &take_paths)
        .function("doorAtHand", &door)
        .function("prompt", &prompt<object_prompt>)
        .function("healthPrompt", &prompt<health_prompt>)
        .function("roomForCamera", &camera_room);
}

}  // namespace trowel::wasm
