#include "history/rollback/unit_reverser.hpp"

#include "rules/reversal.hpp"
#include "wire/world_codec.hpp"
#include "world/decay.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel {
namespace {

template <class Id, class Value>
std::optional<Value> value_at(const std::map<Id, Value>& records, const Id& id) {
    const auto found = records.find(id);
    return found == records.end() ? std::nullopt : std::optional(found->second);
}

/// A trait's audience follows from where its holder is.
bool has_same_value(const std::optional<Trait>& first, const std::optional<Trait>& second) {
    return first && second ? first->value == second->value : !first && !second;
}

/// A balance moves back by its payments, and an audience follows its holder back.
bool needs_own_write(const LogRecord& record, const TraitChange& change) {
    return !is_paid(record, change.id) && !has_same_value(change.before, change.after);
}

/// Who is let in, and as what, is an owner's decision, which no rollback takes back.
bool changes_standing(const Player& before, const Player& after) {
    return before.role != after.role || before.is_removed != after.is_removed;
}

bool is_health(const TraitKey& key) {
    return key.holder.kind == Holder::Kind::object && key.name == health_trait;
}

}  // namespace

bool UnitReverser::is_overtaken(const Unit& unit, const std::optional<Object>& now) const {
    if (unit.id == ObjectId::none) {
        return is_remainder_overtaken();
    }
    const auto is_area_changed = [&](const AreaChange* change) {
        return is_area_overtaken(*change, unit) || (change->id != unit.id && are_traits_overtaken(change->id));
    };
    return (unit.object != nullptr && is_object_overtaken(*unit.object, now)) || are_traits_overtaken(unit.id) ||
           std::ranges::any_of(unit.areas, is_area_changed) || !can_repay(unit.payments);
}

bool UnitReverser::can_repay(std::span<const Payment> payments) const {
    return std::ranges::all_of(payments, [&](const Payment& payment) {
        const TraitKey& key = record_.payments.keys[payment.key];
        return exists(world_, key.holder) && number_in(world_, key, written_trait(world_, key));
    });
}

bool UnitReverser::is_object_overtaken(const ObjectChange& change, const std::optional<Object>& now) const {
    const Edit& made = change.edit;
    if (change.is_bystander) {
        return !now;
    }
    if (now != made.after && (record_.header.kind == RecordKind::motion || as_edited(now) != as_edited(made.after))) {
        return true;
    }
    const auto* piece = now ? std::get_if<Piece>(&*now) : nullptr;
    if (piece == nullptr) {
        return !now && world_.areas().contains(made.id);
    }
    const bool leaves = !made.before || is_stored(*made.before);
    if (const auto claim = leaves ? world_.area_marked_by(made.id) : std::nullopt;
        claim && record_.area(claim->id) == nullptr) {
        return true;
    }
    // Health that was lost since an upgrade would be too much, or too little, for the kind that the piece was.
    const TraitKey health{Holder::of(made.id), health_trait};
    const bool changes_kind = made.before && std::get<Piece>(*made.before).name != piece->name;
    return changes_kind && !is_as_left(health) &&
           world_.number(health) + wear_of(world_, health) != number_in(world_, health, std::nullopt);
}

bool UnitReverser::is_area_overtaken(const AreaChange& change, const Unit& unit) const {
    const ObjectId marker = change.before && !change.after ? change.before->marker : ObjectId::none;
    const bool has_lost_marker =
        marker != ObjectId::none && marker != unit.id && (!world_.stands(marker) || world_.area_marked_by(marker));
    return has_lost_marker || value_at(world_.areas(), change.id) != change.after;
}

