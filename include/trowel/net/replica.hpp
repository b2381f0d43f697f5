#pragma once

#include <trowel/net/answer.hpp>
#include <trowel/rules/edit_session.hpp>
#include <trowel/rules/import.hpp>
#include <trowel/rules/judge.hpp>

#include <deque>

namespace trowel {

/// What a replica tells its owner. No call may re-enter the replica, except to read it.
class ReplicaHost {
public:
    virtual ~ReplicaHost() = default;

    /// A message for the room, to arrive whole and in order.
    virtual void send(ByteView message) = 0;
    /// The room has sent its game, which may differ from the last. `on_changes` follows with its world.
    virtual void on_welcome() {}
    /// The room has answered a request. This comes before `on_changes` tells of its objects' new ids.
    virtual void on_answer(Sequence sequence, const Answer& answer) = 0;
    /// The replica's world has changed, by the room's word or by prediction. One object may be named several times.
    virtual void on_changes(const Changes& changes) = 0;
};

/// A page's copy of the room's world: what the room has confirmed, with this player's unanswered commands on top.
class Replica final : public EditSession {
public:
    /// The host must outlive the replica. A game with hooks of its own gives the same ones here as to its room.
    explicit Replica(ReplicaHost& host, std::shared_ptr<const Hooks> hooks = {})
        : host_(host), rules_{.hooks = std::move(hooks)} {}

    /// To be called when a connection opens. The room then sends its world.
    void connect();
    void receive(ByteView message);
    /// To be called when the connection is lost. Unanswered edits are taken back; any that the room had saved return
    /// with the next connection.
    void disconnect();

    /// Whether the room's world has arrived over the present connection.
    [[nodiscard]] bool is_live() const { return live_; }
    /// Why room and replica could not go on with each other; empty unless that has happened.
    [[nodiscard]] const std::string& farewell() const { return farewell_; }
    /// As of the room's last answer.
    [[nodiscard]] UndoDepth undo_depth() const { return undo_depth_; }
    [[nodiscard]] std::size_t unanswered() const { return pending_.size(); }
    /// Where a character's feet are, for the ghost's reach and clearance.
    void set_character(PlayerId player, const std::optional<Vec3>& feet) { world_.set_character(player, feet); }

    [[nodiscard]] const Rules& rules() const override { return rules_; }
    [[nodiscard]] PlayerId player() const override { return player_; }
    [[nodiscard]] Sequence last_sequence() const override { return last_sequence_; }
    [[nodiscard]] IdRange last_created() const override { return last_created_; }
    [[nodiscard]] const World& world() const override { return world_; }
    [[nodiscard]] std::optional<Refusal> check(const Command& command) const override;
    std::optional<Refusal> submit(Command command) override;

    /// Has the room read a file and place its parts.
    Result<Sequence> drop_file(ByteView file, const Landing& landing);

private:
    struct Pending {
        Sequence sequence;
        std::optional<Command> command;  ///< None for a file, which is not predicted.
        Changes predicted;
    };

    class Inbox;

    [[nodiscard]] Result<Plan> plan(const Command& command, Sequence sequence) const;
    [[nodiscard]] Changes rewind();
    [[nodiscard]] Changes replay();
    void give_up(std::string reason);

    ReplicaHost& host_;
    World world_;
    Rules rules_;
    PlayerId player_ = PlayerId::none;
    std::deque<Pending> pending_;
    Sequence last_sequence_ = 0;
    IdRange last_created_;
    UndoDepth undo_depth_;
    bool live_ = false;
    std::string farewell_;
};

}  // namespace trowel
