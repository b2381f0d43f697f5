#pragma once

#include "net/room/commit_batch.hpp"
#include "net/room/game_clock.hpp"
#include "net/room/histories.hpp"
#include "net/room/rate_limits.hpp"
#include "net/room/recorder.hpp"

namespace trowel {

/// As far as limits go. A match has no roles, so all who have joined one are members.
[[nodiscard]] Role role_of(PlayerId player, const World& world, const Rules& rules);

/// What one step of a rollback has written and recorded.
struct WrittenStep {
    Outcome outcome{};
    EntryNumber entry = 0;
};

/// Keeps the commands that are waiting, and carries them out in turn: the game's, and then one of each page's, so that
/// no page holds the others up by sending many.
class CommandQueue {
public:
    struct Dependencies {
        World& world;
        const Rules& rules;
        const RoomOptions& options;
        Histories& histories;
        Recorder& recorder;
        RateLimits& limits;
        const double& now;
    };

    explicit CommandQueue(Dependencies dependencies) : with_(dependencies) {}

    /// Within a task, the command is carried out and answered at once. Without an `op`, the history uses the command's
    /// own.
    void take(const Actor& actor, Command command, Room::Reply reply, std::string_view op = {});
    void take(Room::Task task, Room::Reply reply);
    /// `step` is told its place among the commit's changes.
    void take_step(std::function<WrittenStep(std::size_t)> step, Room::Reply reply);
    /// A timer is run in the very next save, so the clock is never saved past a timer whose edits are not.
    void take_timer(DueTimer timer) { timers_.push_back(std::move(timer)); }
    /// What the timers of the latest `carry_out_some` did, in objects.
    [[nodiscard]] std::size_t timer_work() const { return timer_work_; }
    /// The request is later than any that the page has made.
    void take(const std::shared_ptr<RequestLog>& log, const wire::Request& request);
    /// All that is waiting will be answered so, in its turn.
    void refuse_all(const Refusal& refusal);

    /// Writes the world. It leaves commands waiting once it has done enough that their answers are due.
    [[nodiscard]] CommitBatch carry_out_some();
    [[nodiscard]] bool has_game_commands() const { return !game_commands_.empty() || !timers_.empty(); }
    [[nodiscard]] bool is_idle() const { return !has_game_commands() && send_queue_.empty(); }

private:
    struct GameCommand {
        Actor actor;
        Command command;
        Room::Reply reply;
        std::string_view op{};
        std::optional<Refusal> refusal{};
        Room::Task task{};                               ///< If set, it is run in place of the command.
        std::function<WrittenStep(std::size_t)> step{};  ///< Likewise.
    };

    void run_game_command(GameCommand queued);
    void run_task(GameCommand queued);
    void run_step(GameCommand queued);
    void run_request(const std::shared_ptr<RequestLog>& log);
    [[nodiscard]] Result<Command> command_of(RequestLog& log, const QueuedRequest& queued_request);
    [[nodiscard]] Result<Outcome> carry_out_for(RequestLog& log, Sequence sequence, Command command,
                                                PendingReply& pending);
    /// Carries out a command, and records it in the history.
    [[nodiscard]] Result<Outcome> carry_out(const Actor& actor, const Command& command, std::string_view op,
                                            WorkMeter& meter, PendingReply& pending);
    [[nodiscard]] TokenBucket& objects_of(PlayerId player);
    void charge(PlayerId player, std::size_t objects);
    void add(Result<Outcome> outcome, PendingReply pending);

    Dependencies with_;
    std::deque<GameCommand> game_commands_;
    std::vector<DueTimer> timers_;
    std::size_t timer_work_ = 0;
    bool is_in_task_ = false;                             ///< Whether a task is running, and none of its commands is.
    std::deque<std::shared_ptr<RequestLog>> send_queue_;  ///< The pages that have requests.
    std::size_t waiting_bytes_ = 0;
    CommitBatch save_;
    std::size_t work_ = 0;  ///< That has gone into it, in objects.
};

}  // namespace trowel
