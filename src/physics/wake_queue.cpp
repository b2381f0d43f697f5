#include "physics/wake_queue.hpp"

namespace trowel {

void WakeQueue::add(const World& world, ObjectId id) {
    if (const std::optional<Part> part = world.part(id); part && ids_.insert(id).second) {
        queues_[part->placed_by].emplace(bounds_of(part->solid).low.y, id);
    }
}

ObjectId WakeQueue::next() {
    const auto later = queues_.upper_bound(builder_);
    const auto& [builder, queue] = later != queues_.end() ? *later : *queues_.begin();
    builder_ = builder;
    return queue.begin()->second;
}

void WakeQueue::taken() {
    auto& queue = queues_.at(builder_);
    ids_.erase(queue.extract(queue.begin()).value().second);
    if (queue.empty()) {
        queues_.erase(builder_);
    }
}

}  // namespace trowel
