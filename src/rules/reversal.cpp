#include "rules/reversal.hpp"

#include "base/existing.hpp"
#include "base/huge_pages.hpp"
#include "base/text.hpp"
#include "rules/access.hpp"
#include "rules/carrying.hpp"
#include "rules/group_reversal.hpp"
#include "rules/payments.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/sites.hpp"
#include "rules/trial.hpp"
#include "world/decay.hpp"
#include "world/internals.hpp"
#include "world/record_descriptions.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel {
namespace {

using TraitChange = Change<TraitKey, Trait>;

template <class Id, class Value>
std::optional<Value> entry_in(const std::map<Id, Value>& records, const Id& id) {
    const auto found = records.find(id);
    return found == records.end() ? std::nullopt : std::optional(found->second);
}

bool touches(const Changes& wanted, ObjectId id) {
    return std::ranges::binary_search(wanted.parts, id, {}, &Change<ObjectId, Part>::id) ||
           std::ranges::binary_search(wanted.pieces, id, {}, &Change<ObjectId, Piece>::id) ||
           std::ranges::binary_search(wanted.areas, id, {}, &Change<ObjectId, Area>::id);
}

/// More than a twentieth of the piece's health. Were there no margin, decay would end an undo within seconds.
bool has_notable_wear(const World& world, ObjectId id) {
    const std::int64_t wear = wear_of(world, {Holder::of(id), health_trait});
    return wear > 0 && wear > health_of(world, id).value_or(BoundedValue()).maximum / 20;
}

std::optional<TraitValue> without_slight_wear(const World& world, const TraitKey& key) {
    const std::int64_t wear = wear_of(world, key);
    return wear > 0 && !has_notable_wear(world, ObjectId{key.holder.id}) ? world.number(key) + wear : world.trait(key);
}

bool is_of_repair(const TraitKey& key, const Changes& wanted) {
    const ObjectId id{key.holder.id};
    const auto piece = std::ranges::lower_bound(wanted.pieces, id, {}, &Change<ObjectId, Piece>::id);
    return key.holder.kind == Holder::Kind::object && key.name == health_trait && piece != wanted.pieces.end() &&
           piece->id == id && piece->before == piece->after;
}

/// A number can be moved back whatever has been added to it since. A text cannot.
bool is_overtaken(const World& world, const TraitChange& change, const Changes& wanted) {
    const auto& [key, before, after] = change;
    if (!exists(world, key.holder)) {
        return !touches(wanted, ObjectId{key.holder.id});
    }
    const std::optional<Trait> now = written_trait(world, key);
    if (is_of_repair(key, wanted)) {
        // Or it would heal what has been damaged or repaired since, or destroy what has decayed.
        return now != before || number_in(world, key, after).value_or(1) <= wear_of(world, key);
    }
    return now != before &&
           !(number_in(world, key, now) && number_in(world, key, before) && number_in(world, key, after));
}

/// Whether an object that is to go has other traits than the step left it with, as a chest has that has since been
/// filled or emptied.
bool holds_later_traits(const World& world, ObjectId id, const Changes& wanted) {
    const Holder holder = Holder::of(id);
    const auto value_of = [&](const TraitKey& key, const std::optional<Trait>& trait) {
        return trait ? std::optional(trait->value) : world.default_trait(key);
    };
    const auto first = std::ranges::lower_bound(wanted.traits, TraitKey{holder, ""}, {}, &TraitChange::id);
    const std::span changes(first, std::find_if(first, wanted.traits.end(),
                                                [&](const TraitChange& change) { return change.id.holder != holder; }));
    const auto has_changed = [&](const TraitChange& change) {
        return without_slight_wear(world, change.id) != value_of(change.id, change.before);
    };
    const auto is_new = [&](const Write<TraitKey, Trait>& written) {
        return written.id.name != decay_trait &&
               !std::ranges::binary_search(changes, written.id, {}, &TraitChange::id) &&
               value_of(written.id, written.value) != world.default_trait(written.id);
    };
    return std::ranges::any_of(changes, has_changed) || std::ranges::any_of(world.written_traits(holder), is_new) ||
           has_notable_wear(world, id);
}

template <class Kind>
bool is_as_left(const World& world, ObjectId id, const std::optional<Kind>& left) {
    const std::optional<Object> now = world.object(id);
    const Kind* same_kind = std::get_if<Kind>(pointer_to(now));
    return (same_kind != nullptr && *same_kind == left) || as_edited(now) == as_edited(left);
}

/// Whether a piece is to become another kind again, and has been damaged since the step.
bool hides_later_damage(const World& world, const Change<ObjectId, Piece>& change, const Changes& wanted) {
    if (!change.before || !change.after || change.before->name == change.after->name) {
        return false;
    }
    const TraitKey key{Holder::of(change.id), health_trait};
    const auto health = std::ranges::lower_bound(wanted.traits, key, {}, &TraitChange::id);
    const bool was_written = health != wanted.traits.end() && health->id == key && health->before;
    return without_slight_wear(world, key) != (was_written ? existing(health->before).value : world.default_trait(key));
}

/// Whether a claim would come back to a piece that has gone since, or that has a new one.
bool has_lost_marker(const World& world, const Change<ObjectId, Area>& change, const Changes& wanted) {
    const ObjectId marker = change.after && !change.before ? change.after->marker : ObjectId::none;
    return marker != ObjectId::none && !touches(wanted, marker) &&
           (!world.stands(marker) || world.area_marked_by(marker));
}

Result<Write<TraitKey, Trait>> moved_back(const World& world, const TraitChange& change) {
    const auto& [key, before, after] = change;
    if (written_trait(world, key) == before) {
        return Write<TraitKey, Trait>{key, after};
    }
    const std::int64_t found = number_in(world, key, after).value_or(0);
    const std::int64_t amount = found - number_in(world, key, before).value_or(0);
    const std::int64_t result = world.number(key) + amount;
    if (amount < 0 && result < std::min<std::int64_t>(found, 0)) {
        return Refusal(Reason::no_resource, as_title(key.name));
    }
    const auto write = trait_write(world, key, result);
    return write ? Result<Write<TraitKey, Trait>>(*write) : invalid("The trait " + key.name + " would be too large");
}

bool is_on_same_land(const World& world, const Part& first, const Part& second, WorkMeter& meter) {
    const Site one = site_of(world, first, {}, meter);
    const Site other = site_of(world, second, {}, meter);
    return one.reaches_outside == other.reaches_outside &&
           std::ranges::equal(one.areas, other.areas, {}, &AreaEntry::id, &AreaEntry::id);
}

/// A step that did not move a loose part leaves it where it has since come to rest. One that did takes it back to where
/// it lay, unless that is other land than where it was put: for access goes by the second.
void allow_for_motion(const World& world, ObjectRef present, ObjectRef left, Part& found, WorkMeter& meter) {
    if (found.anchored) {
        return;
    }
    if (const Part* now = present.part;
        now != nullptr && left.part != nullptr && !left.part->anchored && left.part->solid == found.solid) {
        found.solid = now->solid;
        found.put_at = now->put_at;
    } else if (found.put_at && !is_on_same_land(world, found, {.solid = found.solid}, meter)) {
        found = as_put(std::move(found));
    }
}

/// A door that stays where it is stays open or shut.
void allow_for_motion(const World& /*world*/, ObjectRef present, ObjectRef /*left*/, Piece& found,
                      WorkMeter& /*meter*/) {
    const Piece* now = present.piece;
    if (now != nullptr && !now->storage && !found.storage && now->placement == found.placement) {
        found.swing = now->swing;
    }
}

template <class Kind>
void add_edits(const World& world, std::vector<Change<ObjectId, Kind>> changes, std::vector<Edit>& edits,
               WorkMeter& meter) {
    const auto earlier = static_cast<std::ptrdiff_t>(edits.size());
    for (auto& [id, left, found] : changes) {
        Edit& edit = edits.emplace_back();
        edit.id = id;
        edit.before = world.object(id);
        if (found) {
            allow_for_motion(world, edit.before, pointer_to(left), *found, meter);
            edit.after.emplace(std::move(*found));
        }
        edit.action = action_of(edit.before, edit.after);
    }
    std::ranges::inplace_merge(edits, edits.begin() + earlier, {}, &Edit::id);
}

}  // namespace

