#include "world/decay.hpp"

#include "world/internals.hpp"

#include <trowel/world/walker.hpp>

namespace trowel {
namespace {

/// The ticks in which a piece loses all of its kind's health.
std::int64_t decay_period_of(const PieceKind& kind) {
    return std::max<std::int64_t>(std::llround(kind.decay_hours * 3600 * ticks_per_second), 1);
}

/// `amount * multiplier / divisor`, with `bias` added before the division. It saturates at the largest trait.
std::int64_t scaled_amount(std::int64_t amount, std::int64_t multiplier, std::int64_t divisor, std::int64_t bias) {
    if (amount / divisor >= max_trait_number / multiplier) {
        return max_trait_number;
    }
    return amount / divisor * multiplier + (amount % divisor * multiplier + bias) / divisor;
}

std::optional<std::int64_t> written_number(const World& world, ObjectId id, const char* name) {
    const Trait* trait = WorldInternals::written_trait(world, {Holder::of(id), name});
    const auto* number = trait != nullptr ? std::get_if<std::int64_t>(&trait->value) : nullptr;
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

std::optional<DecayQueue::Entry> decay_entry_of(const World& world, ObjectId id) {
    const PieceKind* kind = kind_of_piece(world, id);
    const std::optional<std::int64_t> start =
        kind != nullptr && decays(*kind) ? decay_start_of(world, id) : std::nullopt;
    if (!start) {
        return std::nullopt;
    }
    const std::int64_t health =
        std::max<std::int64_t>(written_number(world, id, health_trait).value_or(kind->max_health), 0);
    const std::int64_t ticks = scaled_amount(health, decay_period_of(*kind), kind->max_health, kind->max_health - 1);
    return DecayQueue::Entry{static_cast<std::uint64_t>(*start + ticks), id};
}

}  // namespace

const PieceKind* kind_of_piece(const World& world, ObjectId id) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    const std::optional<std::uint32_t> row = pieces.row_of(id);
    return row ? pieces.kind_at(*row) : nullptr;
}

std::optional<std::int64_t> decay_start_of(const World& world, ObjectId id) {
    const std::optional<std::int64_t> start = written_number(world, id, decay_start_trait);
    return start >= 0 ? start : std::nullopt;
}

std::int64_t wear_since(const World& world, const PieceKind& kind, std::int64_t start) {
    const std::int64_t ticks = static_cast<std::int64_t>(world.clock()) - start;
    return decays(kind) && ticks > 0 ? scaled_amount(ticks, kind.max_health, decay_period_of(kind), 0) : 0;
}

std::int64_t wear_of(const World& world, const TraitKey& key) {
    if (WorldInternals::decay(world) == nullptr || key.holder.kind != Holder::Kind::object ||
        key.name != health_trait) {
        return 0;
    }
    const PieceKind* kind = kind_of_piece(world, ObjectId{key.holder.id});
    const std::optional<std::int64_t> start = decay_start_of(world, ObjectId{key.holder.id});
    return kind != nullptr && start ? wear_since(world, *kind, *start) : 0;
}

void DecayQueue::remove(const World& world, ObjectId id) {
    if (const std::optional<Entry> entry = decay_entry_of(world, id)) {
        entries_.erase(*entry);
    }
}

void DecayQueue::add(const World& world, ObjectId id) {
    if (const std::optional<Entry> entry = decay_entry_of(world, id)) {
        entries_.insert(*entry);
    }
}

}  // namespace trowel
