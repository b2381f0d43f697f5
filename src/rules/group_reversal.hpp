#pragma once

#include <trowel/rules/edit.hpp>
#include <trowel/world/world.hpp>

#include <span>
#include <vector>

// Each member of a group has the group's name and its parents. These keep the members agreeing when some of them are
// put back as they once were.

namespace trowel {

/// Whether the edit gives another name or parent to a group that its object stays in.
[[nodiscard]] bool alters_group(const Edit& edit);

/// A group keeps its present name and parents unless the edits have all its members. An object that comes back into
/// such a group is given those. The answer is the objects whose edits would alter such a group, and cannot be made.
[[nodiscard]] std::vector<ObjectId> fit_to_present_groups(const World& world, std::span<Edit> edits);

}  // namespace trowel
