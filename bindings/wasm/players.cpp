#include "client.hpp"

#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

void attend(JsClient& client, const val& focus, bool wants_paths) {
    client.core.attend(vector_from_js(focus), wants_paths);
}

val builder_to_js(const RemoteBuilder& remote) {
    const auto& [point, handful, motion, is_refused] = remote.builder.presence;
    return object_of({{"id", val(static_cast<double>(remote.id))},
                      {"player", to_js(remote.builder.player)},
                      {"point", to_js(point)},
                      {"motion", handful ? to_js(motion) : val::null()},
                      {"isRefused", val(is_refused)},
                      {"drawing", to_js(remote.drawing)}});
}

val take_roster(JsClient& client) {
    const std::optional<std::vector<RemoteBuilder>> near = client.core.take_builders();
    if (!near) {
        return val::null();
    }
    return object_of(
        {{"present", array_of(client.core.replica().roster().present, [](PlayerId player) { return to_js(player); })},
         {"near", array_of(*near, builder_to_js)}});
}

val set_guest(JsClient& client, double area, std::uint32_t guest, bool admitted) {
    return client.refusal_to_js(client.core.replica().submit(SetGuest{id_from_js(area), PlayerId{guest}, admitted}));
}

val set_trust(JsClient& client, std::uint32_t player, bool trusted) {
    return client.refusal_to_js(client.core.replica().submit(SetTrust{PlayerId{player}, trusted}));
}

val set_role(JsClient& client, std::uint32_t player, const std::string& name) {
    const std::optional<Role> role = role_named(name);
    return client.refusal_to_js(role ? client.core.replica().submit(SetRole{PlayerId{player}, *role})
                                     : Refusal(Reason::invalid, "No such role"));
}

val remove_player(JsClient& client, std::uint32_t player) {
    return client.refusal_to_js(client.core.replica().submit(RemovePlayer{PlayerId{player}}));
}

}  // namespace

void bind_players(const ClientClass& client) {
    client.function("attend", &attend)
        .function("takeRoster", &take_roster)
        .function("takeCompany", &take_roster)
        .function("setGuest", &set_guest)
        .function("setTrust", &set_trust)
        .function("setRole", &set_role)
        .function("removePlayer", &remove_player);
}

}  // namespace trowel::wasm
