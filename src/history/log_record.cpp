#include "history/log_record.hpp"

#include "world/decay.hpp"

#include <algorithm>

namespace trowel {
namespace {

template <class Entry, class Id, class IdOf>
const Entry* find_in_sorted(const std::vector<Entry>& list, const Id& id, IdOf id_of) {
    const auto found = std::ranges::lower_bound(list, id, {}, id_of);
    return found != list.end() && std::invoke(id_of, *found) == id ? &*found : nullptr;
}

template <class Kind>
void add_change_of(ObjectId id, const Kind* before, const Kind* after, std::vector<Change<ObjectId, Kind>>& changes) {
    const auto copy = [](const Kind* end) { return end != nullptr ? std::optional(*end) : std::nullopt; };
    if (Change<ObjectId, Kind> change{id, copy(before), copy(after)}; change.before != change.after) {
        changes.push_back(std::move(change));
    }
}

}  // namespace

template <class AnyEdit>
const BasicObjectChange<AnyEdit>* BasicLogRecord<AnyEdit>::object(ObjectId id) const {
    return find_in_sorted(objects, id, [](const Entry& change) { return change.edit.id; });
}

template <class AnyEdit>
const AreaChange* BasicLogRecord<AnyEdit>::area(ObjectId id) const {
    return find_in_sorted(others.areas, id, &AreaChange::id);
}

template <class AnyEdit>
const TraitChange* BasicLogRecord<AnyEdit>::trait(const TraitKey& key) const {
    return find_in_sorted(others.traits, key, &TraitChange::id);
}

template <class AnyEdit>
std::span<const TraitChange> BasicLogRecord<AnyEdit>::traits_of(ObjectId holder) const {
    return std::ranges::equal_range(others.traits, Holder::of(holder), {},
                                    [](const TraitChange& change) { return change.id.holder; });
}

template <class AnyEdit>
bool BasicLogRecord<AnyEdit>::makes_or_removes(const Holder& holder) const {
    if (holder.kind != Holder::Kind::object) {
        return false;
    }
    if (const Entry* change = object(ObjectId{holder.id})) {
        return !change->edit.before || !change->edit.after;
    }
    const AreaChange* change = area(ObjectId{holder.id});
    return change != nullptr && (!change->before || !change->after);
}

template <class AnyEdit>
bool BasicLogRecord<AnyEdit>::is_wear(const TraitKey& key) const {
    if (!is_health_or_wear(key) || trait({key.holder, decay_trait}) == nullptr) {
        return false;
    }
    const Entry* change = object(ObjectId{key.holder.id});
    return change == nullptr || change->is_bystander;
}

template <class AnyEdit>
ObjectId BasicLogRecord<AnyEdit>::owner_of(const AreaChange& change) const {
    const std::optional<Area>& either = change.after ? change.after : change.before;
    const Entry* marker = either ? object(either->marker) : nullptr;
    return marker != nullptr && !marker->is_bystander ? marker->edit.id : change.id;
}

template <class AnyEdit>
Changes BasicLogRecord<AnyEdit>::changes() const {
    Changes all = others;
    for (const Entry& change : objects) {
        const ObjectRef before = change.edit.before;
        const ObjectRef after = change.edit.after;
        add_change_of(change.edit.id, before.part, after.part, all.parts);
        add_change_of(change.edit.id, before.piece, after.piece, all.pieces);
    }
    return all;
}

template struct BasicLogRecord<Edit>;
template struct BasicLogRecord<EditRef>;

LogRecordRef ref_to(const LogRecord& record) {
    LogRecordRef ref{.header = record.header, .others = record.others, .payments = record.payments};
    for (const auto& [edit, is_bystander, is_consequential] : record.objects) {
        ref.objects.push_back({{edit.action, edit.id, edit.before, edit.after, edit.player, edit.is_carried},
                               is_bystander,
                               is_consequential});
    }
    return ref;
}

}  // namespace trowel
