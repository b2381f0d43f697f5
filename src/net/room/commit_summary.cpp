#include "net/room/commit_summary.hpp"

#include "world/group_paths.hpp"
#include "world/record_descriptions.hpp"

#include <iterator>

namespace trowel {
namespace {

constexpr std::size_t most_in_small_edit = 64;

void note_in_bulk(const Changes& changes, LargeEdits& bulk) {
    for (const auto& change : changes.parts) {
        bulk.parts.insert(change.id);
    }
    for (const auto& [id, before, after] : changes.pieces) {
        bulk.pieces.insert(id);
        if (before && !before->is_free()) {
            bulk.former_cells.include({before->placement.cell, before->placement.cell});
        }
    }
}

void note_left_groups(const auto& changes, std::vector<GroupId>& groups) {
    for (const auto& change : changes) {
        for_each_group_left(change, [&](GroupId group) {
            // Neighbours mostly leave the same few.
            const std::span recent = std::span(groups).last(std::min(groups.size(), max_group_depth));
            if (std::ranges::find(recent, group) == recent.end()) {
                groups.push_back(group);
            }
        });
    }
}

}  // namespace

void LargeEdits::add(const LargeEdits& other) {
    parts.insert_all(other.parts);
    pieces.insert_all(other.pieces);
    former_cells.include(other.former_cells);
}

CommitSummary::CommitSummary(std::span<const Changes> changes) {
    static_assert(record_kind_count == 6, "Keep the changes of the new kind");
    for (const Changes& each : changes) {
        if (each.parts.size() + each.pieces.size() > most_in_small_edit) {
            note_in_bulk(each, bulk);
        } else {
            std::ranges::copy(each.object_ids(), std::back_inserter(objects));
        }
        note_left_groups(each.parts, left_groups);
        note_left_groups(each.pieces, left_groups);
        for (const auto& change : each.blueprints) {
            blueprints.push_back(change.id);
        }
        others.append({.players = each.players, .areas = each.areas, .traits = each.traits});
    }
}

}  // namespace trowel
