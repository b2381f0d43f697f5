#include "history/rollback/rollback_tally.hpp"

#include "rules/reversal.hpp"

namespace trowel {

std::string_view name_of(SkipReason reason) {
    constexpr auto names =
        std::to_array<std::string_view>({"changed", "occupied", "unsupported", "holds-up", "world-full"});
    return names.at(static_cast<std::size_t>(reason));
}

void RollbackTally::note_restored(const Unit& unit, const Edit* edit) {
    if (edit != nullptr) {
        count(unit.id, edit->before.has_value(), edit->after.has_value());
    } else if (unit.id != ObjectId::none) {
        const AreaChange* area = unit.areas.empty() ? nullptr : unit.areas.front();
        count(unit.id, area == nullptr || area->after, area == nullptr || area->before);
    }
    if (wants_preview_ && edit != nullptr && (preview_.size() < max_previewed_edits || preview_.contains(unit.id))) {
        const auto entry = preview_.try_emplace(unit.id, *edit).first;
        entry->second.after = edit->after;
        if (entry->second.before == edit->after) {
            preview_.erase(entry);
        }
    }
}

void RollbackTally::count(ObjectId id, bool existed, bool exists) {
    if (seen_.insert(id) && !existed) {
        absent_at_first_.insert(id);
    }
    if (exists || !absent_at_first_.contains(id)) {
        restored_.insert(id);
    } else {
        restored_.erase(id);
    }
}

void RollbackTally::note_skipped(const LogRecord& record, const Unit& unit, SkipReason why) {
    // A command that only moved balances is best known by the object that held one.
    const bool is_of_holder =
        unit.id == ObjectId::none && record.header.ids.size() == 1 && !record.payments.list.empty();
    const ObjectId id = is_of_holder ? record.header.ids.front() : unit.id;
    if (skips_.size() < max_skipped_listed) {
        skips_.try_emplace({id, id == ObjectId::none ? record.header.entry : 0}, Skipped{id, why, record.header.entry});
    }
}

void RollbackTally::forget_misfits() {
    std::erase_if(skips_, [](const auto& entry) { return entry.second.why != SkipReason::changed; });
}

RollbackReport RollbackTally::report() const {
    RollbackReport report{.restored = restored_.size(), .balances = balances_.size()};
    for (const auto& [key, skipped] : skips_) {
        report.skipped.push_back(skipped);
    }
    for (const auto& [id, edit] : preview_) {
        report.preview.push_back({action_of(edit.before, edit.after), id, edit.before, edit.after});
    }
    return report;
}

}  // namespace trowel
