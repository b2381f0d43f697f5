#include "rules/payments.hpp"

#include "world/decay.hpp"

#include <algorithm>

namespace trowel {

bool is_health_or_wear(const TraitKey& key) {
    return key.holder.kind == Holder::Kind::object && (key.name == health_trait || key.name == decay_trait);
}

void PaymentLedger::add(ObjectId cause, const TraitKey& key, std::int64_t amount) {
    payments_.list.push_back({cause, index_of(key), amount});
}

void PaymentLedger::note(ObjectId cause, const World& world, std::span<const Change<TraitKey, Trait>> changes,
                         std::size_t earlier) {
    scratch_.clear();
    const auto count = [&](std::uint32_t key, std::int64_t amount) {
        // Most commands move one or two balances, however many objects they have.
        const auto recent = std::span(scratch_).last(std::min<std::size_t>(scratch_.size(), 4));
        const auto same = std::ranges::find(recent, key, &Payment::key);
        (same != recent.end() ? *same : scratch_.emplace_back(Payment{cause, key})).amount += amount;
    };
    for (const auto& [key, before, after] : changes) {
        const auto from = is_health_or_wear(key) ? std::nullopt : number_in(world, key, before);
        if (const auto to = from ? number_in(world, key, after) : std::nullopt; from && to) {
            count(index_of(key), *to - *from);
        }
    }
    for (const Payment& noted : std::span(payments_.list).subspan(earlier)) {
        count(noted.key, -noted.amount);
    }
    merge_payments(scratch_);
    payments_.list.insert(payments_.list.end(), scratch_.begin(), scratch_.end());
}

std::uint32_t PaymentLedger::index_of(const TraitKey& key) {
    const auto [entry, is_new] = indices_.try_emplace(key, static_cast<std::uint32_t>(payments_.keys.size()));
    if (is_new) {
        payments_.keys.push_back(key);
    }
    return entry->second;
}

void merge_payments(std::vector<Payment>& payments) {
    const auto order = [](const Payment& payment) { return std::pair(payment.cause, payment.key); };
    if (!std::ranges::is_sorted(payments, {}, order)) {
        std::ranges::sort(payments, {}, order);
    }
    std::size_t kept = 0;
    for (const Payment& payment : payments) {
        if (kept > 0 && order(payments[kept - 1]) == order(payment)) {
            payments[kept - 1].amount += payment.amount;
        } else {
            payments[kept++] = payment;
        }
    }
    payments.resize(kept);
    std::erase_if(payments, [](const Payment& payment) { return payment.amount == 0; });
}

std::optional<std::int64_t> number_in(const World& world, const TraitKey& key, const std::optional<Trait>& trait) {
    const auto if_number = [](const TraitValue& value) {
        const auto* number = std::get_if<std::int64_t>(&value);
        return number != nullptr ? std::optional(*number) : std::nullopt;
    };
    return trait ? if_number(trait->value) : if_number(world.default_trait(key).value_or(TraitValue()));
}

}  // namespace trowel
