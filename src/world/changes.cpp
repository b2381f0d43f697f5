#include "world/net_changes.hpp"

#include <trowel/world/changes.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

template <class Record>
void merge_changes(std::vector<Record>& changes) {
    if (!std::ranges::is_sorted(changes, {}, &Record::id)) {
        std::ranges::stable_sort(changes, {}, &Record::id);
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (kept > 0 && changes[kept - 1].id == changes[index].id) {
            changes[kept - 1].after = std::move(changes[index].after);
        } else if (kept++ != index) {
            changes[kept - 1] = std::move(changes[index]);
        }
    }
    changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(kept), changes.end());
    std::erase_if(changes, [](const Record& change) { return change.before == change.after; });
}

}  // namespace

bool Changes::empty() const {
    bool is_empty = true;
    for_each_kind_of_record([&](const auto& changes) { is_empty = is_empty && changes.empty(); }, *this);
    return is_empty;
}

void Changes::append(Changes later) {
    const auto append_list = [](auto& own, auto& added) {
        if (own.empty()) {
            own = std::move(added);
        } else {
            std::ranges::move(added, std::back_inserter(own));
        }
    };
    for_each_kind_of_record(append_list, *this, later);
}

void keep_net_changes(Changes& changes) {
    for_each_kind_of_record([](auto& list) { merge_changes(list); }, changes);
}

Changes Changes::net() const {
    Changes merged = *this;
    keep_net_changes(merged);
    return merged;
}

Writes Changes::forward() const {
    const auto take_afters = [](const auto& changes, auto& writes) {
        writes.reserve(changes.size());
        for (const auto& change : changes) {
            writes.push_back({change.id, change.after});
        }
    };
    Writes writes;
    for_each_kind_of_record(take_afters, *this, writes);
    return writes;
}

Writes Changes::backward() const {
    const auto take_befores_in_reverse = [](const auto& changes, auto& writes) {
        writes.reserve(changes.size());
        for (std::size_t index = changes.size(); index-- > 0;) {
            writes.push_back({changes[index].id, changes[index].before});
        }
    };
    Writes writes;
    for_each_kind_of_record(take_befores_in_reverse, *this, writes);
    return writes;
}

std::vector<ObjectId> Changes::object_ids() const {
    std::vector<ObjectId> ids;
    ids.reserve(parts.size() + pieces.size());
    std::ranges::transform(parts, std::back_inserter(ids), &Change<ObjectId, Part>::id);
    std::ranges::transform(pieces, std::back_inserter(ids), &Change<ObjectId, Piece>::id);
    return ids;
}

}  // namespace trowel
