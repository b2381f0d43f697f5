#include "client.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace trowel::wasm {
namespace {

void set_view(JsClient& client, const val& world_to_clip, double width, double height) {
    std::vector<double> numbers = emscripten::convertJSArrayToNumberVector<double>(world_to_clip);
    numbers.resize(16);
    client.core.editor().set_view({glm::make_mat4(numbers.data()), {width, height}});
}

val change_settings(JsClient& client, const val& changes) {
    const Result<Properties> values = properties_from_js(changes);
    const Result<EditorSettings> settings =
        values ? with_values(client.core.editor().settings(), *values) : values.refusal();
    if (!settings) {
        return client.refusal_to_js(settings.refusal());
    }
    client.core.editor().set_settings(*settings);
    return val::null();
}

void change_piece_options(JsClient& client, const val& changes) {
    PieceTool& tool = client.core.editor().pieces();
    tool.set_options(piece_options_from_js(changes, tool.options()));
}

val bind_keys(JsClient& client, const val& changes) {
    std::vector<KeyTable::Binding> bindings;
    for (int number = 0; number < control_count; ++number) {
        const auto control = static_cast<Control>(number);
        if (const val keys = changes[std::string(name_of(control))]; keys.isArray()) {
            bindings.push_back({control, emscripten::vecFromJSArray<std::string>(keys)});
        }
    }
    const std::optional<KeyTable::Clash> clash = client.core.controls().keys().bind(bindings);
    return clash ? to_js(clash->cause) : val::null();
}

val control_of(const JsClient& client, const std::string& key) {
    const std::optional<Control> control = client.core.controls().keys().control_of(key);
    return control ? to_js(name_of(*control)) : val::null();
}

val work(JsClient& client, const std::string& name) {
    const std::optional<Control> control = control_named(name);
    return client.refusal_to_js(control ? client.core.controls().work(*control)
                                        : Refusal(Reason::invalid, "No such control"));
}

val key_down(JsClient& client, const std::string& key, bool extend) {
    return client.refusal_to_js(client.core.controls().key_down(key, extend));
}

void hold_new(JsClient& client, const std::string& piece, const std::string& variant) {
    client.core.editor().set_tool(Tool::place);
    client.core.editor().pieces().hold_new(piece, variant);
}

void hold_stored(JsClient& client, double id) {
    client.core.editor().set_tool(Tool::place);
    client.core.editor().pieces().hold_stored(id_from_js(id));
}

void set_cut(JsClient& client, const val& height) {
    const bool is_height = height.isNumber() && std::isfinite(height.as<double>());
    client.core.editor().set_cut(is_height ? std::optional(height.as<double>()) : std::nullopt);
}

void bind_pointer_and_keys(const ClientClass& methods) {
    methods.function("setView", &set_view)
        .function(
            "movePointer", +[](JsClient& client, double x, double y,
                               bool is_touch) { client.core.controls().move_pointer({x, y}, is_touch); })
        .function(
            "losePointer", +[](JsClient& client) { client.core.editor().lose_pointer(); })
        .function(
            "setCursorCaptured",
            +[](JsClient& client, bool captured) { client.core.editor().set_cursor_captured(captured); })
        .function(
            "press", +[](JsClient& client, const std::string& key,
                         bool extend) { return client.refusal_to_js(client.core.controls().press(key, extend)); })
        .function(
            "release",
            +[](JsClient& client, const std::string& key) {
                return client.refusal_to_js(client.core.controls().release(key));
            })
        .function("keyDown", &key_down)
        .function(
            "markDoubleClick", +[](JsClient& client) { client.core.controls().mark_double_click(); })
        .function(
            "capturesTouchAt",
            +[](JsClient& client, double x, double y) { return client.core.controls().captures_touch_at({x, y}); })
        .function("work", &work)
        .function(
            "cancel", +[](JsClient& client) { client.core.controls().abandon(); })
        .function(
            "backOut", +[](JsClient& client) { client.core.editor().back_out(); })
        .function("controlOf", &control_of)
        .function("bindKeys", &bind_keys);
}

void bind_tools(const ClientClass& methods) {
    methods
        .function(
            "setTool",
            +[](JsClient& client, const std::string& name) { client.core.editor().set_tool(tool_from_js(name)); })
        .function("changeSettings", &change_settings)
        .function("changePieceOptions", &change_piece_options)
        .function("holdNew", &hold_new)
        .function("holdStored", &hold_stored)
        .function(
            "setVariant",
            +[](JsClient& client, const std::string& variant) { client.core.editor().pieces().set_variant(variant); })
        .function("setCut", &set_cut)
        .function("judgePreview", +[](JsClient& client) { client.core.editor().judge_preview(); });
}

}  // namespace

void bind_input(const ClientClass& client) {
    bind_pointer_and_keys(client);
    bind_tools(client);
}

}  // namespace trowel::wasm
