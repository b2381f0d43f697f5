#pragma once

#include <trowel/world/changes.hpp>

// A player's traits and storage are for that player's pages alone.
namespace trowel {

/// A world's contents, without what is kept from the viewer.
[[nodiscard]] Writes seen_by(PlayerId viewer, Writes contents);

/// The writes that bring the viewer's replica through the changes. What goes out of their sight is removed.
[[nodiscard]] Writes seen_by(PlayerId viewer, const Changes& changes);

/// The players who see more of the changes than others do.
[[nodiscard]] std::vector<PlayerId> confidants_of(const Changes& changes);

}  // namespace trowel
