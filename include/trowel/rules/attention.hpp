#pragma once

#include <trowel/rules/motion.hpp>

#include <memory>

// What a player is looking at and about to do. None of it is judged or saved.
namespace trowel {

/// What a player has in hand. If it is too much to send, others get only its bounds.
struct CarriedObjects {
    Build ghost{};
    std::vector<ObjectId> dragged{};  ///< Objects of the world.
    Bounds bounds{};
};

/// What others see of a player.
struct Presence {
    Vec3 point{0};  ///< Where they are working, which is where their name shows.
    /// Null while their hand is empty. Its address stays the same for as long as its objects do.
    std::shared_ptr<const CarriedObjects> handful{};
    Motion motion{};  ///< From where the handful is to where it shows.
    bool is_refused = false;

    bool operator==(const Presence&) const = default;
};

/// What decides which objects a page holds, and how others see its player.
struct Attention {
    Vec3 focus{0};                 ///< The page holds what is near this, and near whatever is in hand.
    std::vector<ObjectId> kept{};  ///< It also holds these, such as the selection, wherever they are.
    Presence presence{};
    bool wants_sketch = false;  ///< Of the navmesh near the focus.
};

/// The earlier name of `CarriedObjects`.
using Handful = CarriedObjects;

}  // namespace trowel