bool UnitReverser::is_remainder_overtaken() const {
    const auto player_differs = [&](const Change<PlayerId, Player>& change) {
        const auto& [id, before, after] = change;
        const std::optional<Player> now = value_at(world_.players(), id);
        return before && after &&
               (!now || (before->team != after->team && now->team != after->team) ||
                (before->trusted != after->trusted && now->trusted != after->trusted) ||
                (changes_standing(*before, *after) && !record_.payments.list.empty()));
    };
    const auto blueprint_differs = [&](const auto& change) {
        // As packed, since a blueprint's parts may be more precise than those that a history keeps.
        const auto packed = [&](const std::optional<Blueprint>& blueprint) {
            return wire::encode_message(Writes{.blueprints = {{change.id, blueprint}}});
        };
        return packed(value_at(world_.blueprints(), change.id)) != packed(change.after);
    };
    const auto trait_differs = [&](const TraitChange& change) {
        return is_of_no_object(record_, change) && !record_.is_wear(change.id) &&
               (!exists(world_, change.id.holder) || !is_as_left(change.id));
    };
    return std::ranges::any_of(record_.others.players, player_differs) ||
           std::ranges::any_of(record_.others.blueprints, blueprint_differs) ||
           std::ranges::any_of(record_.others.traits, trait_differs);
}

bool UnitReverser::are_traits_overtaken(ObjectId holder) const {
    if (record_.makes_or_removes(Holder::of(holder))) {
        return holds_later_work(holder);
    }
    return std::ranges::any_of(record_.traits_of(holder), [&](const TraitChange& change) {
        const TraitKey& key = change.id;
        if (!exists(world_, key.holder)) {
            return true;
        }
        if (!is_health_or_wear(key)) {
            return needs_own_write(record_, change) && !is_as_left(key);
        }
        if (record_.trait({key.holder, decay_trait}) == nullptr) {
            return !health_write(change);
        }
        // Any other edit only counted the piece's wear into its health, which need not be taken back.
        const ObjectChange* object = record_.object(holder);
        const Action action = object != nullptr ? object->edit.action : Action::alter;
        return (action == Action::repair || action == Action::upgrade) && !has_wear_as_left(key.holder);
    });
}

/// Whether an object that is to go has had its traits changed by somebody, or has had something taken out of it.
bool UnitReverser::holds_later_work(ObjectId holder) const {
    const auto has_changed = [&](const TraitKey& key) {
        if (key.name == decay_trait || is_as_left(key)) {
            return false;
        }
        const TraitChange* change = record_.trait(key);
        const auto left = number_in(world_, key, change != nullptr ? change->after : std::nullopt);
        const auto now = number_in(world_, key, written_trait(world_, key));
        return (!left || now != left) && (touched_.contains(holder) || (!is_health(key) && now < left));
    };
    return std::ranges::any_of(record_.traits_of(holder), has_changed, &TraitChange::id) ||
           std::ranges::any_of(world_.written_traits(Holder::of(holder)), has_changed, &Write<TraitKey, Trait>::id);
}

/// For a trait that the record did not change, whether it is unwritten.
bool UnitReverser::is_as_left(const TraitKey& key) const {
    const TraitChange* change = record_.trait(key);
    return has_same_value(written_trait(world_, key), change != nullptr ? change->after : std::nullopt);
}

bool UnitReverser::has_wear_as_left(const Holder& holder) const {
    return is_as_left({holder, decay_trait}) &&
           (record_.trait({holder, health_trait}) == nullptr || is_as_left({holder, health_trait}));
}

/// Damage that others have done since stays done.
std::optional<Write<TraitKey, Trait>> UnitReverser::health_write(const TraitChange& change) const {
    const auto& [key, before, after] = change;
    const std::optional<std::int64_t> found = number_in(world_, key, before);
    const std::optional<std::int64_t> left = number_in(world_, key, after);
    const std::optional<std::int64_t> now = number_in(world_, key, written_trait(world_, key));
    const bool has_health = health_of(world_, ObjectId{key.holder.id}).has_value();
    const ObjectChange* object = record_.object(ObjectId{key.holder.id});
    // An upgrade changes what an unwritten health stands for.
    if (!found || !left || !now || (object != nullptr && object->edit.action == Action::upgrade)) {
        return is_as_left(key) ? std::optional(Write<TraitKey, Trait>{key, before}) : std::nullopt;
    }
    const std::int64_t result = *now + *found - *left;
    if (*now > *left || !is_sound(result) || (has_health && result <= 0)) {
        return std::nullopt;
    }
    return Write<TraitKey, Trait>{key, *now == *left ? before : Trait{result, audience_of(world_, key.holder)}};
}

