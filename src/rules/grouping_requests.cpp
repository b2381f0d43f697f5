#include "rules/grouping.hpp"
#include "rules/new_groups.hpp"
#include "rules/request.hpp"
#include "rules/whole_groups.hpp"
#include "world/record_descriptions.hpp"

#include <trowel/rules/groups.hpp>

#include <algorithm>
#include <set>

// The commands that change which groups objects are in, and what those are called.

namespace trowel {
namespace {

Refusal no_such_group() {
    return invalid("That group has gone");
}

/// `change(path)` gives the groups that an object with that path is to be in. The objects stand.
template <class Change>
Result<Plan> plan_paths(const World& world, std::span<const ObjectId> ids, Change change) {
    PathCache changed(std::move(change));
    Plan planned;
    planned.edits.reserve(ids.size());
    for (const ObjectId id : ids) {
        const GroupPath& path = changed(world.group_path_of(id));
        if (!path.is_sound()) {
            return invalid("Groups nest at most 32 deep");
        }
        Object after = existing(world.object(id));
        set_group_path(after, path);
        planned.edits.push_back({Action::alter, id, world.object(id), std::move(after)});
    }
    return planned;
}

/// The innermost group that holds all the objects, and others too.
const GroupPath& enclosing_group(const GroupPath& of_any, const WholeGroups& whole) {
    const GroupPath* level = &of_any.first(whole.outer_count(of_any));
    while (!level->empty() && !whole.holds_all_objects(level->id())) {
        level = &level->parent();
    }
    return *level;
}

/// Edits that change nothing, so that the player is judged for what each builder has in the group that is being added
/// to. Otherwise anybody could keep another's group from moving, by adding a protected part of their own.
void add_edits_of_members(const World& world, GroupId group, Plan& plan) {
    std::set<std::pair<PlayerId, bool>> judged;
    for (const ObjectId member : world.members_of(group)) {
        const Object object = existing(world.object(member));
        const auto* part = std::get_if<Part>(&object);
        const PlayerId builder = std::visit([](const auto& either) { return either.placed_by; }, object);
        if (!judged.emplace(builder, part == nullptr || part->is_protected).second) {
            continue;
        }
        const auto place = std::ranges::lower_bound(plan.edits, member, {}, &Edit::id);
        if (place == plan.edits.end() || place->id != member) {
            plan.edits.insert(place, {Action::alter, member, object, object});
        }
    }
}

std::size_t shared_depth(const GroupPath& one, const GroupPath& other) {
    std::size_t depth = std::min(one.depth(), other.depth());
    while (depth > 0 && one.first(depth) != other.first(depth)) {
        --depth;
    }
    return depth;
}

/// One command could not move or end a larger group.
bool would_outgrow_limit(const World& world, GroupId group, std::span<const ObjectId> ids) {
    const auto is_new = [&](ObjectId id) { return world.group_path_of(id).outermost() != group; };
    const auto added = static_cast<std::size_t>(std::ranges::count_if(ids, is_new));
    return added > 0 && world.members_of(group).size() + added > max_objects_per_command;
}

}  // namespace

GroupReference reference_to(const World& world, GroupId group) {
    const std::span<const ObjectId> members = world.members_of(group);
    if (members.empty()) {
        return {};
    }
    const GroupPath& path = world.group_path_of(members.front());
    return {members.front(), static_cast<std::uint32_t>(path.depth() - path.as_far_as(group).depth())};
}

const GroupPath& group_path_of(const World& world, const GroupReference& group) {
    const GroupPath& path = world.group_path_of(group.member);
    return path.first(path.depth() - std::min<std::size_t>(group.levels_out, path.depth()));
}

Regroup move_group(const World& world, GroupId group, GroupId into) {
    const std::span<const ObjectId> members = world.members_of(group);
    return {{members.begin(), members.end()},
            reference_to(world, into),
            reference_to(world, world.group_path_of(group).parent().id())};
}

void leave_divided_groups(const World& world, Plan& plan) {
    std::vector<ObjectId> ids(plan.edits.size());
    std::ranges::transform(plan.edits, ids.begin(), &Edit::id);
    const WholeGroups whole(world, ids);
    for (Edit& edit : plan.edits) {
        const GroupPath& path = world.group_path_of(edit.id);
        if (edit.after && !path.empty()) {
            const std::size_t kept = shared_depth(path, group_path_of(*edit.after));
            const std::size_t left = std::max(whole.outer_count(path), kept + 1);
            set_group_path(*edit.after, with_start_replaced(path, left, path.first(kept)));
        }
    }
}

std::uint64_t steps_for_unnamed_members(const World& world, const Command& command) {
    constexpr std::uint64_t steps_of_renaming = 128;
    constexpr std::uint64_t steps_of_reading = 8;
    if (const auto* rename = std::get_if<RenameGroup>(&command)) {
        return steps_of_renaming * world.members_of(group_path_of(world, rename->group).id()).size();
    }
    const auto* regroup = std::get_if<Regroup>(&command);
    return regroup != nullptr
               ? steps_of_reading * world.members_of(group_path_of(world, regroup->into).outermost()).size()
               : 0;
}

Result<Plan> plan(const Request& request, const Group& command) {
    const World& world = request.world;
    const Result<std::vector<ObjectId>> ids = checked_targets(world, command.ids);
    if (!ids || ids->size() < 2) {
        return ids ? invalid("A group needs two objects or more") : ids.refusal();
    }
    if (command.name.size() > max_name_bytes) {
        return invalid(name_too_long);
    }

    const WholeGroups whole(world, command.nest ? *ids : std::span<const ObjectId>());
    const GroupPath made(command.nest ? enclosing_group(world.group_path_of(ids->front()), whole) : GroupPath(),
                         NewGroups(world.last_group()).take(), command.name);
    return plan_paths(world, *ids,
                      [&](const GroupPath& path) { return with_start_replaced(path, whole.outer_count(path), made); });
}

Result<Plan> plan(const Request& request, const Ungroup& command) {
    const Result<std::vector<ObjectId>> ids = checked_targets(request.world, command.ids);
    if (!ids) {
        return ids.refusal();
    }
    const WholeGroups whole(request.world, *ids);
    return plan_paths(request.world, *ids, [&](const GroupPath& path) {
        const std::size_t outer = whole.outer_count(path);
        return outer < path.depth() ? with_start_replaced(path, outer + 1, path.first(outer)) : GroupPath();
    });
}

Result<Plan> plan(const Request& request, const RenameGroup& command) {
    const GroupPath& group = group_path_of(request.world, command.group);
    if (group.empty() || command.name.size() > max_name_bytes) {
        return group.empty() ? no_such_group() : invalid(name_too_long);
    }
    const std::span<const ObjectId> members = request.world.members_of(group.id());
    if (const auto refusal = check_count(members.size())) {
        return *refusal;
    }
    const GroupPath renamed(group.parent(), group.id(), command.name);
    return plan_paths(request.world, members, [&](const GroupPath& path) {
        return with_start_replaced(path, path.as_far_as(group.id()).depth(), renamed);
    });
}

Result<Plan> plan(const Request& request, const Regroup& command) {
    const World& world = request.world;
    const Result<std::vector<ObjectId>> ids = checked_targets(world, command.ids);
    const GroupPath& into = group_path_of(world, command.into);
    if (!ids || (into.empty() && command.into.member != ObjectId::none)) {
        return ids ? no_such_group() : ids.refusal();
    }
    if (!into.empty() && would_outgrow_limit(world, into.outermost(), *ids)) {
        return invalid("A group holds at most 100000 objects");
    }

    const WholeGroups whole(world, *ids);
    const GroupId from = group_path_of(world, command.from).id();
    const auto left_count = [&](const GroupPath& path) {
        return std::max(whole.outer_count(path), path.as_far_as(from).depth());
    };
    if (const GroupPath& own = world.group_path_of(command.into.member); into.depth() > left_count(own)) {
        return invalid("A group cannot go into itself");
    }

    Result<Plan> planned = plan_paths(
        world, *ids, [&](const GroupPath& path) { return with_start_replaced(path, left_count(path), into); });
    if (planned && !into.empty()) {
        add_edits_of_members(world, into.outermost(), *planned);
    }
    return planned;
}

}  // namespace trowel
