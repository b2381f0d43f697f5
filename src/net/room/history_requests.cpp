#include "net/room/history_requests.hpp"

#include "base/existing.hpp"
#include "history/search.hpp"
#include "world/decay.hpp"

namespace trowel {
namespace {

template <class Value>
Result<Value> refusing_on_failure(const std::function<Result<Value>(HistoryLog&)>& work, HistoryLog& log) {
    try {
        return work(log);
    } catch (const std::exception& failure) {
        return Refusal(Reason::not_saved, failure.what());
    }
}

/// Runs all of a rollback at once. If there is an `outer` transaction, that can take it back.
Result<RollbackReport> try_rollback(const Game& game, World& world, const LogRows& rows, RollbackReader& reader,
                                    Transaction* outer) {
    RollbackRun run(PlayerId::none, true);
    while (!run.is_done()) {
        while (run.wants_more()) {
            Result<RollbackBatch> batch = reader.next(rows);
            if (!batch) {
                return batch.refusal();
            }
            run.add(std::move(*batch));
        }
        Transaction step(world);
        std::ignore = run.step(game, step);
        if (outer != nullptr) {
            WorldInternals::merge(*outer, step);
        } else {
            std::ignore = step.commit();
        }
    }
    return run.report();
}

}  // namespace

void HistoryRequests::read(const Actor& actor, HistoryQuery query, PageReply reply) {
    after_queued_commands([this, actor, query = std::move(query), reply = std::move(reply)](const auto& failure) {
        for (const auto& refusal : {check_may_ask(actor, Role::member), check_query(query), failure}) {
            if (refusal) {
                reply(*refusal);
                return;
            }
        }
        const auto declared = with_.rules.game.traits.find(health_trait);
        const bool hides_health = declared != with_.rules.game.traits.end() &&
                                  declared->second.seen_by.value_or(SeenBy::everyone) != SeenBy::everyone;
        const auto viewer = check_may_ask(actor, Role::owner)
                                ? std::optional(LimitedViewer{actor.player(), !hides_health})
                                : std::nullopt;
        HistoryQuery kept = query;
        // A reader who follows the history is better served by an old entry than by a gap.
        kept.filter.since =
            query.after ? query.filter.since : std::max(query.filter.since.value_or(horizon()), horizon());
        const auto search = [kept, viewer, grid = with_.recorder.grid()](HistoryLog& log) {
            HistoryPage page;
            log.read([&](const LogRows& rows) { page = search_history(rows, kept, grid, viewer); });
            return page;
        };
        read_log<HistoryPage>(search, reply);
    });
}

void HistoryRequests::roll_back(const Actor& actor, RollbackRequest request, ReportReply reply) {
    after_queued_commands([this, actor, request = std::move(request), reply = std::move(reply)](const auto& failure) {
        for (const auto& refusal : {check_may_ask(actor, Role::owner), check_rollback(request), failure}) {
            if (refusal) {
                reply(*refusal);
                return;
            }
        }
        if (request.dry) {
            preview(request, reply);
            return;
        }
        rollbacks_.push_back({actor, request, reply});
        if (rollbacks_.size() == 1) {
            start_rollback();
        }
    });
}

std::optional<Refusal> HistoryRequests::check_may_ask(const Actor& actor, Role least) const {
    if (with_.recorder.log() == nullptr) {
        return Refusal(Reason::not_allowed, "This world keeps no history");
    }
    if (actor.is_game()) {
        return std::nullopt;
    }
    const auto player = with_.world.players().find(actor.player());
    const bool is_in = player != with_.world.players().end() && !player->second.is_removed;
    if (is_in && std::max(player->second.role, role_of(actor.player(), with_.world, with_.rules)) >= least) {
        return std::nullopt;
    }
    return Refusal(Reason::not_allowed,
                   least == Role::owner ? "Only the world's owners roll back" : "Only members see the history");
}

Timestamp HistoryRequests::horizon() const {
    return horizon_of(with_.rules.game.history, with_.recorder.now());
}

bool HistoryRequests::has_background() const {
    return with_.options.run_in_background && with_.options.store != nullptr;
}

void HistoryRequests::after_queued_commands(std::function<void(const std::optional<Refusal>&)> then) {
    with_.commands.take([] { return std::optional<SavedReply>(); },
                        [then = std::move(then)](const Answer& answer) { then(answer.refusal); });
}

template <class Value>
void HistoryRequests::read_log(std::function<Result<Value>(HistoryLog&)> work,
                               std::function<void(Result<Value>)> done) {
    HistoryLog* log = with_.recorder.log();
    if (!has_background()) {
        done(refusing_on_failure(work, *log));
        return;
    }
    const auto result = std::make_shared<std::optional<Result<Value>>>();
    ++background_count_;
    with_.options.run_in_background(
        [result, log, work = std::move(work)] { *result = refusing_on_failure(work, *log); },
        [this, result, room = std::weak_ptr(lifetime_), done = std::move(done)] {
            if (!room.expired()) {
                --background_count_;
                done(existing(std::move(*result)));
                with_.wake();
            }
        });
}

/// A dry run is the rollback itself: on a copy of the world where another thread can have one, and otherwise in a
/// transaction that is taken back. A game's own scenery cannot be copied.
void HistoryRequests::preview(const RollbackRequest& request, const ReportReply& reply) {
    const auto reader = std::make_shared<RollbackReader>(request, with_.recorder.grid(), horizon());
    if (has_background() && WorldInternals::added_scenery(with_.world).empty()) {
        const auto try_on_copy = [reader, game = with_.rules.game](HistoryLog& log) {
            Result<RollbackReport> report = RollbackReport();
            log.read_with_world([&](const LogRows& rows, World copy) {
                copy.set_up(game.setting());
                report = try_rollback(game, copy, rows, *reader, nullptr);
            });
            return report;
        };
        read_log<RollbackReport>(try_on_copy, reply);
        return;
    }
    const auto try_in_place = [&](HistoryLog& log) {
        Result<RollbackReport> report = RollbackReport();
        Transaction taken_back(with_.world);
        log.read([&](const LogRows& rows) {
            report = try_rollback(with_.rules.game, with_.world, rows, *reader, &taken_back);
        });
        return report;
    };
    // Writing a loose part forgets where it had got to.
    MotionState motion_state = with_.world.motion_state();
    Result<RollbackReport> report = refusing_on_failure<RollbackReport>(try_in_place, *with_.recorder.log());
    with_.world.set_motion_state(std::move(motion_state));
    reply(std::move(report));
}

void HistoryRequests::start_rollback() {
    Job& job = rollbacks_.front();
    job.reader = std::make_shared<RollbackReader>(job.request, with_.recorder.grid(), horizon());
    job.run = std::make_unique<RollbackRun>(job.actor.player(), false);
    with_.recorder.watch(job.run.get());
    advance_rollback();
}

/// The next batch is read while the last is being written.
void HistoryRequests::advance_rollback() {
    Job& job = rollbacks_.front();
    const RollbackRun& run = *job.run;
    if (!job.failure && !run.is_done()) {
        job.failure = is_stopping_ ? Refusal(Reason::not_saved, "The room is stopping. Ask again to finish it")
                                   : check_may_ask(job.actor, Role::owner);
    }
    if (job.failure || run.is_done()) {
        if (!job.is_reading && !job.is_stepping) {
            finish_rollback();
        }
        return;
    }
    if (!job.is_stepping && run.can_step()) {
        queue_step(job);
    }
    if (!job.is_reading && run.wants_more()) {
        read_batch(job);
    }
}

void HistoryRequests::read_batch(Job& job) {
    job.is_reading = true;
    const auto read_next = [reader = job.reader](HistoryLog& log) {
        Result<RollbackBatch> batch = RollbackBatch();
        log.read([&](const LogRows& rows) { batch = reader->next(rows); });
        return batch;
    };
    read_log<RollbackBatch>(read_next, [this, &job](Result<RollbackBatch> batch) {
        job.is_reading = false;
        if (batch) {
            job.run->add(std::move(*batch));
        } else {
            job.failure = batch.refusal();
        }
        advance_rollback();
    });
}

void HistoryRequests::queue_step(Job& job) {
    job.is_stepping = true;
    const auto write_step = [this, &job](std::size_t index) {
        WrittenStep written;
        if (with_.recorder.log() != nullptr) {
            Transaction transaction(with_.world);
            RollbackStep step = job.run->step(with_.rules.game, transaction);
            written = {{.changes = transaction.commit(), .edits = std::move(step.edits)},
                       with_.recorder.record(std::move(step.records), job.actor.player(), job.first_entry, index)};
        }
        job.first_entry = job.first_entry != 0 ? job.first_entry : written.entry;
        return written;
    };
    with_.commands.take_step(write_step, [this, &job](const Answer& answer) {
        job.is_stepping = false;
        job.failure = job.failure ? job.failure : answer.refusal;
        advance_rollback();
    });
}

void HistoryRequests::finish_rollback() {
    with_.recorder.watch(nullptr);
    const Job job = std::move(rollbacks_.front());
    rollbacks_.pop_front();
    if (!rollbacks_.empty()) {
        // Its answer is not for this call to give, since it would come before this one's.
        after_queued_commands([this](const auto& /*failure*/) { start_rollback(); });
    }
    RollbackReport report = job.run->report();
    report.entry = job.first_entry;
    job.reply(job.failure ? Result<RollbackReport>(*job.failure) : std::move(report));
}

}  // namespace trowel
