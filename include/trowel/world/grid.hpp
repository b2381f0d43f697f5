#pragma once

#include <trowel/world/object.hpp>
#include <trowel/world/part.hpp>
#include <trowel/world/piece.hpp>
#include <trowel/world/trait.hpp>

namespace trowel {

/// A named tint, which a placement picks.
struct Variant {
    std::string name{};
    Color tint{};
};

/// A part of a piece's look, in the piece's frame.
struct LookPart {
    Part part{};
    bool tinted = true;     ///< Whether a variant gives it its colour.
    bool is_fixed = false;  ///< Whether it stays as its piece swings, as a door's frame does.
};

/// A glTF model. It is scaled and turned, stood with its lowest point on the piece's origin, and then offset.
struct Model {
    std::string path{};  ///< Within the game's folder.
    int turns = 0;
    Vec3 scale{1};
    Vec3 offset{0};
};

/// The upright line about which a door or a gate opens.
struct Hinge {
    Vec3 point{0};                    ///< In the piece's frame.
    std::size_t fixed_colliders = 0;  ///< This many of the collider's first solids stay where they are.

    /// Within the piece's frame, by up to a quarter turn either way. A whole one is exact.
    [[nodiscard]] Solid swung(Solid solid, double quarter_turns) const;
};

/// An item of a game's palette. Its frame has its origin at the bottom centre of its footprint or edge.
struct PieceKind {
    std::string name{};   ///< Saved pieces are known by it.
    std::string label{};  ///< For players.
    Form form{};
    bool grounded = false;  ///< Whether it stands on the ground, rather than on its level's plane.
    std::vector<Variant> variants{};
    std::vector<Solid> collider{};  ///< If empty, the box that fits its slots.
    Traits traits{};                ///< What each piece has until they are written.
    bool blocks_paths = true;       ///< If not, paths and villagers go through it.
    std::optional<Hinge> hinge{};   ///< If it swings.

    /// Its look is the model, or else the parts, or else its collider.
    std::optional<Model> model{};
    std::vector<LookPart> parts{};
    /// If not empty, each piece is batched alone, for the front end's view of this name to animate.
    std::string view{};
    std::string description{};  ///< Tells players what it is for.

    /// Null if it declares none of that name.
    [[nodiscard]] const Variant* variant_named(std::string_view variant) const;
};

/// A lattice, and the pieces that may stand on it.
struct Grid {
    Lattice lattice{};
    std::vector<PieceKind> palette{};

    /// Null if the palette has no such piece.
    [[nodiscard]] const PieceKind* kind_named(std::string_view name) const;
    /// In the piece's own frame, open or shut. A piece that the palette has lost is the box that fits its slots.
    [[nodiscard]] std::vector<Solid> collider_of(const Piece& piece) const;
    /// The parts of its look, or failing those its collider, in its variant's tint and where they are in the world.
    /// A door has made the share of a quarter turn that `swing` says.
    [[nodiscard]] std::vector<Part> parts_of(const Piece& piece, double swing) const;
};

/// Whether it is a piece whose kind swings.
[[nodiscard]] bool is_door(const Object& object, const Grid& grid);
/// Whether paths and villagers go round it.
[[nodiscard]] bool blocks_paths(const Object& object, const Grid& grid);

}  // namespace trowel
