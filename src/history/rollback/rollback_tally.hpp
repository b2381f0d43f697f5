#pragma once

#include "history/rollback/units.hpp"
#include "world/id_set.hpp"

#include <trowel/history/rollback.hpp>

#include <set>

namespace trowel {

/// Counts what a rollback has done to each object in the end, however many of its changes it took back.
class RollbackTally {
public:
    explicit RollbackTally(bool wants_preview) : wants_preview_(wants_preview) {}

    /// `edit` is null if the unit has no object, or only changed its traits.
    void note_restored(const Unit& unit, const Edit* edit);
    void note_repaid(const TraitKey& key) { balances_.insert(key); }
    /// Only the first call for an object counts.
    void note_skipped(const LogRecord& record, const Unit& unit, SkipReason why);
    void forget_skipped(ObjectId id) { skips_.erase({id, 0}); }
    /// Forgets what was skipped for any reason but `changed`, since it is to be tried again.
    void forget_misfits();

    [[nodiscard]] RollbackReport report() const;

private:
    void count(ObjectId id, bool existed, bool exists);

    bool wants_preview_;
    IdSet seen_;
    IdSet absent_at_first_;
    IdSet restored_;
    std::map<ObjectId, Edit> preview_;
    /// By id, and for those with none by entry too.
    std::map<std::pair<ObjectId, EntryNumber>, Skipped> skips_;
    std::set<TraitKey> balances_;
};

}  // namespace trowel
