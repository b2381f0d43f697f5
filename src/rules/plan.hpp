#pragma once

#include "geometry/work_meter.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel {

class PaymentLedger;

/// What an allowed command would do, before any hook adds to it.
struct Plan {
    std::vector<Edit> edits{};
    Writes other_writes{};  ///< Of players, areas, traits and blueprints.
    IdRange created{};
    bool is_reversal = false;  ///< Whether it is an undo's or a redo's.
    bool deforms = false;      ///< Whether its objects may change their places or sizes relative to one another.
    bool sets_team = false;
    /// In a reversal, the objects that only the step's consequences changed, in ascending order. No check sees them.
    std::span<const ObjectId> consequential{};
    std::size_t most_edits = max_objects_per_command;  ///< A collapse has no limit, and so nor has undoing one.
};

/// The most that judging a plan may take, and the most again for its paying hooks.
[[nodiscard]] std::uint64_t steps_allowed_for(const Plan& plan);
[[nodiscard]] std::uint64_t steps_allowed_for(std::size_t objects, std::size_t cells);
/// Besides what any object is allowed. Its collider is tested against its neighbours' for overlap, and again for rest.
inline constexpr std::uint64_t steps_allowed_for_free_piece = 4096;

/// The steps that `find_refusal` lists. New things are numbered from `first_id`. It sets the meter's limit.
[[nodiscard]] Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                                 ObjectId first_id, WorkMeter& meter);

/// As the public one, for a caller that charges for the work, or keeps a history.
[[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command,
                                      WorkMeter& meter, PaymentLedger* ledger = nullptr);

/// Writes a plan with no hooks, as a page does to predict it.
Changes predict(World& world, const Plan& plan);

/// Writes a plan, and has the traits of its objects follow them.
void write_plan(Transaction& transaction, const Plan& plan);

/// As `judge`, and it also takes a batch or a procedure. Such a one is written and taken back, with no paying hooks,
/// and its plan is all that it wrote. If `made` is given, it receives the commands that the batch came to.
[[nodiscard]] Result<Plan> rehearse(const Rules& rules, World& world, const Actor& actor, const Command& command,
                                    ObjectId first_id, CommandBatch* made = nullptr);

}  // namespace trowel
