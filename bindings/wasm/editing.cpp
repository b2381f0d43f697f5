#include "client.hpp"
#include "rules/targets.hpp"

#include <trowel/tools/actions.hpp>

namespace trowel::wasm {
namespace {

const std::vector<ObjectId>& selected(const Client& client) {
    return client.editor.selection().ids();
}

val submit(Client& client, Command command) {
    return client.refusal_to_js(client.editor.submit(std::move(command)));
}

template <class OfIds>
val submit_for_selection(Client& client) {
    return selected(client).empty() ? val::null() : submit(client, OfIds{selected(client)});
}

template <class Reversal>
val reverse(Client& client) {
    const std::optional<Refusal> refusal = client.editor.submit(Reversal());
    return refusal ? client.refusal_to_js(refusal) : val(client.replica.last_sequence());
}

void select_everything(Client& client) {
    select_all(client.editor);
}

val set_properties(Client& client, const val& changes) {
    const Result<Properties> properties = properties_from_js(changes);
    return client.refusal_to_js(properties ? client.editor.set_properties(*properties) : properties.refusal());
}

val confirm(Client& client, bool is_wanted) {
    return client.refusal_to_js(client.editor.confirm(is_wanted));
}

val adjust_selection(Client& client, int axis, double amount) {
    return client.refusal_to_js(adjust(client.editor, axis, amount));
}

val mirror(Client& client, int axis) {
    return client.refusal_to_js(client.editor.mirror(axis));
}

template <std::optional<Refusal> (*action)(Editor&)>
val act(Client& client) {
    return client.refusal_to_js(action(client.editor));
}

val repeat_selection(Client& client, const val& direction, int count, double gap) {
    return client.refusal_to_js(repeat(client.editor, vector_from_js(direction), count, gap));
}

void suggest_row(Client& client, const val& direction, int count, double gap) {
    suggest_repeat(client.editor, vector_from_js(direction), count, gap);
}

void suggest_properties(Client& client, const val& changes) {
    if (const Result<Properties> properties = properties_from_js(changes)) {
        client.editor.suggest_properties(*properties);
    }
}

void drop_suggestion(Client& client) {
    client.editor.suggest(std::nullopt);
}

val center_selection(Client& client, int axis, double coordinate) {
    return client.refusal_to_js(center_on(client.editor, axis, coordinate));
}

val scale_selection(Client& client, int axis, double length) {
    return client.refusal_to_js(scale_to(client.editor, axis, length));
}

val save_blueprint(Client& client, const std::string& name) {
    return submit(client, SaveBlueprint{name, selected(client)});
}

val remove_blueprint(Client& client, const std::string& name) {
    return submit(client, RemoveBlueprint{name});
}

val hold_blueprint(Client& client, const std::string& name) {
    if (!client.replica.world().blueprints().contains(name)) {
        return client.refusal_to_js(no_such_blueprint(name));
    }
    client.awaited_blueprint = name;
    hold_awaited_blueprint(client);
    client.replica.fetch_blueprint(name);
    return val::null();
}

}  // namespace

void hold_awaited_blueprint(Client& client) {
    if (!client.awaited_blueprint) {
        return;
    }
    const auto& blueprints = client.replica.world().blueprints();
    const auto found = blueprints.find(*client.awaited_blueprint);
    if (found == blueprints.end()) {
        client.awaited_blueprint.reset();
    } else if (!found->second.build.empty()) {
        client.awaited_blueprint.reset();
        client.editor.hold(found->second.build);
    }
}

void bind_editing(const ClientClass& client) {
    client.function("selectAll", &select_everything)
        .function("deleteSelection", &submit_for_selection<Demolish>)
        .function("deleteOrCancel", &act<delete_or_cancel>)
        .function("confirm", &confirm)
        .function("group", &submit_for_selection<Group>)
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
