#pragma once

#include <trowel/world/world.hpp>

#include <array>
#include <compare>
#include <map>

namespace trowel {

/// One copy of a model, as a renderer takes it.
struct Instance {
    std::array<float, 16> transform;  ///< The matrix from the model to its drawing's origin, column by column.
    std::array<float, 4> color;       ///< Red, green and blue in sRGB, then opacity; each from 0 to 1.
    float reflectance;
    float material;
};

/// What can be drawn in one call.
struct Look {
    /// The name of the piece whose glTF model this is, fitted to that piece's frame. If it is empty, the model is the
    /// shape's, which fills the cube from -0.5 to 0.5.
    std::string model{};
    Shape shape = Shape::block;
    bool translucent = false;
    /// Whether this is only the model's `swinging_node`. The look of the same model without this is all the rest.
    bool is_swinging_node = false;

    auto operator<=>(const Look&) const = default;
};

/// Instances to draw, grouped by their look.
struct Drawing {
    Vec3 origin{0};  ///< What the instances are measured from, so that floats are enough anywhere in the world.
    std::map<Look, std::vector<Instance>> instances{};

    /// Adds a part. A truss is one instance for each bay, so that its bars keep their shape at any length.
    void add(const Part& part);
    /// Adds a piece, unless it is stored.
    void add(const Piece& piece, const Grid& grid) { add_swinging(piece, grid, piece.swing); }
    /// Adds a door that has made this share of a quarter turn.
    void add_swinging(const Piece& piece, const Grid& grid, double swing);
    void add(const Object& object, const Grid& grid);
    /// Adds a piece as darker and more askew, for a `damage_stage` above 0.
    void add_damaged(const Piece& piece, const Grid& grid, double swing, int stage);
};

[[nodiscard]] Drawing drawing_of(const Build& build, const Grid& grid);

/// The colliders and the sockets of the 500 pieces that are nearest to a point, for a game's author to check. Each
/// socket is a ball, with a rod that points the way that it faces.
[[nodiscard]] Drawing draw_colliders(const World& world, const Vec3& point);

inline constexpr int max_damage_stage = 3;

/// How damaged an object is to look, from 0 for not at all to `max_damage_stage`.
[[nodiscard]] int damage_stage(const World& world, ObjectId id);

/// The colour for a share of a piece's strength: blue for all of it, and then from green through yellow to red.
[[nodiscard]] Color color_of_support(double share);

/// The colliders of the 2,000 pieces with support that are nearest to a point, each in the colour of its support.
[[nodiscard]] Drawing draw_support(const World& world, const Vec3& point);

}  // namespace trowel
