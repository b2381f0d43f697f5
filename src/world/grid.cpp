#include <trowel/world/grid.hpp>

#include <algorithm>

namespace trowel {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    return found == list.end() ? nullptr : &*found;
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
    return kind != nullptr && !kind->collider.empty() ? kind->collider : std::vector{space_of(piece.form, lattice)};
}

}  // namespace trowel
