#pragma once

#include "rules/payments.hpp"
#include "wire/wire.hpp"

#include <trowel/rules/judge.hpp>

namespace trowel {

class WorkMeter;

/// A stack of steps that are in a world's history, each of which names the one below it.
struct SavedSteps {
    std::uint64_t entry = 0;  ///< The top one's.
    std::uint32_t count = 0;

    bool operator==(const SavedSteps&) const = default;
};

/// How an entry of a world's history left its player's undo history, of which it is the latest step. So the entries
/// are all that has to be saved of that. After a step has been dropped, `below` is the whole of its stack.
struct StepLink {
    bool is_undone = false;  ///< Whether it is a step to redo, and not one to undo.
    SavedSteps below{};
    SavedSteps other{};  ///< The steps that go the other way.
    TeamId team = TeamId::none;

    bool operator==(const StepLink&) const = default;
};

/// What running a player's command takes and gives, besides what `History::execute` does in public.
struct StepContext {
    WorkMeter& meter;
    std::uint64_t entry = 0;          ///< The number that the command will have in the world's history, if it has one.
    PaymentLedger* ledger = nullptr;  ///< For that history.
    std::optional<StepLink> link{};   ///< Set if the command becomes a step, or is refused and drops one.
};

/// What a step is made from.
struct StepSource {
    const Changes& changes;
    std::span<const Edit> edits;
    std::uint64_t clock;
    std::vector<ObjectId> consequential;
    Payments payments;
    TeamId team;
    std::uint64_t entry;
};

/// What a command changed, packed as for the network: a dragged castle is some 60 bytes a part instead of 300.
class UndoStep {
public:
    UndoStep(const World& world, StepSource source);

    /// Whether taking it back would change nothing.
    [[nodiscard]] bool empty() const { return is_empty_; }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] const std::vector<ObjectId>& consequential() const { return consequential_; }
    [[nodiscard]] std::size_t objects() const { return objects_; }
    [[nodiscard]] std::uint64_t entry() const { return entry_; }
    [[nodiscard]] TeamId team() const { return team_; }

    /// The changes that would take it back. Nothing if the world has moved on, or a hook wrote what no world can hold.
    [[nodiscard]] std::optional<Changes> opposite(const World& world, TeamId team) const;
    /// Notes what taking it back pays for each of its objects.
    void note_repayments(PaymentLedger& ledger) const;

private:
    wire::Bytes objects_changed_;
    /// Of the other kinds of record.
    wire::Bytes found_;
    wire::Bytes left_;
    bool is_empty_ = false;
    std::size_t objects_ = 0;
    std::vector<ObjectId> consequential_;
    Payments payments_;
    TeamId team_;
    std::uint64_t entry_;
};

}  // namespace trowel
