#include "rules/new_groups.hpp"
#include "rules/targets.hpp"
#include "script/reading.hpp"

#include <trowel/rules/groups.hpp>

#include <array>

// The operations that make, change and list groups.
namespace trowel::script {
namespace {

/// Throws `BadValue` if the world has no such group.
GroupId existing_group(const World& world, GroupId group) {
    if (world.members_of(group).empty()) {
        throw BadValue("No such group: " + std::to_string(static_cast<std::uint32_t>(group)));
    }
    return group;
}

/// Objects by their ids, or one group.
struct ObjectsOrGroup {
    std::vector<ObjectId> ids;
    std::optional<GroupId> group;
};

ObjectsOrGroup read_objects_or_group(Fields& fields, const char* doc) {
    fields.require_any({"id", "ids", "group"});
    const auto id = fields.optional<ObjectId>("id");
    const auto ids = fields.optional<std::vector<ObjectId>>("ids");
    const auto group = fields.optional<GroupId>({"group", doc});
    if (std::ranges::count(std::array{id.has_value(), ids.has_value(), group.has_value()}, true) > 1) {
        fields.reject(group ? "Give objects or a group, not both" : "Give id or ids, not both");
    }
    return {id ? std::vector{*id} : ids.value_or(std::vector<ObjectId>()), group};
}

Reply make_group(const Call& call) {
    const auto command = read_command<Group>(call.fields);
    call.fields.finish();
    const GroupId next = NewGroups(call.target.world().last_group()).take();
    const Answer answer = submit(call, command);
    if (answer.refusal || call.dry) {
        return answer.refusal ? Reply(*answer.refusal) : Json::object();
    }
    return Json{{"group", answer.first_group != GroupId::none ? answer.first_group : next}};
}

Reply end_groups(const Call& call) {
    const auto [ids, group] = read_objects_or_group(call.fields, "A group at any depth, in place of objects.");
    call.fields.finish();
    const World& world = call.target.world();
    const std::span<const ObjectId> members = world.members_of(group ? existing_group(world, *group) : GroupId::none);
    return edit(call, Ungroup{group ? std::vector(members.begin(), members.end()) : world.with_groups(ids)});
}

Reply rename_group(const Call& call) {
    const auto group = call.fields.required<GroupId>("group");
    auto name = call.fields.required<std::string>(Field("name").within(name_lengths));
    call.fields.finish();
    const World& world = call.target.world();
    return edit(call, RenameGroup{reference_to(world, existing_group(world, group)), std::move(name)});
}

Reply regroup(const Call& call) {
    const auto [ids, group] = read_objects_or_group(call.fields, "A group to move, in place of objects.");
    const auto given = call.fields.optional<GroupId>({"into", "If null or left out, they leave all groups."});
    call.fields.finish();

    const World& world = call.target.world();
    const GroupId into = given ? existing_group(world, *given) : GroupId::none;
    if (group) {
        return edit(call, move_group(world, existing_group(world, *group), into));
    }
    const GroupReference from{ids.size() == 1 ? ids.front() : ObjectId::none};
    return edit(call, Regroup{ids, reference_to(world, into), from});
}

Json json_of_group(const GroupPath& group) {
    const GroupId parent = group.parent().id();
    return {{"group", group.id()}, {"name", group.name()}, {"parent", parent != GroupId::none ? Json(parent) : Json()}};
}

Reply list_groups(const Call& call) {
    const auto id =
        call.fields.optional<ObjectId>({"id", "If given, only its groups are listed, the outermost first."});
    call.fields.finish();
    const World& world = call.target.world();
    if (id && !world.contains(*id)) {
        return no_such_object(*id);
    }

    Json list = Json::array();
    const GroupPath& own = world.group_path_of(id.value_or(ObjectId::none));
    for (std::size_t depth = 1; depth <= own.depth(); ++depth) {
        list.push_back(json_of_group(own.first(depth)));
    }
    for (const GroupId group : id ? std::vector<GroupId>() : world.group_ids()) {
        list.push_back(json_of_group(world.group_path_of(group)));
    }
    constexpr std::uint64_t steps_of_listing = 32;
    call.target.charge(steps_of_listing * list.size());
    return Json{{"groups", std::move(list)}};
}

Reply select_groups(const Call& call) {
    const auto [ids, group] = read_objects_or_group(call.fields, "A group whose members are wanted, at any depth.");
    call.fields.finish();
    const World& world = call.target.world();
    if (group) {
        const std::span<const ObjectId> members = world.members_of(existing_group(world, *group));
        return Json{{"ids", std::vector(members.begin(), members.end())}};
    }
    const Result<std::vector<ObjectId>> standing = checked_targets(world, ids);
    return standing ? Reply(Json{{"ids", world.with_groups(*standing)}}) : standing.refusal();
}

}  // namespace

std::span<const Operation> group_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"group", make_group, player_edit, "Makes one new group of the objects.", "group: integer"},
        {"ungroup", end_groups, player_edit, "Ends each outermost group that one of the objects is in, or one group."},
        {"rename_group", rename_group, player_edit, "Gives a group a name."},
        {"regroup", regroup, player_edit, "Moves objects or a group into another group, or out of all."},
        {"groups", list_groups, read_only, "Lists the groups, each with its name and its parent.", "groups: groups"},
        {"select", select_groups, read_only, "Adds the rest of their groups to objects, or lists a group's members.",
         "ids: ids"},
    });
    return table;
}

}  // namespace trowel::script
