#include "net/room/recorder.hpp"

#include "history/log_scan.hpp"

#include <utility>

namespace trowel {
namespace {

// Doors and resting parts are recorded so that the past can be shown as it was. Past this allowance they are not, so
// that they never crowd out what was built.
constexpr double motions_per_second = 1;

/// A live room's clock is recorded with each entry, and otherwise only this often.
constexpr std::uint64_t ticks_between_clock_records = std::uint64_t{10} * ticks_per_second;

std::uint32_t hash_of_game(const Game& game) {
    return static_cast<std::uint32_t>(team_id(game.name));
}

bool changes_only_objects(const Changes& changes) {
    return changes.players.empty() && changes.areas.empty() && changes.traits.empty() && changes.blueprints.empty();
}

bool has_only_motion_edits(const Outcome& outcome) {
    const auto is_motion = [](const Edit& edit) { return edit.action == Action::use || edit.action == Action::rest; };
    return changes_only_objects(outcome.changes) && std::ranges::all_of(outcome.edits, is_motion) &&
           outcome.edits.size() >= outcome.changes.parts.size() + outcome.changes.pieces.size();
}

RecordKind kind_of_record(const CommandOrigin& origin, const Outcome& outcome) {
    if (!origin.link && has_only_motion_edits(outcome)) {
        return RecordKind::motion;
    }
    const Changes& changes = outcome.changes;
    const bool builds = !changes.parts.empty() || !changes.pieces.empty() || !changes.areas.empty();
    return origin.op == timer_op && !builds ? RecordKind::timer : RecordKind::command;
}

}  // namespace

Recorder::Recorder(const World& world, const Rules& rules, const RoomOptions& options)
    : world_(world),
      rules_(rules),
      time_(options.time),
      log_(options.store != nullptr ? options.store->history() : nullptr),
      recorded_clock_(world.clock()) {
    if (options.store == nullptr && time_) {
        memory_ = std::make_unique<MemoryLog>(world, time_);
        log_ = memory_.get();
    }
    follow_game();
}

Timestamp Recorder::now() const {
    return std::clamp(time_ ? time_() : log_->now(), Timestamp(), Timestamp(std::chrono::milliseconds(max_clock)));
}

void Recorder::follow_game() {
    if (log_ != nullptr) {
        grid_ = std::make_shared<const Grid>(rules_.game.grid);
        log_->read([&](const LogRows& rows) { last_saved_entry_ = last_entry_ = last_entry_in(rows); });
    }
}

EntryNumber Recorder::record(CommandOrigin origin, const Outcome& outcome, std::size_t index) {
    if (log() == nullptr || (outcome.changes.empty() && !origin.link)) {
        return 0;
    }
    if (rollback_ != nullptr && origin.op != timer_op) {
        rollback_->notice(outcome.changes);
    }
    const RecordKind kind = kind_of_record(origin, outcome);
    const bool has_fallen = origin.op == rest_op && kind != RecordKind::motion;
    PendingRecord pending{.header = header_for(last_entry_ + 1, has_fallen ? fall_op : origin.op, kind),
                          .changes = index,
                          .last = counts_of(outcome.changes),
                          .consequential = outcome.consequential,
                          .payments = origin.ledger.take()};
    if (kind == RecordKind::motion && !allows_motion(outcome.edits.size(), pending.header.time)) {
        return 0;
    }
    // Each piece that wears out has a command of its own.
    if (origin.op == decay_op && !pending_.empty() && pending_.back().header.op == decay_op) {
        pending.header.entry = last_entry_;
    }
    // A number that is simply given to an object, such as a lock's code, is no balance.
    const auto is_of_object = [](const TraitKey& key) { return key.holder.kind == Holder::Kind::object; };
    if ((origin.op == "set_trait" || origin.op == "remove_trait") &&
        std::ranges::all_of(pending.payments.keys, is_of_object)) {
        pending.payments = {};
    }
    pending.header.player = origin.player;
    pending.header.verb = std::move(origin.verb);
    pending.header.step = origin.link;
    pending.note_edits(outcome.edits);
    if (kind != RecordKind::timer) {
        pending.note_trait_holders(world_, outcome.changes.traits);
    }
    last_entry_ = pending_.emplace_back(std::move(pending)).header.entry;
    return last_entry_;
}

EntryNumber Recorder::record(std::vector<PendingRecord> step, PlayerId player, EntryNumber first_entry,
                             std::size_t index) {
    if (step.empty()) {
        return 0;
    }
    const RecordHeader header = header_for(++last_entry_, rollback_op, RecordKind::command);
    for (PendingRecord& pending : step) {
        RecordHeader& own = pending.header;
        std::tie(own.entry, own.time, own.clock, own.player, own.op) =
            std::tie(header.entry, header.time, header.clock, player, header.op);
        (own.reversal ? *own.reversal : own.reversal.emplace()).part_of = first_entry != 0 ? first_entry : last_entry_;
        pending.changes = index;
    }
    // Few come before it, and it may have thousands.
    step.insert(step.begin(), std::make_move_iterator(pending_.begin()), std::make_move_iterator(pending_.end()));
    pending_ = std::move(step);
    return last_entry_;
}

void Recorder::record_dropped_step(PlayerId player, const StepLink& link) {
    RecordHeader& header = pending_.emplace_back().header = header_for(last_entry_, "", RecordKind::internal);
    header.player = player;
    header.step = link;
}

bool Recorder::is_purge_due() const {
    return log_ != nullptr && rollback_ == nullptr &&
           needs_purge(log_->extent(), hash_of_game(rules_.game), rules_.game.history, now());
}

void Recorder::add_to(Commit& commit, std::size_t leading, bool is_live) {
    if (log_ == nullptr) {
        return;
    }
    std::ranges::for_each(pending_, [&](PendingRecord& pending) { pending.changes += leading; });
    for (std::size_t index = log() != nullptr ? leading : 0; index-- > 0;) {
        pending_.insert(pending_.begin(), {.header = header_for(last_saved_entry_, "", RecordKind::internal),
                                           .changes = index,
                                           .last = counts_of(commit.changes[index])});
    }
    recorded_clock_ = pending_.empty() ? recorded_clock_ : pending_.back().header.clock;
    if (log() != nullptr && world_.clock() - recorded_clock_ >= (is_live ? ticks_between_clock_records : 1)) {
        pending_.push_back({.header = header_for(last_entry_, "", RecordKind::internal)});
        recorded_clock_ = world_.clock();
    }
    commit.history = std::make_shared<const HistoryCommit>(HistoryCommit{std::exchange(pending_, {}), now(), grid_,
                                                                         rules_.game.history, hash_of_game(rules_.game),
                                                                         rollback_ == nullptr});
}

void Recorder::save_in_memory(Commit& commit, bool is_live) {
    if (memory_) {
        add_to(commit, 0, is_live);
        memory_->save(commit);
    }
}

void Recorder::finish(bool is_saved) {
    last_saved_entry_ = last_entry_ = is_saved ? last_entry_ : last_saved_entry_;
}

bool Recorder::allows_motion(std::size_t count, Timestamp time) {
    const std::chrono::duration<double> passed = std::max(time - std::exchange(motion_time_, time), {});
    motion_allowance_ = std::min(motion_allowance_ + passed.count() * motions_per_second, most_motions_at_once);
    const bool is_allowed = motion_allowance_ >= static_cast<double>(count);
    motion_allowance_ -= is_allowed ? static_cast<double>(count) : 0;
    return is_allowed;
}

RecordHeader Recorder::header_for(EntryNumber entry, std::string_view op, RecordKind kind) {
    // A clock that is only being corrected must not put entries out of order.
    const Timestamp time = now();
    last_time_ = time < last_time_ && time > last_time_ - std::chrono::minutes(10) ? last_time_ : time;
    return {.entry = entry, .time = last_time_, .clock = world_.clock(), .op = std::string(op), .kind = kind};
}

}  // namespace trowel
