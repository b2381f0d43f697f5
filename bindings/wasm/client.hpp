#pragma once

#include "gateway.hpp"

#include <trowel/client/client.hpp>
#include <trowel/history/query.hpp>

#include <emscripten/bind.h>

namespace trowel::wasm {

/// Passes what a replica says on to a JavaScript object.
class JsHost final : public ReplicaHost {
public:
    explicit JsHost(val host) : host_(std::move(host)) {}

    void send(ByteView message) override;
    void on_answer(Sequence sequence, const Answer& answer) override;
    void on_changes(const Changes& changes) override;
    void on_message(const std::string& text) override;

    const Replica* replica = nullptr;

private:
    val host_;
};

/// The core's client, with a game's hooks and scenery. bindings/js/src describes its methods.
struct JsClient {
    JsClient(const val& callbacks, const val& hooks, double page);

    Gateway gateway;
    JsHost host;
    Client core;
    Interpreter interpreter{core.replica()};
    HistoryPage history;

    /// With the game's own line for it; null for none.
    [[nodiscard]] val refusal_to_js(const std::optional<Refusal>& refusal) const;
};

using ClientClass = emscripten::class_<JsClient>;

/// The methods that take a player's input.
void bind_input(const ClientClass& client);
/// The methods that edit the selection.
void bind_editing(const ClientClass& client);
/// The methods of the tree of groups and objects.
void bind_explorer(const ClientClass& client);
/// The methods for what comes from a file, or is to go into one.
void bind_parcels(const ClientClass& client);
/// The methods that show a page of the world's history.
void bind_history(const ClientClass& client);
/// The methods that have to do with other players.
void bind_players(const ClientClass& client);
/// The methods for characters, and for all else that moves by itself.
void bind_motion(const ClientClass& client);
/// The methods that say what to show.
void bind_showing(const ClientClass& client);
/// The methods that give what changes from frame to frame.
void bind_state(const ClientClass& client);

}  // namespace trowel::wasm
