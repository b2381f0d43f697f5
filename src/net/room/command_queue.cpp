#include "net/room/command_queue.hpp"

#include "rules/claim_loss.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/hook_calls.hpp"
#include "rules/new_groups.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"
#include "world/id_lists.hpp"

#include <utility>

namespace trowel {
namespace {

/// In objects: some tens of milliseconds of judging and saving.
constexpr std::size_t enough_work = 10'000;
/// What any command takes, however few objects come of it.
constexpr std::size_t work_of_command = 4;
constexpr std::size_t bytes_worth_an_object = 256;
constexpr std::uint64_t steps_worth_an_object = 128;

constexpr std::size_t most_waiting_bytes = 8 * wire::longest_command;
/// A request this short is taken however many bytes wait, since a page can have only so many out.
constexpr std::size_t short_request_bytes = 1024;

Refusal too_many_commands() {
    return Refusal(Reason::too_fast, "Too many edits at once. Wait a moment");
}

Refusal too_many_objects() {
    return Refusal(Reason::too_fast, "Too many objects at once. Wait a moment");
}

std::size_t in_objects(const WorkMeter& meter) {
    return static_cast<std::size_t>(meter.spent() / steps_worth_an_object);
}

}  // namespace

Role role_of(PlayerId player, const World& world, const Rules& rules) {
    const auto found = world.players().find(player);
    if (found == world.players().end()) {
        return Role::visitor;
    }
    return rules.held ? found->second.role : Role::member;
}

void CommandQueue::take(const Actor& actor, Command command, Room::Reply reply, std::string_view op) {
    if (!is_in_task_) {
        game_commands_.push_back({actor, std::move(command), std::move(reply), op});
        return;
    }
    is_in_task_ = false;
    run_game_command({actor, std::move(command), {}, op});
    is_in_task_ = true;
    if (reply) {
        reply(Answer(save_.replies.back().answer));
    }
}

void CommandQueue::take(Room::Task task, Room::Reply reply) {
    game_commands_.push_back(
        {.actor = Actor::game(), .command = {}, .reply = std::move(reply), .task = std::move(task)});
}

void CommandQueue::take_step(std::function<WrittenStep(std::size_t)> step, Room::Reply reply) {
    game_commands_.push_back(
        {.actor = Actor::game(), .command = {}, .reply = std::move(reply), .step = std::move(step)});
}

void CommandQueue::take(const std::shared_ptr<RequestLog>& log, const wire::Request& request) {
    QueuedRequest queued_request{request.sequence, request.oldest_unanswered};
    if (!with_.limits.of(log->key.player).commands.try_spend(1, with_.now)) {
        queued_request.refusal = too_many_commands();
    } else if (request.command_bytes.empty()) {
        queued_request.refusal = Refusal(Reason::not_allowed, "That is too much for a visitor to send");
    } else if (request.command_bytes.size() > short_request_bytes && waiting_bytes_ > most_waiting_bytes) {
        queued_request.refusal = Refusal(Reason::too_fast, "The room is busy with large edits. Wait a moment");
    } else {
        queued_request.command_bytes.assign(request.command_bytes.begin(), request.command_bytes.end());
        waiting_bytes_ += queued_request.command_bytes.size();
    }
    if (log->queue.empty()) {
        send_queue_.push_back(log);
    }
    log->last_received = request.sequence;
    log->queue.push_back(std::move(queued_request));
}

void CommandQueue::refuse_all(const Refusal& refusal) {
    for (GameCommand& queued : game_commands_) {
        queued.refusal = refusal;
    }
    for (const auto& log : send_queue_) {
        for (QueuedRequest& queued_request : log->queue) {
            queued_request.refusal = refusal;
        }
    }
}

CommitBatch CommandQueue::carry_out_some() {
    work_ = 0;
    for (DueTimer& timer : std::exchange(timers_, {})) {
        run_game_command({Actor::game(), std::move(timer.procedure), {}, timer.is_decay ? decay_op : timer_op});
    }
    timer_work_ = work_;
    // However long the timers take, the others get a turn.
    for (work_ = 0; work_ < enough_work && !(game_commands_.empty() && send_queue_.empty());) {
        if (!game_commands_.empty()) {
            GameCommand queued = std::move(game_commands_.front());
            game_commands_.pop_front();
            if (queued.task) {
                run_task(std::move(queued));
            } else if (queued.step) {
                run_step(std::move(queued));
            } else {
                run_game_command(std::move(queued));
            }
        }
        if (!send_queue_.empty()) {
            const std::shared_ptr<RequestLog> log = std::move(send_queue_.front());
            send_queue_.pop_front();
            run_request(log);
        }
    }
    return std::exchange(save_, {});
}

void CommandQueue::run_task(GameCommand queued) {
    std::optional<Refusal> refusal = std::move(queued.refusal);
    if (!refusal) {
        is_in_task_ = true;
        refusal = refusing_on_exception([&] {
            if (std::optional<SavedReply> reply = queued.task()) {
                save_.commit.replies.push_back(std::move(*reply));
            }
            return std::optional<Refusal>();
        });
        is_in_task_ = false;
    }
    add(refusal ? Result<Outcome>(*refusal) : Outcome(), {.reply = std::move(queued.reply), .ends_task = true});
}

void CommandQueue::run_step(GameCommand queued) {
    WrittenStep written = queued.refusal ? WrittenStep() : queued.step(save_.commit.changes.size());
    add(queued.refusal ? Result<Outcome>(*queued.refusal) : std::move(written.outcome),
        {.reply = std::move(queued.reply), .ends_task = true, .entry = written.entry});
}

void CommandQueue::run_game_command(GameCommand queued) {
    PendingReply pending{.reply = std::move(queued.reply)};
    work_ += queued.actor.is_game()
                 ? objects_in(queued.command)
                 : with_.histories.ready_for(queued.actor.player(), queued.command).objects_in(queued.command);
    WorkMeter meter;
    Result<Outcome> outcome = queued.refusal ? Result<Outcome>(*queued.refusal)
                                             : carry_out(queued.actor, queued.command, queued.op, meter, pending);
    add(std::move(outcome), std::move(pending));
    work_ += in_objects(meter);
}

Result<Outcome> CommandQueue::carry_out(const Actor& actor, const Command& command, std::string_view op,
                                        WorkMeter& meter, PendingReply& pending) {
    pending.answer.first_group = NewGroups(with_.world.last_group()).take();
    CommandOrigin origin{actor.player()};
    const EntryNumber entry = with_.recorder.next_entry();
    StepContext context{meter, entry, entry != 0 ? &origin.ledger : nullptr};
    Result<Outcome> outcome = actor.is_game() ? execute(with_.rules, with_.world, actor, command, meter, context.ledger)
                                              : with_.histories.execute(with_.rules, actor.player(), command, context);
    if (!outcome && entry != 0 && context.link) {
        with_.recorder.record_dropped_step(actor.player(), *context.link);
    }
    if (outcome && entry != 0) {
        const auto* act = std::get_if<Act>(&command);
        origin.op = op.empty() ? op_of(command) : op;
        origin.verb = act != nullptr ? act->verb : "";
        origin.link = context.link;
        pending.entry = with_.recorder.record(std::move(origin), *outcome, save_.commit.changes.size());
        // The pieces that wear out together share an entry, which only the last of their events ends.
        for (auto last = save_.replies.rbegin(); pending.entry != 0 && last != save_.replies.rend(); ++last) {
            if (last->entry != 0) {
                last->ends_entry = last->ends_entry && last->entry != pending.entry;
                break;
            }
        }
    }
    return outcome;
}

void CommandQueue::run_request(const std::shared_ptr<RequestLog>& log) {
    const QueuedRequest queued_request = std::move(log->queue.front());
    log->queue.pop_front();
    waiting_bytes_ -= queued_request.command_bytes.size();
    if (!log->queue.empty()) {
        send_queue_.push_back(log);
    }

    log->forget_before(queued_request.oldest_unanswered);
    Result<Command> command = command_of(*log, queued_request);
    const bool is_undo = command && is_one_of<Undo>(*command);
    const bool is_reversal = command && is_one_of<Undo, Redo>(*command);
    PendingReply pending{.page = log, .sequence = queued_request.sequence};
    Result<Outcome> outcome =
        command ? carry_out_for(*log, queued_request.sequence, std::move(*command), pending) : command.refusal();
    add(std::move(outcome), std::move(pending));
    Answer& answer = save_.replies.back().answer;
    // Without its lists, which are too long to be worth saving: they only say what to select or to show.
    log->note(queued_request.sequence,
              {.refusal = answer.refusal,
               .created = answer.created,
               .unconfirmed = answer.unconfirmed,
               .first_group = answer.first_group},
              is_undo);
    if (is_reversal) {
        answer.reversed = save_.commit.changes.back().object_ids();
        sort_and_drop_repeats(answer.reversed);
    }
}

Result<Command> CommandQueue::command_of(RequestLog& log, const QueuedRequest& queued_request) {
    if (queued_request.refusal) {
        return *queued_request.refusal;
    }
    // Before it is decoded, which is work too.
    if (!objects_of(log.key.player).has_any(with_.now)) {
        return too_many_objects();
    }
    charge(log.key.player, queued_request.command_bytes.size() / bytes_worth_an_object);
    std::optional<Command> command = wire::decode_command(queued_request.command_bytes);
    if (!command) {
        charge(log.key.player, std::min(queued_request.command_bytes.size(), max_objects_per_command));
        log.has_sent_nonsense = true;
        return Refusal(Reason::invalid, "The room could not read that");
    }
    return std::move(*command);
}

Result<Outcome> CommandQueue::carry_out_for(RequestLog& log, Sequence sequence, Command command,
                                            PendingReply& pending) {
    if (is_one_of<Undo>(command) && log.undoes_refused_edit()) {
        return Outcome();
    }
    // A batch may name what its own earlier commands make.
    const auto* batch = std::get_if<CommandBatch>(&command);
    const IdRange made{with_.world.next_id(),
                       batch != nullptr ? static_cast<std::uint32_t>(things_made_by(*batch)) : 0};
    replace_targets(command, [&](ObjectId id) { return renamed(log.confirmed(id), provisional_ids(sequence), made); });
    // Each verb counts as a command, or a batch would be a way round the limit.
    const auto verbs =
        batch != nullptr ? static_cast<std::size_t>(std::ranges::count_if(batch->commands, is_one_of<Act>)) : 0;
    if (verbs > 1 && !with_.limits.of(log.key.player).commands.try_spend(verbs - 1, with_.now)) {
        return too_many_commands();
    }
    charge(log.key.player, with_.histories.ready_for(log.key.player, command).objects_in(command));
    WorkMeter meter;
    Result<Outcome> outcome = carry_out(Actor::as(log.key.player), command, {}, meter, pending);
    // Even if it was refused, or a player could keep the room busy with small commands in a crowded spot.
    charge(log.key.player, in_objects(meter));
    charge(log.key.player, outcome ? (attachment_bytes_in(outcome->edits) + group_bytes_in(outcome->edits)) /
                                         attachment_bytes_worth_an_object
                                   : 0);
    return outcome;
}

TokenBucket& CommandQueue::objects_of(PlayerId player) {
    return with_.limits.objects_of(player, role_of(player, with_.world, with_.rules));
}

void CommandQueue::charge(PlayerId player, std::size_t objects) {
    objects_of(player).spend(objects);
    work_ += objects;
}

/// Refusals wait for the save too: they were judged by a world that may yet be taken back.
void CommandQueue::add(Result<Outcome> outcome, PendingReply pending) {
    if (!outcome || pending.answer.first_group > with_.world.last_group()) {
        pending.answer.first_group = GroupId::none;
    }
    if (outcome) {
        pending.answer.created = outcome->created;
        pending.answer.unconfirmed = outcome->unconfirmed;
        pending.answer.refusal = outcome->unconfirmed ? std::optional(awaiting_confirmation()) : std::nullopt;
        pending.answer.collapsed = std::move(outcome->collapsed);
        pending.answer.destroyed = std::move(outcome->destroyed);
        pending.messages = std::move(outcome->messages);
        pending.edits = with_.options.on_event ? std::move(outcome->edits) : std::vector<Edit>();
    } else {
        pending.answer.refusal = outcome.refusal();
    }
    save_.commit.changes.push_back(outcome ? std::move(outcome->changes) : Changes());
    save_.replies.push_back(std::move(pending));
    work_ += work_of_command;
}

}  // namespace trowel
