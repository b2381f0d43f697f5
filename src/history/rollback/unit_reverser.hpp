#pragma once

#include "history/rollback/units.hpp"
#include "rules/plan.hpp"
#include "world/id_set.hpp"

#include <trowel/history/rollback.hpp>

#include <set>

namespace trowel {

/// Compares the units of one record with the world of now, and plans the writes that take them back.
class UnitReverser {
public:
    /// `touched` has the objects whose traits were changed by later entries that stay, other than timers'.
    UnitReverser(const World& world, const LogRecord& record, const IdSet& touched)
        : world_(world), record_(record), touched_(touched) {}

    /// Whether taking it back would destroy later work, or could not move its balances back.
    [[nodiscard]] bool is_overtaken(const Unit& unit, const std::optional<Object>& now) const;
    [[nodiscard]] bool can_repay(std::span<const Payment> payments) const;

    /// Adds the writes of all but the unit's object and its payments.
    void add_writes(const Unit& unit, Writes& writes) const;
    /// Adds the writes that move balances back. Each cause is none or a unit that is being taken back. A balance in
    /// `unwritten` that comes back to the game's starting value is erased, so that it follows that value again.
    void add_repayments(std::span<const Payment> payments, const std::set<TraitKey>& unwritten, Writes& writes) const;
    /// Adds the writes that start or stop the wear of other pieces as it was, for a record that is all taken back.
    void add_wear_writes(Writes& writes) const;

private:
    [[nodiscard]] bool is_object_overtaken(const ObjectChange& change, const std::optional<Object>& now) const;
    [[nodiscard]] bool is_area_overtaken(const AreaChange& change, const Unit& unit) const;
    [[nodiscard]] bool is_remainder_overtaken() const;
    [[nodiscard]] bool are_traits_overtaken(ObjectId holder) const;
    [[nodiscard]] bool holds_later_work(ObjectId holder) const;
    [[nodiscard]] bool is_as_left(const TraitKey& key) const;
    [[nodiscard]] bool has_wear_as_left(const Holder& holder) const;
    /// Nothing if the piece has been repaired since, or would be left with no health.
    [[nodiscard]] std::optional<Write<TraitKey, Trait>> health_write(const TraitChange& change) const;
    void add_trait_writes(ObjectId holder, Writes& writes) const;
    void add_remainder_writes(Writes& writes) const;

    const World& world_;
    const LogRecord& record_;
    const IdSet& touched_;
};

}  // namespace trowel
