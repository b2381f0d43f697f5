#include "net/room/clerk.hpp"

#include "rules/claim_loss.hpp"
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

void Clerk::take(const Actor& actor, Command command, Room::Reply reply) {
    orders_.push_back({actor, std::move(command), std::move(reply)});
}

void Clerk::take(const std::shared_ptr<PageLog>& page, const wire::Request& request) {
    Errand errand{request.sequence, request.oldest_unanswered};
    if (!desk_.budgets.of(page->key.player).commands.try_spend(1, desk_.now)) {
        errand.refusal = Refusal(Reason::too_fast, "Too many edits at once. Wait a moment");
    } else if (request.task.empty()) {
        errand.refusal = Refusal(Reason::not_allowed, "That is too much for a visitor to send");
    } else if (request.task.size() > short_request_bytes && waiting_bytes_ > most_waiting_bytes) {
        errand.refusal = Refusal(Reason::too_fast, "The room is busy with large edits. Wait a moment");
    } else {
        errand.task.assign(request.task.begin(), request.task.end());
        waiting_bytes_ += errand.task.size();
    }
    if (page->errands.empty()) {
        turns_.push_back(page);
    }
    page->last_received = request.sequence;
    page->errands.push_back(std::move(errand));
}

void Clerk::refuse_all(const Refusal& refusal) {
    for (Order& order : orders_) {
        order.refusal = refusal;
    }
    for (const auto& page : turns_) {
        for (Errand& errand : page->errands) {
            errand.refusal = refusal;
        }
    }
}

SharedSave Clerk::carry_out_some() {
    for (work_ = 0; work_ < enough_work && !(orders_.empty() && turns_.empty());) {
        if (!orders_.empty()) {
            carry_out_order();
        }
        if (!turns_.empty()) {
            const std::shared_ptr<PageLog> page = std::move(turns_.front());
            turns_.pop_front();
            run_errand(page);
        }
    }
    return std::exchange(save_, {});
}

void Clerk::carry_out_order() {
    Order order = std::move(orders_.front());
    orders_.pop_front();
    const PlayerId player = order.actor.player();
    Owed owed{.player = player, .reply = std::move(order.reply)};
    work_ += desk_.histories.of(player).objects_in(order.command);
    WorkMeter meter;
    if (order.refusal) {
        add(*order.refusal, std::move(owed));
    } else if (order.actor.is_game()) {
        add(execute(desk_.rules, desk_.world, order.actor, order.command, meter), std::move(owed));
    } else {
        add(desk_.histories.execute(desk_.rules, desk_.world, player, order.command, meter), std::move(owed));
    }
    work_ += in_objects(meter);
}

void Clerk::run_errand(const std::shared_ptr<PageLog>& page) {
    const Errand errand = std::move(page->errands.front());
    page->errands.pop_front();
    waiting_bytes_ -= errand.task.size();
    if (!page->errands.empty()) {
        turns_.push_back(page);
    }

    page->forget_before(errand.oldest_unanswered);
    Result<Command> command = command_of(*page, errand);
    const bool is_undo = command && is_one_of<Undo>(*command);
    const bool is_reversal = command && is_one_of<Undo, Redo>(*command);
    add(command ? carry_out_for(*page, std::move(*command)) : command.refusal(),
        {.player = page->key.player, .page = page, .sequence = errand.sequence});
    Answer& answer = save_.owed.back().answer;
    page->note(errand.sequence, answer, is_undo);
    // After the note, since a list this long is not worth saving: it only selects what has changed.
    if (is_reversal) {
        answer.reversed = save_.commit.changes.back().object_ids();
        sort_and_drop_repeats(answer.reversed);
    }
}

Result<Command> Clerk::command_of(PageLog& page, const Errand& errand) {
    if (errand.refusal) {
        return *errand.refusal;
    }
    // Before it is decoded, which is work too.
    if (!objects_of(page.key.player).has_any(desk_.now)) {
        return too_many_objects();
    }
    charge(page.key.player, errand.task.size() / bytes_worth_an_object);
    std::optional<Command> command = wire::decode_task(errand.task);
    if (!command) {
        charge(page.key.player, std::min(errand.task.size(), max_objects_per_command));
        page.has_sent_nonsense = true;
        return Refusal(Reason::invalid, "The room could not read that");
    }
    return std::move(*command);
}

Result<Outcome> Clerk::carry_out_for(PageLog& page, Command command) {
    if (is_one_of<Undo>(command) && page.undoes_refused_edit()) {
        return Outcome();
    }
    replace_targets(command, [&](ObjectId id) { return page.confirmed(id); });
    charge(page.key.player, desk_.histories.of(page.key.player).objects_in(command));
    WorkMeter meter;
    Result<Outcome> outcome = desk_.histories.execute(desk_.rules, desk_.world, page.key.player, command, meter);
    // Even if it was refused, or a player could keep the room busy with small commands in a crowded spot.
    charge(page.key.player, in_objects(meter));
    return outcome;
}

Budget& Clerk::objects_of(PlayerId player) {
    return desk_.budgets.objects_of(player, role_of(player, desk_.world, desk_.rules));
}

void Clerk::charge(PlayerId player, std::size_t objects) {
    objects_of(player).spend(objects);
    work_ += objects;
}

/// Refusals wait for the save too: they were judged by a world that may yet be taken back.
void Clerk::add(Result<Outcome> outcome, Owed owed) {
    if (outcome) {
        owed.answer.created = outcome->created;
        owed.answer.unconfirmed = outcome->unconfirmed;
        owed.answer.refusal = outcome->unconfirmed ? std::optional(awaiting_confirmation()) : std::nullopt;
        owed.edits = desk_.options.on_event ? std::move(outcome->edits) : std::vector<Edit>();
    } else {
        owed.answer.refusal = outcome.refusal();
    }
    save_.commit.changes.push_back(outcome ? std::move(outcome->changes) : Changes());
    save_.owed.push_back(std::move(owed));
    work_ += work_of_command;
}

}  // namespace trowel
