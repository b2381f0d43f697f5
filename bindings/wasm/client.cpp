#include "client.hpp"

#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

void connect(JsClient& client) {
    client.core.connect();
}

void disconnect(JsClient& client) {
    client.core.disconnect();
}

void receive(JsClient& client, const val& message) {
    client.core.receive(bytes_of(message));
}

std::string run(JsClient& client, const std::string& line) {
    return client.gateway.run(client.interpreter, line, Actor::as(client.core.replica().player()));
}

std::string set_scenery(JsClient& client, double key, const val& solids) {
    std::string flaw = client.gateway.set_scenery(key, solids);
    client.core.replica().recompute_support();
    client.core.editor().notice({});
    return flaw;
}

bool has_script(const JsClient& client) {
    return client.core.replica().rules().game.script.source != nullptr;
}

Sequence last_sequence(const JsClient& client) {
    return client.core.replica().last_sequence();
}

val refusal_in(const std::optional<Refusal>& refusal, const Game& game) {
    if (!refusal) {
        return val::null();
    }
    return object_of({{"reason", to_js(name_of(refusal->reason))},
                      {"line", to_js(game.line_for(refusal->reason))},
                      {"detail", to_js(refusal->detail)}});
}

/// The objects that changed, and those whose traits did. One may be named several times.
std::vector<ObjectId> touched_objects(const Changes& changes) {
    std::vector<ObjectId> ids = changes.object_ids();
    for (const auto& change : changes.traits) {
        if (change.id.holder.kind == Holder::Kind::object) {
            ids.push_back(ObjectId{change.id.holder.id});
        }
    }
    return ids;
}

val material_names() {
    val names = val::array();
    for (int number = 0; number < material_count; ++number) {
        names.call<void>("push", to_js(name_of(static_cast<Material>(number))));
    }
    return names;
}

}  // namespace

JsClient::JsClient(const val& callbacks, const val& hooks, double page)
    : gateway(hooks), host(callbacks), core(host, PageId{static_cast<std::uint64_t>(id_from_js(page))}, gateway.hooks) {
    host.replica = &core.replica();
    core.replica().add_scenery(gateway.scenery);
    core.editor().set_confirms_claim_loss(callbacks["confirmsClaimLoss"].isTrue());
    core.controls().set_touch_mode(callbacks["tapsToAim"].isTrue() ? TouchMode::tap : TouchMode::pointer);
}

val JsClient::refusal_to_js(const std::optional<Refusal>& refusal) const {
    return refusal_in(refusal, core.replica().rules().game);
}

void JsHost::send(ByteView message) {
    host_.call<void>("send", copy_to_js(message.data(), message.size()));
}

void JsHost::on_answer(Sequence sequence, const Answer& answer) {
    val given = object_of({{"refusal", refusal_in(answer.refusal, replica->rules().game)},
                           {"firstId", to_js(answer.created.first)},
                           {"count", val(answer.created.count)}});
    if (!answer.collapsed.empty()) {
        given.set("collapsed", array_of(answer.collapsed, [](ObjectId id) { return to_js(id); }));
    }
    if (answer.first_group != GroupId::none) {
        given.set("firstGroup", to_js(answer.first_group));
    }
    host_.call<void>("answered", sequence, given);
}

void JsHost::on_changes(const Changes& changes) {
    if (const val changed = host_["changed"]; !changed.isUndefined()) {
        changed(array_of(touched_objects(changes), [](ObjectId id) { return to_js(id); }));
    }
}

void JsHost::on_message(const std::string& text) {
    host_.call<void>("told", to_js(text));
}

EMSCRIPTEN_BINDINGS(trowel) {
    emscripten::function("materialNames", &material_names);
    emscripten::constant("maxFileBytes", max_file_bytes);
    const ClientClass client("Client");
    client.constructor<val, val, double>()
        .function("connect", &connect)
        .function("disconnect", &disconnect)
        .function("receive", &receive)
        .function("run", &run)
        .function("setScenery", &set_scenery)
        .function("hasScript", &has_script)
        .function("lastSequence", &last_sequence);
    bind_input(client);
    bind_explorer(client);
    bind_editing(client);
    bind_parcels(client);
    bind_history(client);
    bind_players(client);
    bind_motion(client);
    bind_showing(client);
    bind_state(client);
}

}  // namespace trowel::wasm
