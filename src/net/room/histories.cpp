#include "net/room/histories.hpp"

#include "history/log_scan.hpp"
#include "rules/targets.hpp"

#include <algorithm>
#include <utility>

namespace trowel {

namespace {

/// A step that cannot be read is as one that has been purged.
void read_unless_damaged(HistoryLog& log, const std::function<void(const LogRows&)>& visit) {
    try {
        log.read(visit);
    } catch (const std::runtime_error&) {
        return;
    }
}

std::optional<LogRecord> find_step(const LogRows& rows, EntryNumber entry) {
    std::optional<LogRecord> found;
    LogScan(LogState::read(rows), LogScan::Order::newest_first, covering(entry))
        .for_each_record(rows, [&](BlockReader& block, std::size_t index) {
            const RecordHeader& header = block.header(index);
            if (header.entry == entry && header.step && header.kind != RecordKind::internal) {
                found = std::move(block.record(index));
            }
            return !found;
        });
    return found;
}

std::shared_ptr<const UndoStep> step_from(const World& world, const LogRecord& record, TeamId team) {
    std::vector<Edit> unchanged;
    std::vector<ObjectId> consequential;
    for (const ObjectChange& change : record.objects) {
        if (!change.is_bystander && change.edit.before == change.edit.after) {
            unchanged.push_back(change.edit);
        }
        if (change.is_consequential) {
            consequential.push_back(change.edit.id);
        }
    }
    return std::make_shared<const UndoStep>(world, StepSource{record.changes(), unchanged, record.header.clock,
                                                              std::move(consequential), record.payments, team,
                                                              record.header.entry});
}

}  // namespace

const History& Histories::of(PlayerId player) {
    return resumed(player);
}

const History& Histories::ready_for(PlayerId player, const Command& command) {
    History& history = resumed(player);
    if (is_one_of<Undo, Redo>(command)) {
        load_top(history, is_one_of<Undo>(command) ? history.done_ : history.undone_);
    }
    return history;
}

Result<Outcome> Histories::execute(const Rules& rules, PlayerId player, const Command& command, StepContext& context) {
    std::ignore = ready_for(player, command);
    History& history = resumed(player);
    // Only a held world has saves to fail, and a match is spared the journal.
    if (rules.held && !history.done_.journal) {
        start_journal(player, history);
    }
    bytes_ -= history.bytes();
    Result<Outcome> outcome = history.execute(rules, world_, player, command, context);
    bytes_ += history.bytes();
    return outcome;
}

void Histories::start_journal(PlayerId player, History& history) {
    const auto saved = [](const History::Steps& steps) { return SavedSteps{steps.saved_entry, steps.saved_count}; };
    as_kept_.emplace(player, Kept{{saved(history.done_), saved(history.undone_)}, history.forbidden_, history.bytes_});
    history.done_.journal.emplace();
    history.undone_.journal.emplace();
}

/// A player's latest step says where both of their stacks were.
History& Histories::resumed(PlayerId player) {
    const auto [entry, is_new] = histories_.try_emplace(player);
    History& history = entry->second;
    if (!is_new || log_ == nullptr) {
        return history;
    }
    read_unless_damaged(*log_, [&](const LogRows& rows) {
        const std::optional<RecordHeader> latest = find_latest(
            rows, [&](const Summary& summary) { return summary.has_undo_step_of(player); },
            [&](const RecordHeader& header) { return header.player == player && header.step; });
        if (latest && latest->step) {
            const StepLink& link = *latest->step;
            History::Steps& own = link.is_undone ? history.undone_ : history.done_;
            History::Steps& other = link.is_undone ? history.done_ : history.undone_;
            const SavedSteps top =
                latest->kind == RecordKind::internal ? link.below : SavedSteps{latest->entry, link.below.count + 1};
            std::tie(own.saved_entry, own.saved_count) = std::pair(top.entry, top.count);
            std::tie(other.saved_entry, other.saved_count) = std::pair(link.other.entry, link.other.count);
        }
    });
    return history;
}

void Histories::load_top(History& history, History::Steps& steps) {
    if (!steps.loaded.empty() || steps.saved_count == 0) {
        return;
    }
    std::optional<LogRecord> record;
    read_unless_damaged(*log_, [&](const LogRows& rows) { record = find_step(rows, steps.saved_entry); });
    if (!record || !record->header.step) {
        steps.saved_count = 0;
        return;
    }
    steps.push(step_from(world_, *record, record->header.step->team));
    steps.saved_entry = record->header.step->below.entry;
    --steps.saved_count;
    history.bytes_ += steps.loaded.back()->bytes();
    bytes_ += steps.loaded.back()->bytes();
}

void Histories::keep() {
    for (const auto& [player, kept] : std::exchange(as_kept_, {})) {
        History& history = histories_.at(player);
        history.done_.journal.reset();
        history.undone_.journal.reset();
    }
    while (bytes_ > most_bytes_) {
        History& largest =
            std::ranges::max_element(histories_, {}, [](const auto& entry) { return entry.second.bytes(); })->second;
        bytes_ -= largest.bytes();
        largest.forget_furthest();
        bytes_ += largest.bytes();
    }
}

void Histories::take_back() {
    const auto restore = [](History::Steps& steps, const SavedSteps& saved) {
        steps.take_back_journal();
        steps.journal.reset();
        steps.saved_entry = saved.entry;
        steps.saved_count = saved.count;
    };
    for (const auto& [player, kept] : std::exchange(as_kept_, {})) {
        History& history = histories_.at(player);
        restore(history.done_, kept.saved[0]);
        restore(history.undone_, kept.saved[1]);
        history.forbidden_ = kept.forbidden;
        bytes_ += kept.bytes - std::exchange(history.bytes_, kept.bytes);
    }
}

}  // namespace trowel