std::optional<Trait> written_trait(const World& world, const TraitKey& key) {
    const Trait* written = WorldInternals::written_trait(world, key);
    return written != nullptr ? std::optional(*written) : std::nullopt;
}

std::optional<Object> as_edited(std::optional<Object> object) {
    if (auto* piece = object ? std::get_if<Piece>(&*object) : nullptr) {
        piece->swing = 0;
    } else if (object) {
        object = as_put(std::get<Part>(std::move(*object)));
    }
    return object;
}

Action action_of(ObjectRef before, ObjectRef after) {
    if (!after) {
        return Action::demolish;
    }
    if (after.is_stored()) {
        return before && !before.is_stored() ? Action::store : Action::grant;
    }
    if (!before) {
        return Action::place;
    }
    return before.is_stored() ? Action::retrieve : action_between(before, after);
}

Edit edit_back(const World& world, std::optional<Object> now, const Edit& made, WorkMeter& meter) {
    Edit edit{.id = made.id, .before = std::move(now), .after = made.before};
    if (edit.after) {
        std::visit([&](auto& found) { allow_for_motion(world, edit.before, made.after, found, meter); }, *edit.after);
    }
    edit.action = action_of(edit.before, edit.after);
    return edit;
}

bool is_overtaken(const World& world, const Changes& wanted) {
    static_assert(record_kind_count == 6, "Compare the records of the new kind");
    const auto object_differs = [&](const auto& change) {
        return !is_as_left(world, change.id, change.before) ||
               (!change.after && holds_later_traits(world, change.id, wanted));
    };
    const auto area_differs = [&](const auto& change) {
        return has_lost_marker(world, change, wanted) ||
               (!change.after && holds_later_traits(world, change.id, wanted));
    };
    const auto any_differs = [](const auto& changes, const auto& records) {
        return std::ranges::any_of(changes,
                                   [&](const auto& change) { return entry_in(records, change.id) != change.before; });
    };
    const auto would_heal = [&](const auto& change) { return hides_later_damage(world, change, wanted); };
    return std::ranges::any_of(wanted.pieces, would_heal) || std::ranges::any_of(wanted.parts, object_differs) ||
           std::ranges::any_of(wanted.pieces, object_differs) || std::ranges::any_of(wanted.areas, area_differs) ||
           any_differs(wanted.areas, world.areas()) || any_differs(wanted.blueprints, world.blueprints()) ||
           std::ranges::any_of(wanted.traits,
                               [&](const TraitChange& change) { return is_overtaken(world, change, wanted); });
}

