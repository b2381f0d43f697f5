#pragma once

#include "rules/payments.hpp"
#include "rules/plan.hpp"

#include <trowel/rules/hooks.hpp>

namespace trowel {

/// Carries out one command, and all that it brings about. A batch, a verb and a hook each run further commands within
/// it. Each of those has a transaction inside the last, so it can be refused by itself.
class Execution {
public:
    /// The meter is given all the work that is done. The ledger, if there is one, is given all that is paid.
    Execution(const Rules& rules, World& world, const Actor& actor, WorkMeter& meter, PaymentLedger* ledger = nullptr)
        : rules_(rules), world_(world), asker_(actor), meter_(meter), ledger_(ledger) {}

    /// Leaves out the paying hooks and the verbs, and numbers what is new from this id. If `made` is given, it receives
    /// each plain command that is carried out.
    void rehearse_from(ObjectId first_id, CommandBatch* made);

    /// To be called once. The outcome has no changes, since those are the transaction's.
    [[nodiscard]] Result<Outcome> carry_out(Transaction& transaction, const Command& command);
    /// In place of that, writes an undo or a redo that has been judged. Hooks run only for what it brings down.
    [[nodiscard]] Result<Outcome> carry_out_reversal(Transaction& transaction, Plan plan);

    /// The limit that the command has passed, if it has. It is then refused whatever its rules go on to do.
    [[nodiscard]] static const std::optional<Refusal>& limit_passed_by(const Consequences& consequences) {
        return consequences.execution_.exceeded_;
    }

    // For `Consequences`.
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] Answer submit(Transaction& outer, const Actor& actor, const Command& command);
    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command);
    void defer(Procedure procedure) { deferred_.push_back(std::move(procedure)); }
    void charge(std::uint64_t steps);

private:
    using Verdict = std::optional<Refusal>;

    static constexpr std::uint64_t steps_of_consequential_object = 128;

    /// How much had been recorded at some point, so that what a refused command added can be dropped.
    struct Savepoint {
        std::size_t edits;
        std::size_t messages;
        std::size_t deferred;
        std::size_t made;
        std::size_t own_objects;
        std::size_t consequential;
        std::size_t payments;
        ObjectId next_new_id;
        bool is_undoable;
    };

    /// A plan whose `on_remove` hooks are running.
    struct LeavingPlan {
        const Plan& plan;
        const LeavingPlan* outer;
    };

    /// Has the world's support note what falls, for as long as this lives.
    class SupportWatch {
    public:
        explicit SupportWatch(Execution& execution);
        ~SupportWatch();
        SupportWatch(const SupportWatch&) = delete;
        SupportWatch& operator=(const SupportWatch&) = delete;

    private:
        SupportTable* support_;
        WorkMeter& meter_;
        std::uint64_t earlier_work_ = 0;
    };

    [[nodiscard]] Result<Outcome> finish(Transaction& transaction, bool is_restoring);
    [[nodiscard]] Savepoint savepoint() const;
    void roll_back_to(const Savepoint& savepoint);

    [[nodiscard]] Result<IdRange> run(Transaction& transaction, const Actor& actor, const Command& command,
                                      WorkMeter& meter);
    [[nodiscard]] Result<IdRange> run_batch(Transaction& transaction, const Actor& actor, const CommandBatch& batch);
    [[nodiscard]] Result<IdRange> run_plain(Transaction& transaction, const Actor& actor, const Command& command,
                                            WorkMeter& meter);
    [[nodiscard]] Verdict run_procedure(Transaction& transaction, const Procedure& procedure);
    [[nodiscard]] Verdict run_deferred(Transaction& transaction, std::size_t first);
    [[nodiscard]] Verdict write_with_hooks(Transaction& transaction, const Actor& actor, Plan& plan, WorkMeter& meter);
    [[nodiscard]] Verdict spare_leaving_objects(Plan& plan) const;
    // In collapse.cpp.
    [[nodiscard]] Verdict settle(Transaction& transaction, PlayerId player, std::size_t first_note);
    [[nodiscard]] std::size_t support_note_count() const;
    [[nodiscard]] std::vector<ObjectId> take_fallen(std::size_t& first_note) const;
    [[nodiscard]] Verdict bring_down(Transaction& transaction, PlayerId player, std::span<const ObjectId> ids,
                                     Action action);
    [[nodiscard]] std::vector<ObjectId> edited_since(std::size_t first_edit, Action action) const;

    static void remove_traits_of_removed_areas(Transaction& transaction);
    /// Puts down to `cause` what has been paid since the transaction had `traits` changes and the ledger `payments`.
    void note_payments(ObjectId cause, const Transaction& transaction, std::size_t traits, std::size_t payments);
    [[nodiscard]] std::size_t payment_count() const { return ledger_ != nullptr ? ledger_->size() : 0; }
    void note_edits(const Actor& actor, std::vector<Edit> edits, std::size_t position);
    void count(const Plan& plan);
    void exceed(const char* limit);

    const Rules& rules_;
    World& world_;
    Actor asker_;
    WorkMeter& meter_;
    PaymentLedger* ledger_;

    bool is_rehearsal_ = false;
    CommandBatch* made_ = nullptr;
    /// If not `none`, the id of the next new thing, which a batch or a rehearsal has kept back.
    ObjectId next_new_id_ = ObjectId::none;

    int depth_ = 0;       ///< How many commands the running one is inside.
    int hook_depth_ = 0;  ///< How many of those are waiting for a hook. At zero, a command is the asker's own.
    const LeavingPlan* leaving_ = nullptr;  ///< The innermost.
    std::vector<Procedure> deferred_;
    std::vector<ObjectId> own_objects_;  ///< Edited as the asker, within a batch or by a hook.
    ObjectId first_new_id_ = world_.next_id();
    Outcome outcome_;

    // What has been spent. A refused consequence gives nothing back.
    std::size_t own_count_ = 0;
    std::size_t fallen_count_ =
        0;  ///< Pieces from before the command that it has brought down. Each adds to its limits.
    std::size_t inner_commands_ = 0;
    std::size_t consequence_objects_ = 0;
    std::uint64_t inner_steps_ = 0;
    Verdict exceeded_;
};

}  // namespace trowel