void UnitReverser::add_writes(const Unit& unit, Writes& writes) const {
    if (unit.id == ObjectId::none) {
        add_remainder_writes(writes);
        return;
    }
    add_trait_writes(unit.id, writes);
    for (const AreaChange* change : unit.areas) {
        writes.areas.push_back({change->id, change->before});
        if (change->id != unit.id) {
            add_trait_writes(change->id, writes);
        }
        if (!change->before) {
            for (const auto& written : world_.written_traits(Holder::of(change->id))) {
                writes.traits.push_back({written.id, std::nullopt});
            }
        }
    }
}

void UnitReverser::add_trait_writes(ObjectId holder, Writes& writes) const {
    const std::span<const TraitChange> changes = record_.traits_of(holder);
    const bool comes_or_goes = !changes.empty() && record_.makes_or_removes(Holder::of(holder));
    for (const TraitChange& change : changes) {
        const TraitKey& key = change.id;
        const bool changed_wear = is_health_or_wear(key) && record_.trait({key.holder, decay_trait}) != nullptr;
        if (comes_or_goes ||
            (changed_wear ? has_wear_as_left(key.holder) : !is_health(key) && needs_own_write(record_, change))) {
            writes.traits.push_back({key, change.before});
        } else if (auto write = is_health(key) && !changed_wear ? health_write(change) : std::nullopt) {
            writes.traits.push_back(std::move(*write));
        }
    }
}

void UnitReverser::add_remainder_writes(Writes& writes) const {
    for (const auto& [id, before, after] : record_.others.players) {
        if (before && after) {
            Player player = world_.players().at(id);
            player.team = before->team != after->team ? before->team : player.team;
            player.trusted = before->trusted != after->trusted ? before->trusted : player.trusted;
            writes.players.push_back({id, std::move(player)});
        }
    }
    for (const auto& change : record_.others.blueprints) {
        writes.blueprints.push_back({change.id, change.before});
    }
    for (const TraitChange& change : record_.others.traits) {
        if (is_of_no_object(record_, change) && !record_.is_wear(change.id)) {
            writes.traits.push_back({change.id, change.before});
        }
    }
}

void UnitReverser::add_wear_writes(Writes& writes) const {
    for (const TraitChange& change : record_.others.traits) {
        if (record_.is_wear(change.id) && exists(world_, change.id.holder) && has_wear_as_left(change.id.holder)) {
            writes.traits.push_back({change.id, change.before});
        }
    }
}

void UnitReverser::add_repayments(std::span<const Payment> payments, const std::set<TraitKey>& unwritten,
                                  Writes& writes) const {
    std::map<std::uint32_t, std::int64_t> totals;
    std::ranges::for_each(payments, [&](const Payment& payment) { totals[payment.key] += payment.amount; });
    for (const auto& [index, total] : totals) {
        const TraitKey& key = record_.payments.keys[index];
        // Payments that cancel out still write a balance that was unwritten.
        const TraitChange* change = record_.trait(key);
        if (total == 0 && (change == nullptr || (change->before && change->after))) {
            continue;
        }
        const std::int64_t result = std::clamp(world_.number(key) - total, -max_trait_number, max_trait_number);
        const bool is_default = unwritten.contains(key) && result == number_in(world_, key, std::nullopt);
        writes.traits.push_back(
            {key, is_default ? std::nullopt : std::optional(Trait{result, audience_of(world_, key.holder)})});
    }
}

}  // namespace trowel
