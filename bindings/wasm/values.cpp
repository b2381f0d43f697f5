#include "values.hpp"

#include <trowel/world/names.hpp>

#include <emscripten/bind.h>

namespace trowel::wasm {
namespace {

val object_of(std::initializer_list<std::pair<const char*, val>> fields) {
    val object = val::object();
    for (const auto& [name, value] : fields) {
        object.set(name, value);
    }
    return object;
}

val text(std::string_view value) {
    return val(std::string(value));
}

val to_js(const std::vector<Instance>& instances) {
    return copy_to_js(reinterpret_cast<const float*>(instances.data()),
                      instances.size() * sizeof(Instance) / sizeof(float));
}

}  // namespace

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

val to_js(const Refusal& refusal) {
    return object_of({{"reason", text(name_of(refusal.reason))},
                      {"line", text(line_for(refusal.reason))},
                      {"detail", text(refusal.detail)}});
}

val to_js(const Answer& answer) {
    return object_of({{"refusal", to_js(answer.refusal)},
                      {"firstId", val(static_cast<double>(answer.created.first))},
                      {"count", val(answer.created.count)},
                      {"warnings", val::array(answer.warnings)}});
}

val to_js(const Ghost& ghost) {
    std::vector<Instance> instances;
    append_instances(ghost.part, ghost.part.solid.position, instances);
    return object_of({{"shape", text(name_of(ghost.part.solid.shape))},
                      {"origin", to_js(ghost.part.solid.position)},
                      {"instances", to_js(instances)},
                      {"refusal", to_js(ghost.refusal)}});
}

val to_js(const Batch& batch) {
    return object_of({{"id", val(batch.id)},
                      {"shape", text(name_of(batch.shape))},
                      {"translucent", val(batch.translucent)},
                      {"selected", val(batch.selected)},
                      {"origin", to_js(batch.origin)},
                      {"bounds", to_js(batch.bounds)},
                      {"instances", to_js(batch.instances)}});
}

val to_js(const EditorSettings& settings) {
    return object_of({{"shape", text(name_of(settings.part.solid.shape))},
                      {"color", val(settings.part.color.rgb())},
                      {"buildIncrement", val(settings.build_increment)},
                      {"dragIncrement", val(settings.drag_increment)}});
}

Result<EditorSettings> settings_from_js(const val& changes, EditorSettings settings) {
    if (changes["shape"].isString()) {
        const std::optional<Shape> shape = shape_named(changes["shape"].as<std::string>());
        if (!shape) {
            return Refusal(Reason::invalid, "No such shape");
        }
        settings.part.solid.shape = *shape;
    }
    if (changes["color"].isNumber()) {
        settings.part.color = Color::from_rgb(changes["color"].as<std::uint32_t>());
    }
    for (const auto& [name, increment] : {std::pair("buildIncrement", &settings.build_increment),
                                          std::pair("dragIncrement", &settings.drag_increment)}) {
        *increment = changes[name].isNumber() ? changes[name].as<double>() : *increment;
        if (const auto flaw = find_increment_flaw(*increment)) {
            return Refusal(Reason::invalid, *flaw);
        }
    }
    return settings;
}

}  // namespace trowel::wasm
