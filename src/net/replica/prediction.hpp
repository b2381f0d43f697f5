#pragma once

#include "net/protocol/messages.hpp"
#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>

#include <deque>

namespace trowel {

/// Commits what a room has sent. Objects and areas that go take their traits along.
Changes commit_from_room(World& world, const Writes& writes);

/// A world as the room has confirmed it, with one player's unanswered requests on top.
class Prediction {
public:
    struct Pending {
        Sequence sequence = 0;
        Command command{};
        Changes predicted{};
    };

    World world;
    Rules rules;
    PlayerId player = PlayerId::none;

    [[nodiscard]] const std::deque<Pending>& pending() const { return pending_; }
    [[nodiscard]] Result<Plan> plan(const Command& command, Sequence sequence);

    /// The commands that a procedure comes to in this world.
    [[nodiscard]] Result<CommandBatch> record(const Procedure& procedure, Sequence sequence);
    /// The request shows as the plan says.
    void add(Pending request, const Plan& plan);

    /// Takes the room's word. The receipts are for the oldest requests, in order.
    [[nodiscard]] Changes confirm(const wire::Update& update);
    /// Likewise, for a world that is to be exactly these contents, under what may be another game.
    [[nodiscard]] Changes replace(Writes contents, std::span<const BoundaryValue> boundary_values,
                                  const Rules& new_rules, std::span<const wire::Receipt> receipts);

private:
    void set_boundary_values(std::span<const BoundaryValue> values);
    void acknowledge(std::span<const wire::Receipt> receipts);
    [[nodiscard]] Changes rewind();
    [[nodiscard]] Changes replay();

    std::deque<Pending> pending_;
};

}  // namespace trowel
