#pragma once

#include <trowel/net/link.hpp>
#include <trowel/rules/attention.hpp>
#include <trowel/rules/edit_session.hpp>
#include <trowel/world/store.hpp>

#include <map>

namespace trowel {

/// What a replica tells its owner. No call may re-enter the replica, except to read it.
class ReplicaHost {
public:
    virtual ~ReplicaHost() = default;

    /// A message for the room, to arrive whole and in order.
    virtual void send(ByteView message) = 0;
    /// The room has sent its game, which may differ from the last. `on_changes` follows with its world.
    virtual void on_welcome() {}
    /// The room has answered a request. This comes before `on_changes` reports the new ids of the request's objects.
    virtual void on_answer(Sequence sequence, const Answer& answer) = 0;
    /// The replica's world has changed: by an update from the room, by prediction, or as objects come into range and
    /// leave it. One object may be named several times.
    virtual void on_changes(const Changes& changes) = 0;

    /// The game has told this player something.
    virtual void on_message(const std::string& /*text*/) {}
    /// These pieces have collapsed or been destroyed, for a front end that shows them fall. It may be only some of
    /// many.
    virtual void on_fallen(std::span<const Piece> /*pieces*/) {}
};

/// How many parts and pieces stand in a world.
struct ObjectCounts {
    std::uint32_t parts = 0;
    std::uint32_t pieces = 0;

    bool operator==(const ObjectCounts&) const = default;
};

/// A player at another client.
struct Builder {
    PlayerId player = PlayerId::none;
    Presence presence{};

    bool operator==(const Builder&) const = default;
};

// windows.h defines this word away.
#pragma push_macro("near")
#undef near

/// Who else is in the room.
struct Roster {
    std::vector<PlayerId> present{};     ///< Every player who has a client connected, in ascending order.
    std::map<ClientId, Builder> near{};  ///< The 32 nearest builders within the interest radius.

    bool operator==(const Roster&) const = default;
};

#pragma pop_macro("near")

/// What a list shows of a blueprint, which needs none of its objects.
struct BlueprintSummary {
    PlayerId author = PlayerId::none;
    std::uint32_t count = 0;  ///< How many objects the blueprint has.
    Vec3 size{0};             ///< The size of the blueprint's bounds.
    Price price{};
};

/// A client's copy of the room's world, as far as its attention reaches: what the room has confirmed, with this
/// player's unanswered commands predicted on top.
class Replica final : public EditSession {
public:
    /// The host must outlive the replica. Draw `page` at random, so that no other replica of this player's has it. A
    /// game with hooks of its own gives the same ones here as to its room.
    Replica(ReplicaHost& host, PageId page, std::shared_ptr<const Hooks> hooks = {});
    ~Replica() override;
    Replica(const Replica&) = delete;
    Replica& operator=(const Replica&) = delete;

    /// To be called when a connection opens. The first time, the world then arrives nearest first. After that the
    /// replica stays as it was until it can catch up in one step, and then sends again what the room never got.
    void connect();
    void receive(ByteView message);
    /// To be called when the connection is lost. Unanswered edits go on showing, and new ones are refused.
    void disconnect();
    /// Sends the room whatever differs from the last call. Ten to twenty calls a second are enough. Until the first,
    /// the replica receives what is near `home`, and other players do not see this one.
    void attend(Attention attention);

    /// Whether the replica is connected and in step with the room, so that it takes edits.
    [[nodiscard]] bool is_live() const;
    /// Whether the first load of the nearby objects has finished.
    [[nodiscard]] bool is_loaded() const;
    /// Why the connection has ended for good, so that connecting again is of no use; otherwise empty.
    [[nodiscard]] const std::string& disconnect_reason() const;
    /// An alias of `disconnect_reason`.
    [[nodiscard]] const std::string& farewell() const { return disconnect_reason(); }
    [[nodiscard]] UndoDepth undo_depth() const;
    [[nodiscard]] std::size_t unanswered() const;
    /// Counts the whole world, whereas `world()` has only what is near. What is far may be a second behind.
    [[nodiscard]] ObjectCounts object_counts() const;
    /// An alias of `object_counts`.
    [[nodiscard]] ObjectCounts census() const { return object_counts(); }
    /// A place where something is built, or the origin if nothing is.
    [[nodiscard]] Vec3 home() const;
    [[nodiscard]] const Roster& roster() const;
    /// An alias of `roster`.
    [[nodiscard]] const Roster& company() const { return roster(); }
    /// The triangles of the room's navmesh, while `Attention::wants_sketch` is set.
    [[nodiscard]] const std::vector<Triangle>& sketch() const;

    /// Summarizes any blueprint in `world().blueprints()`, which names all of the room's. Only the first few small
    /// ones, and those that this client saves, come with their objects. The others have an empty build until they are
    /// fetched.
    [[nodiscard]] std::optional<BlueprintSummary> blueprint_summary(const std::string& name) const;
    /// Asks the room for a blueprint's objects, unless they are here. `on_changes` tells when they have arrived.
    void fetch_blueprint(const std::string& name);

    /// Asks the room for a character with its feet at this point, or for none. A game with a reach allows neither.
    void appear(const std::optional<Vec3>& feet);
    /// Asks for a character at the game's spawn, as any game allows.
    void respawn();
    /// To be called each frame, with the frame's time. Predicts the character's movement in `world().characters()`, and
    /// sends the input with the next `attend` or edit. True while the character is moving, and so needs another frame.
    bool walk(const MoveInput& input, double seconds);
    /// Where to draw the character's feet, smoothed between ticks and over corrections. Nothing without a character.
    [[nodiscard]] std::optional<Vec3> drawn_feet() const;
    /// Adds a game's own terrain, props and bodies, for aiming and clearance. Give the room the same scenery.
    void add_scenery(std::shared_ptr<const Obstacles> scenery);
    /// As `World::recompute_support`.
    void recompute_support();
    /// For a game with its own character controller: sets where a character's feet are, until the room's next update.
    void set_character(PlayerId player, const std::optional<Vec3>& feet);

    [[nodiscard]] const Rules& rules() const override;
    [[nodiscard]] PlayerId player() const override;
    [[nodiscard]] Sequence last_sequence() const override;
    [[nodiscard]] IdRange last_created() const override;
    [[nodiscard]] bool holds_all_of(GroupId group) const override;
    [[nodiscard]] const World& world() const override;
    [[nodiscard]] std::optional<Refusal> check(const Command& command) const override;
    std::optional<Refusal> submit(Command command) override;

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

/// An alias of `Roster`.
using Company = Roster;

/// An alias of `ObjectCounts`.
using Census = ObjectCounts;

}  // namespace trowel
