#pragma once

#include "net/room/map_rect.hpp"
#include "world/id_set.hpp"

#include <trowel/rules/judge.hpp>

#include <span>

namespace trowel {

/// The objects of large edits. Telling every page of those at once would hold up all answers, so each hears in turn.
struct LargeEdits {
    IdSet parts;
    IdSet pieces;
    Bounds former_cells;  ///< Holds the cell that each of the pieces was placed at before.

    void add(const LargeEdits& other);
};

/// An object of a small edit.
struct EditedObject {
    ObjectId id;
    /// Where it stood and stands. It is everywhere for one that a page may hold for its group or its storage.
    MapRect rect;
};

/// What one save changed, kept until every page has been told. Pages get objects as they then are, so only their ids
/// are kept.
struct CommitSummary {
    CommitSummary(std::span<const Changes> changes, const World& world, const Game& game);

    std::vector<EditedObject> objects;
    LargeEdits bulk;
    std::vector<GroupId> left_groups;  ///< That have lost a member.
    std::vector<std::string> blueprints;
    Changes others;  ///< Of players, areas and traits.
    /// For each of those traits, the only player who may see it; none if others may.
    std::vector<PlayerId> trait_viewers;
    std::vector<ObjectId> fallen;  ///< The first of the pieces that collapsed or were destroyed.
};

}  // namespace trowel
