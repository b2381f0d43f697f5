#pragma once

#include "gateway.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/tools/animator.hpp>
#include <trowel/tools/controls.hpp>
#include <trowel/tools/presenter.hpp>

#include <emscripten/bind.h>

namespace trowel::wasm {

struct ShownGhost {
    std::shared_ptr<const Build> build{};
    std::optional<Color> color{};
    Bounds bounds{};
};

/// A replica, the tools that edit it and what is drawn of both, joined up. bindings/js/src describes its methods.
struct Client final : private ReplicaHost {
    Client(val host, const val& hooks, double page);

    Gateway gateway;
    Replica replica;
    script::ReplicaVenue venue{replica};
    Editor editor{replica};
    Controls controls{editor};
    Batches batches;
    Presenter presenter;
    Animator animator;

    std::optional<std::string> awaited_blueprint;  ///< To be held once its objects have been fetched.

    // What the front end last took, so that it is given only what has changed.
    ShownGhost shown_ghost;
    Company shown_company;
    std::map<PlayerId, Vec3> judged_characters;
    std::vector<Triangle> shown_paths;
    std::optional<EditorSettings> shown_settings;
    std::optional<std::uint64_t> shown_selection;  ///< Its revision; nothing once its objects have changed.
    bool has_new_stir = false;
    bool has_new_game = false;
    bool has_new_areas = false;
    bool has_new_holdings = false;
    bool has_new_blueprints = false;

    /// With the game's own line for it; null for none.
    [[nodiscard]] val refusal_to_js(const std::optional<Refusal>& refusal) const;

private:
    void send(ByteView message) override;
    void on_welcome() override;
    void on_answer(Sequence sequence, const Answer& answer) override;
    void on_changes(const Changes& changes) override;

    val host_;
};

using ClientClass = emscripten::class_<Client>;

/// The methods that take a player's input.
void bind_input(const ClientClass& client);
/// The methods that edit the selection.
void bind_editing(const ClientClass& client);
/// Takes up the blueprint that was asked for, if it has now arrived.
void hold_awaited_blueprint(Client& client);
/// The methods for what comes from a file, or is to go into one.
void bind_parcels(const ClientClass& client);
/// The methods that have to do with other players.
void bind_company(const ClientClass& client);
/// The methods for characters, and for all else that moves by itself.
void bind_motion(const ClientClass& client);
/// The methods that say what to show.
void bind_showing(const ClientClass& client);
/// Those of them that give what changes from frame to frame.
void bind_state(const ClientClass& client);

}  // namespace trowel::wasm
