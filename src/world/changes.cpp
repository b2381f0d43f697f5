#include <trowel/world/changes.hpp>

#include <algorithm>
#include <iterator>

namespace trowel {
namespace {

template <class Id, class Value>
std::vector<Write<Id, Value>> afters(const std::vector<Change<Id, Value>>& changes) {
    std::vector<Write<Id, Value>> writes;
    writes.reserve(changes.size());
    for (const auto& change : changes) {
        writes.push_back({change.id, change.after});
    }
    return writes;
}

template <class Id, class Value>
std::vector<Write<Id, Value>> befores_in_reverse(const std::vector<Change<Id, Value>>& changes) {
    std::vector<Write<Id, Value>> writes;
    writes.reserve(changes.size());
    for (std::size_t index = changes.size(); index-- > 0;) {
        writes.push_back({changes[index].id, changes[index].before});
    }
    return writes;
}

}  // namespace

void Changes::append(Changes later) {
    std::ranges::move(later.players, std::back_inserter(players));
    std::ranges::move(later.parts, std::back_inserter(parts));
}

Writes Changes::forward() const {
    return {afters(players), afters(parts)};
}

Writes Changes::backward() const {
    return {befores_in_reverse(players), befores_in_reverse(parts)};
}

}  // namespace trowel
