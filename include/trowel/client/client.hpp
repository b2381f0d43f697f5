#pragma once

#include <trowel/client/hud_state.hpp>
#include <trowel/net/replica.hpp>
#include <trowel/tools/animator.hpp>
#include <trowel/tools/batches.hpp>
#include <trowel/tools/controls.hpp>
#include <trowel/tools/explorer.hpp>
#include <trowel/tools/lights_and_signs.hpp>

#include <functional>

namespace trowel {

class Room;

/// What a front end shows besides the batches, the ghost and the other players.
enum class Topic : std::uint8_t {
    game,        ///< `Replica::rules`.
    areas,       ///< `World::areas`.
    inventory,   ///< The players, and the player's `balances`, `stored_pieces` and `permissions_of`.
    blueprints,  ///< `World::blueprints`.
    selection,   ///< `summarize_selection`.
    settings,    ///< `Editor::settings`.
    animation,   ///< What the `Animator` draws.
    navmesh,     ///< `Replica::sketch`.
};

/// The ghost's objects, before `GhostState::offset` moves them.
struct GhostDrawing {
    Drawing drawing;
    std::optional<Color> color;  ///< The colour to draw the ghost in; nothing if the objects keep their own.
};

/// A player at another client nearby.
struct RemoteBuilder {
    ClientId id;
    Builder builder;
    std::optional<Drawing> drawing;  ///< What the player carries, before its motion. Nothing if it has not changed.
};

/// One player's whole client: a replica, the editor and controls that work on it, and what there is to draw.
///
/// Each frame, a front end forwards input to `controls`, calls `advance`, and then takes what has changed.
class Client {
public:
    /// A client of a room elsewhere. The host carries its messages and must outlive it. Draw `page` at random, so that
    /// no other client of this player's has it, now or after a restart. Give it the same hooks as the room.
    Client(ReplicaHost& host, PageId page, std::shared_ptr<const Hooks> hooks = {});
    /// A client of a room in this program, which needs no transport and is connected at once. The player has joined,
    /// and the room must outlive the client. `advance` passes messages both ways, and the game still ticks the room.
    /// `on_answer` is told the room's answer to each command, with the true ids of what it made, during `advance`.
    Client(Room& room, PlayerId player, PageId page, std::function<void(Sequence, const Answer&)> on_answer = {});
    ~Client();
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    [[nodiscard]] Replica& replica();
    [[nodiscard]] const Replica& replica() const;
    [[nodiscard]] Editor& editor();
    [[nodiscard]] const Editor& editor() const;
    [[nodiscard]] Controls& controls();
    [[nodiscard]] const Controls& controls() const;
    [[nodiscard]] const Animator& animator() const;
    /// The tree of what the client holds. It is made by the first call, and costs nothing until then.
    [[nodiscard]] Explorer& explorer();
    /// Frees the explorer. What it has hidden or locked stays so.
    void close_explorer();

    /// To be called when a connection to a room elsewhere opens.
    void connect();
    /// To be called with each message from a room elsewhere.
    void receive(ByteView message);
    /// To be called when the connection is lost. Any drag is abandoned.
    void disconnect();

    /// Tells the room where the player is looking, and what they have in hand. Ten to twenty calls a second are enough.
    void attend(const Vec3& focus, bool wants_navmesh = false);
    /// Walks the character and runs the animations for one frame. True while something moves, and needs another frame.
    bool advance(double seconds, const MoveInput& input = {});
    /// Takes up the paste tool with a blueprint, as soon as its objects have been fetched.
    std::optional<Refusal> hold_blueprint(const std::string& name);

    /// Keeps these objects out of the batches until the next call, as while the past is shown in their place. The ids
    /// must be in ascending order.
    void hide(std::vector<ObjectId> ids);

    /// Whether a topic has changed since this was last called for it.
    [[nodiscard]] bool take_change(Topic topic);
    /// The batches that have changed since the last call.
    [[nodiscard]] std::vector<Batch> take_batches();
    /// The same for a camera at this point, with less detail in the distance: see `Batches::take_changed_for`.
    [[nodiscard]] std::vector<Batch> take_batches_for(const Vec3& eye);
    /// The lights and the signs that matter to a camera at this point, if they have changed since the last call.
    [[nodiscard]] std::optional<LightsAndSigns> take_lights_and_signs(const Vec3& eye);
    /// The ghost, if its objects or its colour have changed since the last call. It is empty if there is no ghost.
    [[nodiscard]] std::optional<GhostDrawing> take_ghost();
    /// The pieces that would collapse if the edit in hand were made, if they differ from those of the last call.
    [[nodiscard]] std::optional<Drawing> take_collapsing();
    /// The players nearby, if `Replica::roster` has changed since the last call.
    [[nodiscard]] std::optional<std::vector<RemoteBuilder>> take_builders();
    /// What the game has told the player since the last call, up to the latest 32 lines.
    [[nodiscard]] std::vector<std::string> take_messages();

    /// Has the batches, the ghost, the other players, the animation and the navmesh taken again, for a renderer that is
    /// new or has lost its buffers.
    void redraw();

    /// What a HUD says of the ghost or the dragged selection. Nothing if there is neither.
    [[nodiscard]] std::optional<GhostState> ghost_state() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
