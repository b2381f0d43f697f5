#include "rules/command_descriptions.hpp"
#include "rules/targets.hpp"
#include "world/group_paths.hpp"
#include "world/id_lists.hpp"

#include <unordered_set>

namespace trowel {
namespace {

CommandInfo describe_any(Is<Command> auto& command, auto&& visit) {
    return std::visit([&](auto& alternative) { return describe(alternative, visit); }, command);
}

template <class Id>
void visit_targets(Is<Command> auto& command, const std::function<void(std::span<Id>)>& visit) {
    describe_any(command, [&]<class Member>(Member& member, const Field& /*field*/) {
        if constexpr (Is<Member, ObjectId>) {
            visit({&member, 1});
        } else if constexpr (Is<Member, std::vector<ObjectId>>) {
            visit(member);
        } else if constexpr (Is<Member, std::vector<Command>>) {
            for (auto& inner : member) {
                visit_targets<Id>(inner, visit);
            }
        }
    });
}

std::size_t objects_in_member(const auto& /*member*/) {
    return 0;
}

std::size_t objects_in_member(const ObjectId& /*id*/) {
    return 1;
}

template <class Entry>
std::size_t objects_in_member(const std::vector<Entry>& list) {
    return list.size();
}

std::size_t objects_in_member(const std::vector<Command>& commands) {
    std::size_t count = 0;
    for (const Command& command : commands) {
        count += std::max<std::size_t>(objects_in(command), 1);
    }
    return count;
}

}  // namespace

CommandInfo info_of(const Command& command) {
    return describe_any(command, ignore_fields);
}

bool names_any(const Command& command, const std::function<bool(ObjectId)>& is_wanted) {
    bool found = false;
    visit_targets<const ObjectId>(command, [&](auto ids) { found = found || std::ranges::any_of(ids, is_wanted); });
    return found;
}

void replace_targets(Command& command, const std::function<ObjectId(ObjectId)>& replacement) {
    visit_targets<ObjectId>(command, [&](auto ids) { std::ranges::transform(ids, ids.begin(), replacement); });
}

void drop_repeated_targets(Command& command) {
    describe_any(command, []<class Member>(Member& member, const Field& /*field*/) {
        if constexpr (Is<Member, std::vector<ObjectId>>) {
            sort_and_drop_repeats(member);
        } else if constexpr (Is<Member, std::vector<Command>>) {
            std::ranges::for_each(member, drop_repeated_targets);
        }
    });
}

std::size_t objects_in(const Command& command) {
    std::size_t count = 0;
    describe_any(command, [&](const auto& member, const Field& /*field*/) { count += objects_in_member(member); });
    return count;
}

std::size_t things_made_by(const CommandBatch& batch) {
    std::size_t count = 0;
    for (const Command& command : batch.commands) {
        const auto* area = std::get_if<SetArea>(&command);
        count += is_one_of<PlaceParts, PlacePieces, PlaceBuild>(command) ? objects_in(command) : 0;
        count += is_one_of<GrantPiece>(command) || (area != nullptr && area->id == ObjectId::none) ? 1U : 0U;
    }
    return count;
}

std::size_t attachment_bytes_in(std::span<const Edit> edits) {
    const auto bytes_of = [](const std::optional<Object>& object) {
        return object && !attachments_of(*object).empty() ? attachments_of(*object).bytes() : 0;
    };
    std::size_t bytes = 0;
    for (const Edit& edit : edits) {
        bytes += std::max(bytes_of(edit.before), bytes_of(edit.after));
    }
    return bytes;
}

std::size_t group_bytes_in(std::span<const Edit> edits) {
    constexpr std::size_t bytes_of_group = 16;
    std::unordered_set<GroupId> seen;
    std::size_t bytes = 0;
    for (const Edit& edit : edits) {
        const GroupPath* level = edit.after ? &detailed_path_of(*edit.after) : nullptr;
        for (; level != nullptr && !level->empty() && seen.insert(level->id()).second; level = &level->parent()) {
            bytes += bytes_of_group + level->name().size();
        }
    }
    return bytes;
}

}  // namespace trowel
