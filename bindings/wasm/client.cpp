#include "client.hpp"

#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

void connect(Client& client) {
    client.replica.connect();
}

void disconnect(Client& client) {
    client.replica.disconnect();
    client.editor.interrupt();
    client.awaited_blueprint.reset();
}

void receive(Client& client, const val& message) {
    client.replica.receive(bytes_of(message));
    hold_awaited_blueprint(client);
}

std::string run(Client& client, const std::string& line) {
    return client.gateway.run(client.venue, line, {Actor::as(client.replica.player())});
}

std::string set_scenery(Client& client, double key, const val& solids) {
    std::string flaw = client.gateway.set_scenery(key, solids);
    client.editor.notice({});
    return flaw;
}

Sequence last_sequence(const Client& client) {
    return client.replica.last_sequence();
}

bool touches_holdings(const Changes& changes) {
    const auto touches_storage = [](const auto& change) {
        return (change.before && change.before->storage) || (change.after && change.after->storage);
    };
    return !changes.players.empty() || !changes.traits.empty() || !changes.areas.empty() ||
           std::ranges::any_of(changes.pieces, touches_storage);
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

Client::Client(val host, const val& hooks, double page)
    : gateway(hooks),
      replica(*this, PageId{static_cast<std::uint64_t>(id_from_js(page))},
              gateway.hooks->has_any() ? gateway.hooks : nullptr),
      host_(std::move(host)) {
    replica.add_scenery(gateway.scenery);
    editor.set_confirms_claim_loss(host_["confirmsClaimLoss"].isTrue());
    controls.set_touch_mode(host_["tapsToAim"].isTrue() ? TouchMode::tap : TouchMode::pointer);
}

val Client::refusal_to_js(const std::optional<Refusal>& refusal) const {
    if (!refusal) {
        return val::null();
    }
    return object_of({{"reason", to_js(name_of(refusal->reason))},
                      {"line", to_js(replica.rules().game.line_for(refusal->reason))},
                      {"detail", to_js(refusal->detail)}});
}

void Client::send(ByteView message) {
    host_.call<void>("send", copy_to_js(message.data(), message.size()));
}

void Client::on_welcome() {
    controls.keys() = replica.rules().game.keys;
    batches.notice_new_grid(replica.world());
    has_new_game = true;
    has_new_areas = true;
    has_new_holdings = true;
}

void Client::on_answer(Sequence sequence, const Answer& answer) {
    editor.notice_answer(sequence, answer);
    host_.call<void>("answered", sequence,
                     object_of({{"refusal", refusal_to_js(answer.refusal)},
                                {"firstId", to_js(answer.created.first)},
                                {"count", val(answer.created.count)}}));
}

void Client::on_changes(const Changes& changes) {
    batches.notice(changes);
    editor.notice(changes);
    animator.notice(changes);
    has_new_stir = has_new_stir || !animator.objects().empty();
    has_new_areas = has_new_areas || !changes.areas.empty();
    has_new_holdings = has_new_holdings || touches_holdings(changes);
    has_new_blueprints = has_new_blueprints || !changes.blueprints.empty();
    if (std::ranges::any_of(changes.object_ids(), [&](ObjectId id) { return editor.selection().contains(id); })) {
        shown_selection.reset();
    }
    if (const val changed = host_["changed"]; !changed.isUndefined()) {
        changed(array_of(touched_objects(changes), [](ObjectId id) { return to_js(id); }));
    }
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
        .function("lastSequence", &last_sequence);
    bind_input(client);
    bind_editing(client);
    bind_parcels(client);
    bind_company(client);
    bind_motion(client);
    bind_showing(client);
    bind_state(client);
}

}  // namespace trowel::wasm
