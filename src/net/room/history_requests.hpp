#pragma once

#include "net/room/command_queue.hpp"

namespace trowel {

/// Answers a room's queries of its history, and runs its rollbacks one at a time.
class HistoryRequests {
public:
    struct Dependencies {
        World& world;
        const Rules& rules;
        const RoomOptions& options;
        Recorder& recorder;
        CommandQueue& commands;
        std::function<void()> wake;  ///< Has the room carry out what has been queued.
    };

    using PageReply = std::function<void(Result<HistoryPage>)>;
    using ReportReply = std::function<void(Result<RollbackReport>)>;

    explicit HistoryRequests(Dependencies dependencies) : with_(std::move(dependencies)) {}

    void read(const Actor& actor, HistoryQuery query, PageReply reply);
    void roll_back(const Actor& actor, RollbackRequest request, ReportReply reply);
    /// Ends a rollback after its present step, and starts no other.
    void stop() { is_stopping_ = true; }
    [[nodiscard]] bool is_idle() const { return rollbacks_.empty() && background_count_ == 0; }

private:
    struct Job {
        Actor actor;
        RollbackRequest request;
        ReportReply reply;
        std::shared_ptr<RollbackReader> reader{};
        std::unique_ptr<RollbackRun> run{};
        EntryNumber first_entry = 0;
        bool is_reading = false;
        bool is_stepping = false;
        std::optional<Refusal> failure{};
    };

    [[nodiscard]] std::optional<Refusal> check_may_ask(const Actor& actor, Role least) const;
    [[nodiscard]] Timestamp horizon() const;
    [[nodiscard]] bool has_background() const;
    /// Calls `then` once all that has been submitted is saved, with the refusal if it could not be.
    void after_queued_commands(std::function<void(const std::optional<Refusal>&)> then);
    /// What `work` throws becomes a refusal.
    template <class Value>
    void read_log(std::function<Result<Value>(HistoryLog&)> work, std::function<void(Result<Value>)> done);

    void preview(const RollbackRequest& request, const ReportReply& reply);
    void start_rollback();
    void advance_rollback();
    void read_batch(Job& job);
    void queue_step(Job& job);
    void finish_rollback();

    Dependencies with_;
    std::deque<Job> rollbacks_;  ///< The first is running.
    std::size_t background_count_ = 0;
    bool is_stopping_ = false;
    /// Tells work that ends on another thread whether the room is still there.
    std::shared_ptr<bool> lifetime_ = std::make_shared<bool>();
};

}  // namespace trowel
