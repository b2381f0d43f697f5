#include "world/built_in_attachments.hpp"
#include "world/quantization.hpp"

#include <trowel/world/grid.hpp>

#include <algorithm>

namespace trowel {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    return found == list.end() ? nullptr : &*found;
}

/// A piece that has only a collider to show.
constexpr Color bare_color = Color::from_rgb(0xC9B08A);

Solid default_collider(const Piece& piece, bool is_lost, const Lattice& lattice) {
    // A free piece that the palette has lost may have been a coin, which must not come to fill a room.
    const double scale = is_lost && piece.is_free() ? 0.25 : 1;
    const Solid space = space_of(piece.form, lattice);
    return {.position = space.position * scale, .size = space.size * scale};
}

std::vector<LookPart> look_of_collider(Piece piece, const Grid& grid, std::size_t fixed) {
    piece.swing = 0;
    std::vector<LookPart> parts;
    for (const Solid& solid : grid.collider_of(piece)) {
        parts.push_back({.part = {.solid = solid, .color = bare_color}, .is_fixed = parts.size() < fixed});
    }
    return parts;
}

}  // namespace

const Variant* PieceKind::variant_named(std::string_view variant) const {
    return find_named(variants, variant);
}

const PieceKind* Grid::kind_named(std::string_view name) const {
    return find_named(palette, name);
}

std::vector<Solid> Grid::collider_of(const Piece& piece) const {
    const PieceKind* kind = kind_named(piece.name);
    std::vector<Solid> collider = kind != nullptr && !kind->collider.empty()
                                      ? kind->collider
                                      : std::vector{default_collider(piece, kind == nullptr, lattice)};
    if (kind != nullptr && kind->hinge && piece.swing != 0) {
        for (std::size_t index = kind->hinge->fixed_colliders; index < collider.size(); ++index) {
            collider[index] = kind->hinge->swung(collider[index], piece.swing);
        }
    }
    return collider;
}

std::vector<Part> Grid::parts_of(const Piece& piece, double swing) const {
    const PieceKind* kind = kind_named(piece.name);
    const Variant* variant = kind != nullptr ? kind->variant_named(piece.variant) : nullptr;
    const std::optional<Hinge> hinge = kind != nullptr ? kind->hinge : std::nullopt;
    const bool has_parts = kind != nullptr && !kind->parts.empty();
    const Pose pose = pose_of(piece, lattice);
    std::vector<Part> parts;
    for (auto [part, is_tinted, is_fixed] :
         has_parts ? kind->parts : look_of_collider(piece, *this, hinge ? hinge->fixed_colliders : 0)) {
        part.solid = pose.place(hinge && swing != 0 && !is_fixed ? hinge->swung(part.solid, swing) : part.solid);
        part.color = is_tinted && variant != nullptr ? variant->tint : part.color;
        parts.push_back(std::move(part));
    }
    return parts;
}

std::vector<Part> Grid::light_and_sign_parts_of(const Piece& piece) const {
    const PieceKind* kind = kind_named(piece.name);
    std::vector<Part> parts;
    const auto add = [&](const char* name, const Solid& solid) -> Part& {
        const Solid placed = pose_of(piece, lattice).place(solid);
        return parts.emplace_back(Part{.solid = placed, .transparency = 1, .collides = false, .name = name});
    };
    if (kind != nullptr && kind->light) {
        set_light(add("Light", {.position = kind->light->offset, .size = Vec3{min_part_size}}), kind->light->light);
    }
    if (kind != nullptr && kind->sign) {
        const Solid& box = kind->sign->box;
        set_sign(add("Sign", kind->hinge && piece.swing != 0 ? kind->hinge->swung(box, piece.swing) : box),
                 sign_on(piece));
    }
    return parts;
}

std::optional<Sign> Grid::sign_on(const Piece& piece) const {
    const PieceKind* kind = kind_named(piece.name);
    if (kind == nullptr || !kind->sign) {
        return std::nullopt;
    }
    Sign sign = sign_in(piece.attachments).value_or(kind->sign->sign);
    sign.face = kind->sign->sign.face;
    return sign;
}

bool is_door(const Object& object, const Grid& grid) {
    const auto* piece = std::get_if<Piece>(&object);
    const PieceKind* kind = piece != nullptr ? grid.kind_named(piece->name) : nullptr;
    return kind != nullptr && kind->hinge;
}

bool blocks_paths(const Object& object, const Grid& grid) {
    if (const auto* part = std::get_if<Part>(&object)) {
        return part->collides;
    }
    const PieceKind* kind = grid.kind_named(std::get<Piece>(object).name);
    return kind == nullptr || kind->blocks_paths;
}

Solid Hinge::swung(Solid solid, double quarter_turns) const {
    const Rotation turn = Rotation::about(up, 90 * quarter_turns);
    solid.position = quantize(point + turn.matrix() * (solid.position - point));
    solid.rotation = turn * solid.rotation;
    return solid;
}

}  // namespace trowel
