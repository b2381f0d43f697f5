#pragma once

#include "history/pending_record.hpp"

#include <trowel/world/transaction.hpp>

namespace trowel {

/// Brings decay into line with what a step of a rollback has written, and answers the record of that if it wrote any.
/// A piece comes back with the wear that it would have had if it had stayed, unless that would be the end of it.
[[nodiscard]] std::optional<PendingRecord> follow_wear(Transaction& transaction);

}  // namespace trowel
