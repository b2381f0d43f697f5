#pragma once

#include <trowel/world/world.hpp>

#include <deque>

namespace trowel {

/// Finds the loose parts in places where something has come or gone, a bounded number in each tick. A crowded place
/// does not hold up the others.
class Disturbances {
public:
    void add(const World& world, const Bounds& place);
    /// For one tick. A part may be named again.
    [[nodiscard]] std::vector<ObjectId> take_some(const World& world);
    /// Zero only if no part is left to find.
    [[nodiscard]] std::size_t count() const { return places_.size() + crowded_places_.size() + crowd_.size(); }

private:
    void take_from_crowds(const World& world, std::vector<ObjectId>& ids);

    std::deque<Bounds> places_;
    std::deque<Bounds> crowded_places_;
    std::vector<ObjectId> crowd_;  ///< What is left of the crowded place that is being gone through.
};

/// Adds a place to a list. Past `most` they are all taken as one, which holds more than they did.
template <class List>
void add_place(List& places, const Bounds& place, std::size_t most) {
    places.push_back(place);
    if (places.size() > most) {
        Bounds all;
        std::ranges::for_each(places, [&](const Bounds& each) { all.include(each); });
        places = {all};
    }
}

}  // namespace trowel
