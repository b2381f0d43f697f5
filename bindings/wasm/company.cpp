#include "client.hpp"

#include <trowel/world/names.hpp>

#include <utility>

namespace trowel::wasm {
namespace {

void attend(Client& client, const val& focus, bool wants_paths) {
    Attention attention = client.presenter.attention_of(client.editor, vector_from_js(focus));
    attention.wants_sketch = wants_paths;
    client.replica.attend(std::move(attention));
}

val builder_to_js(ClientId id, const Builder& builder, const Company& shown, const World& world) {
    const auto& [point, handful, motion, is_refused] = builder.presence;
    const auto before = shown.near.find(id);
    const bool is_new = before == shown.near.end() || before->second.presence.handful != handful;
    const Drawing drawing = is_new && handful ? drawing_of(*handful, world) : Drawing();
    return object_of({{"id", val(static_cast<double>(id))},
                      {"player", to_js(builder.player)},
                      {"point", to_js(point)},
                      {"motion", handful ? to_js(motion) : val::null()},
                      {"isRefused", val(is_refused)},
                      {"drawing", is_new ? to_js(drawing) : val::null()}});
}

val take_company(Client& client) {
    const Company& company = client.replica.company();
    if (company == client.shown_company) {
        return val::null();
    }
    const Company shown = std::exchange(client.shown_company, company);
    const auto entry_to_js = [&](const auto& entry) {
        return builder_to_js(entry.first, entry.second, shown, client.replica.world());
    };
    return object_of({{"present", array_of(company.present, [](PlayerId player) { return to_js(player); })},
                      {"near", array_of(company.near, entry_to_js)}});
}

val set_guest(Client& client, double area, std::uint32_t guest, bool admitted) {
    return client.refusal_to_js(client.replica.submit(SetGuest{id_from_js(area), PlayerId{guest}, admitted}));
}

val set_trust(Client& client, std::uint32_t player, bool trusted) {
    return client.refusal_to_js(client.replica.submit(SetTrust{PlayerId{player}, trusted}));
}

val set_role(Client& client, std::uint32_t player, const std::string& name) {
    const std::optional<Role> role = role_named(name);
    return client.refusal_to_js(role ? client.replica.submit(SetRole{PlayerId{player}, *role})
                                     : Refusal(Reason::invalid, "No such role"));
}

val remove_player(Client& client, std::uint32_t player) {
    return client.refusal_to_js(client.replica.submit(RemovePlayer{PlayerId{player}}));
}

}  // namespace

void bind_company(const ClientClass& client) {
    client.function("attend", &attend)
        .function("takeCompany", &take_company)
        .function("setGuest", &set_guest)
        .function("setTrust", &set_trust)
        .function("setRole", &set_role)
        .function("removePlayer", &remove_player);
}

}  // namespace trowel::wasm
