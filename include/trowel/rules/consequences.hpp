#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/world/transaction.hpp>

namespace trowel {

class Execution;

/// How deeply consequences may nest: an edit by a hook that a consequence set off is one deeper.
inline constexpr int max_consequence_depth = 32;
/// The most edits that hooks may ask for in one command, besides four for each of the command's own objects.
/// Writes of traits are limited only by their work.
inline constexpr std::size_t max_consequences = 25'000;

/// Lets a hook or a `Procedure` make further edits. Each is judged and written at once, in the transaction of the
/// command that set it off. It raises events, reaches clients, and is taken back or undone with that command.
/// It is valid only during the call that it is given to.
///
/// A command whose consequences pass their limits is refused whole, whatever its hooks answer.
class Consequences {
public:
    [[nodiscard]] const World& world() const { return transaction_.world(); }
    [[nodiscard]] const Rules& rules() const;
    [[nodiscard]] Transaction& transaction() const { return transaction_; }

    /// Carries out a command, with its hooks. If it is refused it leaves nothing behind, and the caller decides whether
    /// to refuse too. An object that `on_remove` has been called for still stands, and cannot be edited.
    [[nodiscard]] Answer submit(const Actor& actor, const Command& command);

    /// What `submit` would refuse the command with. The paying hooks do not run, and nothing changes.
    [[nodiscard]] std::optional<Refusal> check(const Actor& actor, const Command& command);

    /// Runs a procedure once the edit that set this off is complete, and what it removes has gone.
    void defer(Procedure procedure);

    /// Counts a hook's own work against the command and its player's rate limit. A step is about 15 nanoseconds.
    void charge(std::uint64_t steps);

private:
    friend class Execution;

    Consequences(Execution& execution, Transaction& transaction) : execution_(execution), transaction_(transaction) {}

    Execution& execution_;
    Transaction& transaction_;
};

}  // namespace trowel
