#include "world/decay.hpp"

#include "world/internals.hpp"

#include <trowel/world/walker.hpp>

#include <cstdlib>

namespace trowel {
namespace {

constexpr std::int64_t longest_period = std::int64_t{100'000} * 3600 * ticks_per_second;

/// `amount * multiplier / divisor`, with `bias` added before the division. It saturates at the largest trait.
std::int64_t scaled_amount(std::int64_t amount, std::int64_t multiplier, std::int64_t divisor, std::int64_t bias) {
    if (amount / divisor >= max_trait_number / multiplier) {
        return max_trait_number;
    }
    return amount / divisor * multiplier + (amount % divisor * multiplier + bias) / divisor;
}

std::optional<DecayQueue::Entry> decay_entry_of(const World& world, ObjectId id) {
    const PieceKind* kind = kind_of_piece(world, id);
    const std::optional<Wear> wear = kind != nullptr && kind->max_health > 0 ? decay_of(world, id) : std::nullopt;
    if (!wear) {
        return std::nullopt;
    }
    const Trait* written = WorldInternals::written_trait(world, {Holder::of(id), health_trait});
    const auto* number = written != nullptr ? std::get_if<std::int64_t>(&written->value) : nullptr;
    const std::int64_t health = std::max<std::int64_t>(number != nullptr ? *number : kind->max_health, 0);
    const std::int64_t ticks = scaled_amount(health, wear->period, wear->amount, wear->amount - 1);
    return DecayQueue::Entry{static_cast<std::uint64_t>(wear->start + ticks), id};
}

}  // namespace

const PieceKind* kind_of_piece(const World& world, ObjectId id) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    const std::optional<std::uint32_t> row = pieces.row_of(id);
    return row ? pieces.kind_at(*row) : nullptr;
}

Wear Wear::from_now(const World& world, const PieceKind& kind) {
    return {static_cast<std::int64_t>(world.clock()), kind.max_health,
            std::max<std::int64_t>(std::llround(kind.decay_hours * 3600 * ticks_per_second), 1)};
}

std::optional<Wear> Wear::in(const Trait* trait) {
    const auto* text = trait != nullptr ? std::get_if<std::string>(&trait->value) : nullptr;
    if (text == nullptr) {
        return std::nullopt;
    }
    char* rest = nullptr;
    const Wear wear{std::strtoll(text->c_str(), &rest, 10), std::strtoll(rest, &rest, 10),
                    std::strtoll(rest, &rest, 10)};
    const bool is_sound = wear.start >= 0 && wear.start <= max_trait_number && wear.amount >= 1 &&
                          wear.amount <= max_piece_health && wear.period >= 1 && wear.period <= longest_period;
    return is_sound ? std::optional(wear) : std::nullopt;
}

std::string Wear::text() const {
    return std::to_string(start) + ' ' + std::to_string(amount) + ' ' + std::to_string(period);
}

std::int64_t Wear::loss(std::uint64_t clock) const {
    return scaled_amount(std::max<std::int64_t>(static_cast<std::int64_t>(clock) - start, 0), amount, period, 0);
}

std::optional<Wear> decay_of(const World& world, ObjectId id) {
    return Wear::in(WorldInternals::written_trait(world, {Holder::of(id), decay_trait}));
}

std::int64_t wear_of(const World& world, const TraitKey& key) {
    if (WorldInternals::decay(world) == nullptr || key.holder.kind != Holder::Kind::object ||
        key.name != health_trait) {
        return 0;
    }
    const std::optional<Wear> wear = decay_of(world, ObjectId{key.holder.id});
    return wear ? wear->loss(world.clock()) : 0;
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
