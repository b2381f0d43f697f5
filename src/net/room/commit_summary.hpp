#pragma once

#include "world/id_set.hpp"

#include <trowel/world/changes.hpp>

#include <span>

namespace trowel {

/// The objects of large edits. Telling every page of those at once would hold up all answers, so each hears in turn.
struct LargeEdits {
    IdSet parts;
    IdSet pieces;
    Bounds former_cells;  ///< Holds the cell that each of the pieces was placed at before.

    void add(const LargeEdits& other);
};

/// What one save changed, kept until every page has been told. Pages get objects as they then are, so only their ids
/// are kept.
struct CommitSummary {
    explicit CommitSummary(std::span<const Changes> changes);

    std::vector<ObjectId> objects;  ///< Of small edits.
    LargeEdits bulk;
    std::vector<GroupId> left_groups;  ///< That have lost a member.
    std::vector<std::string> blueprints;
    Changes others;                ///< Of players, areas and traits.
    std::vector<ObjectId> fallen;  ///< The first of the pieces that collapsed or were destroyed.
};

}  // namespace trowel
