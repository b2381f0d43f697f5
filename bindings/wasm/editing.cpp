#include "client.hpp"

#include <trowel/rules/groups.hpp>
#include <trowel/tools/actions.hpp>

namespace trowel::wasm {
namespace {

const std::vector<ObjectId>& selected(const JsClient& client) {
    return client.core.editor().selection().ids();
}

val submit(JsClient& client, Command command) {
    return client.refusal_to_js(client.core.editor().submit(std::move(command)));
}

template <class OfIds>
val submit_for_selection(JsClient& client) {
    return selected(client).empty() ? val::null() : submit(client, OfIds{selected(client)});
}

template <class Reversal>
val reverse(JsClient& client) {
    const std::optional<Refusal> refusal = client.core.editor().submit(Reversal());
    return refusal ? client.refusal_to_js(refusal) : val(client.core.replica().last_sequence());
}

void select_everything(JsClient& client) {
    select_all(client.core.editor());
}

val set_properties(JsClient& client, const val& changes) {
    const Result<Properties> properties = properties_from_js(changes);
    return client.refusal_to_js(properties ? client.core.editor().set_properties(*properties) : properties.refusal());
}

val confirm(JsClient& client, bool is_wanted) {
    return client.refusal_to_js(client.core.editor().confirm(is_wanted));
}

val adjust_selection(JsClient& client, int axis, double amount) {
    return client.refusal_to_js(adjust(client.core.editor(), axis, amount));
}

val mirror(JsClient& client, int axis) {
    return client.refusal_to_js(client.core.editor().mirror(axis));
}

template <std::optional<Refusal> (*action)(Editor&)>
val act(JsClient& client) {
    return client.refusal_to_js(action(client.core.editor()));
}

val repeat_selection(JsClient& client, const val& direction, int count, double gap) {
    return client.refusal_to_js(repeat(client.core.editor(), vector_from_js(direction), count, gap));
}

void suggest_row(JsClient& client, const val& direction, int count, double gap) {
    suggest_repeat(client.core.editor(), vector_from_js(direction), count, gap);
}

void suggest_properties(JsClient& client, const val& changes) {
    if (const Result<Properties> properties = properties_from_js(changes)) {
        client.core.editor().suggest_properties(*properties);
    }
}

void drop_suggestion(JsClient& client) {
    client.core.editor().suggest(std::nullopt);
}

val center_selection(JsClient& client, int axis, double coordinate) {
    return client.refusal_to_js(center_on(client.core.editor(), axis, coordinate));
}

val scale_selection(JsClient& client, int axis, double length) {
    return client.refusal_to_js(scale_to(client.core.editor(), axis, length));
}

val group_selection(JsClient& client, const std::string& name, bool nest) {
    return selected(client).empty() ? val::null() : submit(client, Group{selected(client), name, nest});
}

val rename_selected_group(JsClient& client, const std::string& name) {
    const Editor& editor = client.core.editor();
    return submit(client, RenameGroup{reference_to(editor.world(), selected_group(editor)), name});
}

Command alignment_from_js(const JsClient& client, const val& given) {
    const auto is_side = [&](const char* name) { return given["side"].strictlyEquals(val(name)); };
    const AlignSide other_side = is_side("high") ? AlignSide::high : AlignSide::middle;
    return command_to_align(client.core.editor(), {given["axis"].isNumber() ? given["axis"].as<int>() : -1,
                                                   is_side("low") ? AlignSide::low : other_side,
                                                   given["distributes"].isTrue(), given["keepsActive"].isTrue()});
}

val align_selection(JsClient& client, const val& alignment) {
    return submit(client, alignment_from_js(client, alignment));
}

void suggest_alignment(JsClient& client, const val& alignment) {
    client.core.editor().suggest(alignment_from_js(client, alignment));
}

void set_pivot(JsClient& client, const val& point) {
    client.core.editor().set_pivot(point.isArray() ? std::optional(vector_from_js(point)) : std::nullopt);
}

val finish_writing(JsClient& client, const val& text) {
    return client.refusal_to_js(
        client.core.editor().finish_writing(text.isString() ? std::optional(text.as<std::string>()) : std::nullopt));
}

val last_group(const JsClient& client) {
    return to_js(client.core.replica().world().last_group());
}

val save_blueprint(JsClient& client, const std::string& name) {
    return submit(client, SaveBlueprint{name, selected(client)});
}

val remove_blueprint(JsClient& client, const std::string& name) {
    return submit(client, RemoveBlueprint{name});
}

val hold_blueprint(JsClient& client, const std::string& name) {
    return client.refusal_to_js(client.core.hold_blueprint(name));
}

}  // namespace

void bind_editing(const ClientClass& client) {
    client.function("selectAll", &select_everything)
        .function("deleteSelection", &submit_for_selection<Demolish>)
        .function("deleteOrCancel", &act<delete_or_cancel>)
        .function("removeAimed", &act<remove_aimed>)
        .function("addSign", &act<add_sign>)
        .function("confirm", &confirm)
        .function("group", &group_selection)
        .function("renameSelectedGroup", &rename_selected_group)
        .function("lastGroup", &last_group)
        .function("align", &align_selection)
        .function("suggestAlignment", &suggest_alignment)
        .function("setPivot", &set_pivot)
        .function("finishWriting", &finish_writing)
        .function("ungroup", &submit_for_selection<Ungroup>)
        .function("undo", &reverse<Undo>)
        .function("redo", &reverse<Redo>)
        .function("setProperties", &set_properties)
        .function("adjust", &adjust_selection)
        .function("centerOn", &center_selection)
        .function("scaleTo", &scale_selection)
        .function("suggestRepeat", &suggest_row)
        .function("suggestProperties", &suggest_properties)
        .function("dropSuggestion", &drop_suggestion)
        .function("mirror", &mirror)
        .function("copy", &act<copy>)
        .function("cut", &act<cut>)
        .function("paste", &act<paste>)
        .function("duplicate", &act<duplicate>)
        .function("repeat", &repeat_selection)
        .function("saveBlueprint", &save_blueprint)
        .function("removeBlueprint", &remove_blueprint)
        .function("holdBlueprint", &hold_blueprint);
}

}  // namespace trowel::wasm
