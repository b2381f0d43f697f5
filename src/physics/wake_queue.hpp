#pragma once

#include <trowel/world/world.hpp>

#include <set>
#include <unordered_set>

namespace trowel {

/// The loose parts that are waiting to be woken. Builders take turns, so that nobody's parts keep another's hanging.
/// Each builder's go lowest first, so that a stack falls from the bottom.
class WakeQueue {
public:
    [[nodiscard]] std::size_t count() const { return ids_.size(); }
    [[nodiscard]] bool contains(ObjectId id) const { return ids_.contains(id); }
    [[nodiscard]] std::size_t builder_count() const { return queues_.size(); }

    void add(const World& world, ObjectId id);
    /// The first of the next builder's, which stays their first until it is `taken`. Somebody is waiting.
    [[nodiscard]] ObjectId next();
    /// The one that `next` gave.
    void taken();

private:
    std::map<PlayerId, std::set<std::pair<double, ObjectId>>> queues_;
    std::unordered_set<ObjectId> ids_;
    PlayerId builder_ = PlayerId::none;
};

}  // namespace trowel
