#pragma once

#include <trowel/world/grid.hpp>

// The geometry of support: which pieces touch, and which rest on which.
namespace trowel {

class World;

/// What all the pieces of one kind and form have in common. A door counts as shut.
struct SupportShape {
    SupportMaterial support{};
    std::vector<Solid> collider{};
    Bounds bounds{};
    bool is_box = false;  ///< Whether the collider fills its bounds.

    /// Nothing if the piece's kind has no support.
    [[nodiscard]] static std::optional<SupportShape> of(const Piece& piece, const Grid& grid);
};

/// A piece that has support, where it stands.
struct SupportBody {
    SupportBody(const SupportShape& its_shape, const Pose& its_pose);

    const SupportShape* shape;
    Pose pose;
    Bounds bounds;  ///< Its top and its bottom are exact. Its sides may be further out than the piece's.
    bool is_box;
};

/// How far apart two colliders may be and still touch, with a margin for rounding.
[[nodiscard]] inline double touching_distance(const Grid& grid) {
    return std::max(grid.support_gap, touch_tolerance) + 1e-6;
}

/// How much less support `receiver` has than `giver`, if it takes it from there. Nothing unless they touch.
[[nodiscard]] std::optional<int> loss_between(const SupportBody& giver, const SupportBody& receiver, const Grid& grid);

/// Whether the piece touches the ground or scenery, or is in either.
[[nodiscard]] bool touches_land(const World& world, const SupportBody& body);

}  // namespace trowel
