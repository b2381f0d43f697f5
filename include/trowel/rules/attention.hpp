#pragma once

#include <trowel/rules/motion.hpp>

#include <memory>

// What a player is looking at and about to do. None of it is judged or saved.
namespace trowel {

/// What a player has in hand. If it is too much to send, others get only its bounds.
struct CarriedObjects {
    Build ghost{};
    std::vector<ObjectId> dragged{};  ///< The objects of the world that are being dragged.
    Bounds bounds{};
};

/// What others see of a player.
struct Presence {
    Vec3 point{0};  ///< Where the player is working, which is where their name shows.
    /// What the player carries; null for an empty hand. Its address stays the same for as long as its objects do.
    std::shared_ptr<const CarriedObjects> handful{};
    Motion motion{};  ///< The motion from where the carried objects are to where they show.
    bool is_refused = false;

    bool operator==(const Presence&) const = default;
};

/// What decides which objects a client receives, and how others see its player.
struct Attention {
    Vec3 focus{0};                 ///< The client receives what is near this point, and near whatever is in hand.
    std::vector<ObjectId> kept{};  ///< Objects that the client keeps wherever they are, such as the selection.
    Presence presence{};
    bool wants_sketch = false;           ///< Whether the client wants the navmesh near the focus.
    GroupId kept_group = GroupId::none;  ///< A group that the client wants all of, however large it is.
};

/// An alias of `CarriedObjects`.
using Handful = CarriedObjects;

}  // namespace trowel
