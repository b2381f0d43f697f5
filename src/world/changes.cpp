#include <trowel/world/changes.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {

bool Changes::empty() const {
    bool is_empty = true;
    for_each_kind_of_record([&](const auto& changes) { is_empty = is_empty && changes.empty(); }, *this);
    return is_empty;
}

void Changes::append(Changes later) {
    for_each_kind_of_record([](auto& own, auto& added) { std::ranges::move(added, std::back_inserter(own)); }, *this,
                            later);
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
