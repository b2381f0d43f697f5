#include "net/room/commit_summary.hpp"

#include "rules/access.hpp"
#include "world/group_paths.hpp"
#include "world/object_refs.hpp"
#include "world/record_descriptions.hpp"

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

void add_to_rect(const World& /*world*/, const Part& part, MapRect& rect) {
    rect.include(bounds_of(part.solid));
}

void add_to_rect(const World& world, const Piece& piece, MapRect& rect) {
    for (const Solid& solid : world.solids_of(piece)) {
        rect.include(bounds_of(solid));
    }
}

void note_singly(const auto& changes, const World& world, std::vector<EditedObject>& objects) {
    for (const auto& [id, before, after] : changes) {
        MapRect rect;
        for (const auto* end : {pointer_to(before), pointer_to(after)}) {
            if (end != nullptr && (end->group != GroupId::none || ObjectRef(end).is_stored())) {
                rect = MapRect::everywhere();
            } else if (end != nullptr) {
                add_to_rect(world, *end, rect);
            }
        }
        objects.push_back({id, rect});
    }
}

PlayerId only_viewer_of(const Change<TraitKey, Trait>& change, const Game& game) {
    const auto& [key, before, after] = change;
    const PlayerId audience = after.value_or(before.value_or(Trait())).audience;
    const bool is_private = (!before || before->audience == audience) && seen_by_of(game, key) == SeenBy::everyone &&
                            !is_shown_to(game, key, audience, PlayerId::none);
    return is_private ? audience : PlayerId::none;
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

CommitSummary::CommitSummary(std::span<const Changes> changes, const World& world, const Game& game) {
    static_assert(record_kind_count == 6, "Keep the changes of the new kind");
    for (const Changes& each : changes) {
        if (each.parts.size() + each.pieces.size() > most_in_small_edit) {
            note_in_bulk(each, bulk);
        } else {
            note_singly(each.parts, world, objects);
            note_singly(each.pieces, world, objects);
        }
        note_left_groups(each.parts, left_groups);
        note_left_groups(each.pieces, left_groups);
        for (const auto& change : each.blueprints) {
            blueprints.push_back(change.id);
        }
        others.append({.players = each.players, .areas = each.areas, .traits = each.traits});
    }
    for (const auto& change : others.traits) {
        trait_viewers.push_back(only_viewer_of(change, game));
    }
}

}  // namespace trowel
