#pragma once

#include "net/room/budget.hpp"
#include "net/room/histories.hpp"
#include "net/room/shared_save.hpp"

namespace trowel {

/// As far as limits go. A match has no roles, so all who have joined one are members.
[[nodiscard]] Role role_of(PlayerId player, const World& world, const Rules& rules);

/// Keeps the commands that are waiting, and carries them out in turn: the game's, and then one of each page's, so that
/// no page holds the others up by sending many.
class Clerk {
public:
    struct Desk {
        World& world;
        const Rules& rules;
        const RoomOptions& options;
        Histories& histories;
        Budgets& budgets;
        const double& now;
    };

    explicit Clerk(Desk desk) : desk_(desk) {}

    void take(const Actor& actor, Command command, Room::Reply reply);
    /// The request is later than any that the page has made.
    void take(const std::shared_ptr<PageLog>& page, const wire::Request& request);
    /// All that is waiting will be answered so, in its turn.
    void refuse_all(const Refusal& refusal);

    /// Writes the world. It leaves commands waiting once it has done enough that their answers are due.
    [[nodiscard]] SharedSave carry_out_some();
    [[nodiscard]] bool has_orders() const { return !orders_.empty(); }
    [[nodiscard]] bool is_idle() const { return orders_.empty() && turns_.empty(); }

private:
    struct Order {
        Actor actor;
        Command command;
        Room::Reply reply;
        std::optional<Refusal> refusal{};
    };

    void carry_out_order();
    void run_errand(const std::shared_ptr<PageLog>& page);
    [[nodiscard]] Result<Command> command_of(PageLog& page, const Errand& errand);
    [[nodiscard]] Result<Outcome> carry_out_for(PageLog& page, Command command);
    [[nodiscard]] Budget& objects_of(PlayerId player);
    void charge(PlayerId player, std::size_t objects);
    void add(Result<Outcome> outcome, Owed owed);

    Desk desk_;
    std::deque<Order> orders_;
    std::deque<std::shared_ptr<PageLog>> turns_;  ///< The pages that have errands.
    std::size_t waiting_bytes_ = 0;
    SharedSave save_;
    std::size_t work_ = 0;  ///< That has gone into it, in objects.
};

}  // namespace trowel
