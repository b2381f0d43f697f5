#pragma once

#include <trowel/world/light.hpp>
#include <trowel/world/object.hpp>
#include <trowel/world/part.hpp>
#include <trowel/world/piece.hpp>
#include <trowel/world/sign.hpp>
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
    bool tinted = true;     ///< Whether a variant's tint replaces the part's colour.
    bool is_fixed = false;  ///< Whether the part stays still as its piece swings, as a door's frame does.
};

/// A glTF model. It is scaled and turned, stood with its lowest point on the piece's origin, and then offset.
struct Model {
    std::string path{};  ///< The model's file, relative to the game's folder.
    int turns = 0;
    Vec3 scale{1};
    Vec3 offset{0};
    /// The name of the node that swings when the piece opens, with all below it. If empty, the whole model swings.
    std::string swinging_node{};
};

/// The upright line about which a door or a gate opens.
struct Hinge {
    Vec3 point{0};                    ///< A point on the hinge, in the piece's frame.
    std::size_t fixed_colliders = 0;  ///< This many of the collider's first solids stay where they are.

    /// Swings a solid about the hinge in the piece's frame, by up to a quarter turn either way. A full one is exact.
    [[nodiscard]] Solid swung(Solid solid, double quarter_turns) const;
};

/// The kinds of face that a free piece can rest on. A floor or a ceiling is within 60 degrees of level.
enum class RestFace : std::uint8_t { floor, wall, ceiling };

inline constexpr std::size_t max_sockets_per_piece = 64;

/// A point of a piece at which a free piece can join it. Two sockets join at one point, facing each other.
struct PieceSocket {
    std::string kind{};
    Vec3 position{0};                    ///< In the piece's frame.
    Vec3 facing{0, 0, 1};                ///< In the piece's frame, and of any length above zero.
    std::vector<std::string> accepts{};  ///< If not empty, the kinds that the socket joins, in place of its own.
};

inline constexpr int max_support_strength = 1'000'000;
inline constexpr std::int64_t max_piece_health = 100'000'000;

/// How well a kind of piece stands. Each number is from 1 to `max_support_strength`.
struct SupportMaterial {
    int strength = 100;    ///< What a piece has on the ground, and the most that it ever has.
    int loss_up = 10;      ///< How much less a piece has than one that it rests on.
    int loss_across = 25;  ///< How much less a piece has than any other that it touches.
};

/// A light that a kind of piece gives, whatever it is drawn as.
struct PieceLight {
    Vec3 offset{0};  ///< Where the light is, in the piece's frame.
    Light light{};
};

/// Where a piece shows what a player has written on it.
struct PieceSign {
    Solid box{};  ///< In the piece's frame. The text is on one face of this box.
    Sign sign{};  ///< The face, and the text and the colour that the piece has until it is written on.
};

/// An item of a game's palette. Its frame has its origin at the bottom centre of its footprint or edge.
struct PieceKind {
    std::string name{};   ///< The name by which saved pieces refer to this kind.
    std::string label{};  ///< The name that players see.
    Form form{};
    bool grounded = false;  ///< Whether the piece stands on the ground, rather than on its level's plane.
    std::vector<Variant> variants{};
    std::vector<Solid> collider{};  ///< What the piece collides as. If empty, the box that fits its slots.
    Traits traits{};                ///< The traits that each piece has until they are written.
    bool blocks_paths = true;       ///< If false, paths and villagers go through the piece.
    std::optional<Hinge> hinge{};   ///< Set if the piece swings, as a door does.

    /// The piece's glTF model. Without one, the piece is drawn as its `parts`, or else as its collider.
    std::optional<Model> model{};
    std::vector<LookPart> parts{};
    /// If not empty, each piece is batched alone, for the front end's view of this name to animate.
    std::string view{};
    std::string description{};         ///< Tells players what the piece is for.
    bool for_sale = true;              ///< If false, only the game places the piece, and a palette leaves it out.
    std::vector<std::string> verbs{};  ///< The names of the game's verbs that the piece offers.
    std::string category{};            ///< The section of the palette that lists the piece. If empty, it is in none.
    std::vector<std::string> tags{};   ///< What the piece is, for the `needs` of free pieces.
    /// Where free pieces can join the piece. A free piece that has no sockets is carried by what it rests on.
    std::vector<PieceSocket> sockets{};
    double overlap = 0;  ///< How deeply the piece may overlap another, where one of the two is free.

    // Only a free piece uses these.
    /// What the piece may rest on. On a wall it has its low-z side to the face.
    std::vector<RestFace> rests_on{RestFace::floor};
    std::vector<std::string> needs{};  ///< If not empty, what holds the piece must have one of these tags.
    double snap = 0;                   ///< The step in which the ghost moves along a face; 0 for none.
    double turn_step = 15;             ///< The degrees by which each press of Rotate turns the ghost.

    std::optional<SupportMaterial> support{};  ///< Without this, the piece needs no support and gives none.
    /// If above zero, the starting value of the trait `health`. A piece whose health reaches zero is destroyed.
    std::int64_t max_health = 0;
    /// If above zero, the hours of the game's clock in which a piece that is in no private area loses `max_health`.
    double decay_hours = 0;
    std::vector<std::string> upgrades_to{};  ///< The kinds that `Upgrade` may change the piece to.

    std::optional<PieceLight> light{};  ///< Besides any lights that its `parts` have.
    std::optional<PieceSign> sign{};    ///< Set if players can write on the piece.

    /// The variant of that name, or null if the kind declares none.
    [[nodiscard]] const Variant* variant_named(std::string_view variant) const;
};

/// A lattice, and the pieces that may stand on it.
struct Grid {
    Lattice lattice{};
    std::vector<PieceKind> palette{};
    double support_gap = 0.05;  ///< Pieces whose colliders come this near touch, and so may support each other.

    /// The kind of that name, or null if the palette has none.
    [[nodiscard]] const PieceKind* kind_named(std::string_view name) const;
    /// A piece's collider in its own frame, open or shut. If the palette has lost it, the box that fits its slots.
    [[nodiscard]] std::vector<Solid> collider_of(const Piece& piece) const;
    /// The parts of a piece's look, or else of its collider, in its variant's tint and where they are in the world.
    /// `swing` is the share of a quarter turn that a door has made.
    [[nodiscard]] std::vector<Part> parts_of(const Piece& piece, double swing) const;
    /// Wholly transparent parts that have the `light` and the `sign` of the piece's kind, where they are in the world.
    [[nodiscard]] std::vector<Part> light_and_sign_parts_of(const Piece& piece) const;
    /// What is written on a piece; nothing unless its kind has a `sign`.
    [[nodiscard]] std::optional<Sign> sign_on(const Piece& piece) const;
};

/// Whether the object is a piece whose kind swings.
[[nodiscard]] bool is_door(const Object& object, const Grid& grid);
/// Whether paths and villagers go round the object.
[[nodiscard]] bool blocks_paths(const Object& object, const Grid& grid);

}  // namespace trowel
