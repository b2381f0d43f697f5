#pragma once

#include "history/log_record.hpp"

#include <algorithm>
#include <memory>

namespace trowel {

/// The least of a record that a rollback takes back: one object or area, with its traits, its claim and what was paid
/// for it. The unit with no id is the remainder, which has what belongs to no object, such as a blueprint or a player's
/// team.
struct Unit {
    ObjectId id = ObjectId::none;
    const ObjectChange* object = nullptr;
    std::vector<const AreaChange*> areas{};
    std::span<const Payment> payments{};
};

/// Those of a record's units that a rollback has yet to take back.
struct RollbackWork {
    std::shared_ptr<const LogRecord> record;
    std::vector<Unit> units;  ///< In ascending order of id. For a record that has only one, it may be left empty.
};

[[nodiscard]] std::vector<Unit> units_of(const LogRecord& record);

/// What was paid for the command as a whole. A record that has any is taken back whole or not at all, since no share of
/// that would be exact.
[[nodiscard]] std::span<const Payment> shared_payments_of(const LogRecord& record);

/// Whether a rollback moves the trait back by its payments. It puts any other back as it was.
[[nodiscard]] bool is_paid(const LogRecord& record, const TraitKey& key);

/// Whether the change belongs to the unit with no id.
[[nodiscard]] bool is_of_no_object(const LogRecord& record, const TraitChange& change);

/// Names each record that the unit with no id changes, so that the units of different records can be seen to share one.
[[nodiscard]] std::vector<std::string> subjects_of_no_object(const LogRecord& record);

/// Whether it is a rollback's record of payments alone, whose one unit stands for those that its `Reversal` names.
[[nodiscard]] inline bool stands_for_others(const LogRecord& record) {
    const std::optional<Reversal>& reversal = record.header.reversal;
    return reversal && !reversal->units.empty() && std::ranges::all_of(record.objects, &ObjectChange::is_bystander) &&
           record.others.areas.empty() && !shared_payments_of(record).empty();
}

}  // namespace trowel