Result<Plan> judge_reversal(const Rules& rules, const World& world, PlayerId player, Changes wanted,
                            std::span<const ObjectId> consequential, WorkMeter& meter) {
    Plan plan{.is_reversal = true,
              .consequential = consequential,
              .most_edits = max_objects_per_command + consequential.size()};
    reserve_in_huge_pages(plan.edits, wanted.parts.size() + wanted.pieces.size());
    meter.allow(steps_allowed_for(wanted.parts.size(), 0));
    add_edits(world, std::exchange(wanted.parts, {}), plan.edits, meter);
    add_edits(world, std::exchange(wanted.pieces, {}), plan.edits, meter);
    if (!fit_to_present_groups(world, plan.edits).empty()) {
        return Refusal(Reason::not_allowed, "Others have joined that group since");
    }
    const std::vector<TraitChange> traits = std::exchange(wanted.traits, {});
    plan.other_writes = wanted.forward();
    // One that is exhausted stays so, and the trial then refuses.
    if (!meter.is_exhausted()) {
        meter.allow(steps_allowed_for(plan));
    }
    if (const auto refusal = add_carried_edits(rules.game, world, std::nullopt, plan, meter)) {
        return *refusal;
    }
    for (Edit& edit : plan.edits) {
        edit.player = player;
    }
    if (const auto refusal = check_time_of_day_reversal(rules, world, player, traits)) {
        return *refusal;
    }
    if (const auto refusal = try_plan(rules, world, Actor::as(player), plan, meter)) {
        return *refusal;
    }
    for (const TraitChange& change : traits) {
        Result<Write<TraitKey, Trait>> write = moved_back(world, change);
        if (!write) {
            return write.refusal();
        }
        plan.other_writes.traits.push_back(std::move(*write));
    }
    return plan;
}

}  // namespace trowel
