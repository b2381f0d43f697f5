#include "base/existing.hpp"
#include "tools/frame.hpp"
#include "tools/proposals/proposal.hpp"
#include "world/id_lists.hpp"
#include "world/quantization.hpp"

#include <trowel/tools/editor.hpp>

#include <algorithm>
#include <set>

// Which groups the editor's clicks take, what is hidden or locked, and the selection's pivot.
namespace trowel {
namespace {

/// How many of the path's outer groups the session holds only some of. Moving those would tear them.
std::size_t count_split(const EditSession& session, const GroupPath& path) {
    const GroupPath* level = &path;
    while (!level->empty() && session.holds_all_of(level->id())) {
        level = &level->parent();
    }
    return level->depth();
}

Vec3 scale_of(const Object& object) {
    const auto* part = std::get_if<Part>(&object);
    return part != nullptr ? part->solid.size : Vec3{1};
}

}  // namespace

std::vector<ObjectId> Editor::with_held_groups(std::vector<ObjectId> ids) const {
    std::set<GroupId> groups;
    for (const ObjectId id : ids) {
        const GroupPath& path = world().group_path_of(id);
        if (const std::size_t split = count_split(session_, path); split < path.depth()) {
            groups.insert(path.first(split + 1).id());
        }
    }
    for (const GroupId group : groups) {
        std::ranges::copy(world().members_of(group), std::back_inserter(ids));
    }
    sort_and_drop_repeats(ids);
    return ids;
}

/// A click takes the outermost group. While all that is selected is within one of the object's groups, it goes one
/// further in, except that a shift-click on a group which is all of the selection takes that group out again.
std::vector<ObjectId> Editor::clicked_objects(ObjectId id, bool extend) const {
    if (!world().stands(id)) {
        return {};
    }
    const GroupPath& path = world().group_path_of(id);
    const std::vector<ObjectId>& selected = selection_.ids();
    const auto is_entered = [&](std::span<const ObjectId> members) {
        return !selected.empty() && std::ranges::includes(members, selected) &&
               (!extend || members.size() > selected.size());
    };
    for (std::size_t depth = count_split(session_, path) + 1; depth <= path.depth(); ++depth) {
        if (const std::span<const ObjectId> members = world().members_of(path.first(depth).id());
            !is_entered(members)) {
            return {members.begin(), members.end()};
        }
    }
    return {id};
}

void Editor::select_group(GroupId group) {
    select({});
    awaited_group_ = group;
    select_awaited_group();
}

void Editor::select_awaited_group() {
    if (!selection_.ids().empty() || !is_selecting()) {
        awaited_group_ = GroupId::none;
    }
    if (awaited_group_ != GroupId::none && session_.holds_all_of(awaited_group_)) {
        const std::span<const ObjectId> members = world().members_of(std::exchange(awaited_group_, GroupId::none));
        selection_.set({members.begin(), members.end()});
        refresh();
    }
}

void Editor::set_hidden(MarkedObjects hidden) {
    sight_.hidden = std::move(hidden);
    ++marks_revision_;
    // What cannot be seen must not be deleted by a stray key. A hidden part of a selected group still goes with it.
    const auto is_hidden = [&](ObjectId id) { return sight_.hidden.contains(world(), id); };
    if (std::ranges::all_of(selection_.ids(), is_hidden)) {
        selection_.set({});
    }
    cancel();
}

void Editor::set_locked(MarkedObjects locked) {
    sight_.locked = std::move(locked);
    ++marks_revision_;
    cancel();
}

void Editor::set_pivot(const std::optional<Vec3>& point) {
    pivot_.reset();
    if (point && is_within_limits(*point) && !selection_.ids().empty()) {
        const Object first = existing(world().object(selection_.ids().front()));
        const Spot spot = own_frame_of(first, world().lattice());
        pivot_ = {selection_.revision(), (*point - spot.position) * spot.rotation.matrix() / scale_of(first)};
    }
    known_frame_.reset();
    refresh();
}

std::optional<Vec3> Editor::pivot() const {
    const bool is_current = pivot_ && pivot_->selection_revision == selection_.revision();
    const std::optional<Object> first = is_current ? world().object(selection_.ids().front()) : std::nullopt;
    if (!pivot_ || !first) {
        return std::nullopt;
    }
    const Spot spot = own_frame_of(*first, world().lattice());
    return quantize(spot.position + spot.rotation.matrix() * (pivot_->within_first * scale_of(*first)));
}

}  // namespace trowel
