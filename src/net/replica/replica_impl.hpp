#pragma once

#include "net/replica/character_prediction.hpp"
#include "net/replica/prediction.hpp"
#include "net/replica/presence_sync.hpp"
#include "rules/plan.hpp"

namespace trowel {

/// A replica's side of the conversation with its room.
class Replica::Impl {
public:
    enum class Phase : std::uint8_t { offline, greeting, catching_up, live };

    Impl(ReplicaHost& host, PageId page) : host_(host), page_(page) {}

    void connect();
    void receive(ByteView message);
    void disconnect();
    void attend(Attention attention);
    bool walk(const MoveInput& input, double seconds);
    void appear(const std::optional<Vec3>& feet);
    void fetch_blueprint(const std::string& name);
    /// Why no request can be made now, whatever it is.
    [[nodiscard]] std::optional<Refusal> check_ready() const;
    /// Shows it and sends it, as the next in sequence.
    void request(Prediction::Pending request, const Plan& plan);

    Prediction prediction;
    PresenceSync presence_sync;
    CharacterPrediction character_prediction;
    std::vector<Triangle> sketch;
    std::map<std::string, BlueprintSummary> blueprint_summaries;  ///< Of those whose objects are not here.
    Phase phase = Phase::offline;
    wire::ClientStats stats;
    Vec3 home{0};
    std::string disconnect_reason;
    Sequence last_sequence = 0;
    IdRange last_created;

private:
    /// What has come over a new connection, while the replica still shows the world of the last.
    struct Arrival {
        wire::Welcome welcome;
        World world;
        wire::MotionSnapshot snapshot{};
        std::vector<BoundaryValue> boundary_values{};
    };

    void take(wire::Disconnect& message);
    void take(wire::Welcome& welcome);
    void take(wire::Update& update);
    void take(const wire::PresenceUpdate& presence_update);
    void take(wire::MotionSnapshot& snapshot);
    void take(wire::NavDebugMesh& message);
    void take(const wire::Restart& restart);
    void take(const wire::Bundle& bundle);
    void note_blueprints(wire::Update& update);
    void catch_up(const wire::Update& update);
    void note_who_is_online();
    void show(wire::MotionSnapshot snapshot);
    void go_live(const wire::Welcome& welcome, Writes contents, wire::MotionSnapshot snapshot,
                 std::span<const BoundaryValue> boundary_values = {});
    [[nodiscard]] std::vector<wire::Receipt> receipts_for_pending(const wire::Welcome& welcome) const;
    void tell_host(std::span<const wire::Receipt> receipts, const Changes& changes);
    void send(const Prediction::Pending& request);
    void give_up(std::string reason);

    ReplicaHost& host_;
    PageId page_;
    std::unique_ptr<Arrival> arrival_;
    std::set<std::string> fetched_blueprints_;  ///< Asked for on this connection, and yet to arrive.
    bool has_been_accepted_ = false;            ///< Any request, ever.
};

}  // namespace trowel
