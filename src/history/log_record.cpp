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
void add_change_of(const Edit& edit, std::vector<Change<ObjectId, Kind>>& changes) {
    const auto as_kind = [](const std::optional<Object>& end) {
        const Kind* object = end ? std::get_if<Kind>(&*end) : nullptr;
        return object != nullptr ? std::optional(*object) : std::nullopt;
    };
    if (Change<ObjectId, Kind> change{edit.id, as_kind(edit.before), as_kind(edit.after)};
        change.before != change.after) {
        changes.push_back(std::move(change));
    }
}

}  // namespace

const ObjectChange* LogRecord::object(ObjectId id) const {
    return find_in_sorted(objects, id, [](const ObjectChange& change) { return change.edit.id; });
}

const AreaChange* LogRecord::area(ObjectId id) const {
    return find_in_sorted(others.areas, id, &AreaChange::id);
}

const TraitChange* LogRecord::trait(const TraitKey& key) const {
    return find_in_sorted(others.traits, key, &TraitChange::id);
}

std::span<const TraitChange> LogRecord::traits_of(ObjectId holder) const {
    return std::ranges::equal_range(others.traits, Holder::of(holder), {},
                                    [](const TraitChange& change) { return change.id.holder; });
}

bool LogRecord::makes_or_removes(const Holder& holder) const {
    if (holder.kind != Holder::Kind::object) {
        return false;
    }
    if (const ObjectChange* change = object(ObjectId{holder.id})) {
        return !change->edit.before || !change->edit.after;
    }
    const AreaChange* change = area(ObjectId{holder.id});
    return change != nullptr && (!change->before || !change->after);
}

bool LogRecord::is_wear(const TraitKey& key) const {
    if (!is_health_or_wear(key) || trait({key.holder, decay_trait}) == nullptr) {
        return false;
    }
    const ObjectChange* change = object(ObjectId{key.holder.id});
    return change == nullptr || change->is_bystander;
}

ObjectId LogRecord::owner_of(const AreaChange& change) const {
    const std::optional<Area>& either = change.after ? change.after : change.before;
    const ObjectChange* marker = either ? object(either->marker) : nullptr;
    return marker != nullptr && !marker->is_bystander ? marker->edit.id : change.id;
}

Changes LogRecord::changes() const {
    Changes all = others;
    for (const ObjectChange& change : objects) {
        add_change_of(change.edit, all.parts);
        add_change_of(change.edit, all.pieces);
    }
    return all;
}

}  // namespace trowel
