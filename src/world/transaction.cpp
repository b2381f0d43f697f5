#include "geometry/preconditions.hpp"
#include "world/soundness.hpp"
#include "world/trait_writes.hpp"

#include <trowel/world/transaction.hpp>

#include <utility>

namespace trowel {

Transaction::~Transaction() {
    if (!changes_.empty()) {
        write_unchecked(changes_.backward());
        // Nobody has heard of the ids that it took.
        world_.next_id_ = first_id_;
    }
}

void Transaction::write(const Writes& writes) {
    require_sound(find_flaw(writes));
    require_sound(is_lent_ ? find_unsavable(world_, writes) : std::nullopt);
    // Conflicts show only in the result, since pieces may move into each other's slots.
    Transaction attempt(world_);
    attempt.write_unchecked(writes);
    require_sound(find_conflict(world_, writes));
    changes_.append(attempt.commit());
}

bool Transaction::set_trait(const TraitKey& key, const std::optional<TraitValue>& value) {
    const auto written = trait_write(world_, key, value);
    if (written) {
        write_unchecked({.traits = {*written}});
    }
    return written.has_value();
}

bool Transaction::add_to_trait(const TraitKey& key, std::int64_t amount) {
    const std::optional<TraitValue> sum = trait_plus(world_, key, amount);
    return sum && set_trait(key, sum);
}

Changes Transaction::commit() {
    require_argument(!is_lent_, "A hook must not commit its transaction");
    first_id_ = world_.next_id();
    return std::exchange(changes_, {});
}

Changes commit(World& world, const Writes& writes) {
    Transaction transaction(world);
    transaction.write(writes);
    return transaction.commit();
}

}  // namespace trowel
