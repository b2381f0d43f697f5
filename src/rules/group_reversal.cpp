#include "rules/group_reversal.hpp"

#include "rules/whole_groups.hpp"
#include "world/group_paths.hpp"

#include <algorithm>

namespace trowel {
namespace {

bool ends_in_group(const Edit& edit) {
    return edit.after && group_of(*edit.after) != GroupId::none;
}

/// The innermost group of the path that has a member which is not being edited.
const GroupPath& innermost_kept(const GroupPath& path, const WholeGroups& edited) {
    return path.first(edited.outer_count(path));
}

}  // namespace

bool alters_group(const Edit& edit) {
    if (!edit.before || !edit.after || !ends_in_group(edit)) {
        return false;
    }
    const GroupPath before = group_path_of(*edit.before);
    bool is_altered = false;
    for_each_level(group_path_of(*edit.after), [&](const GroupPath& level) {
        const GroupPath& earlier = before.as_far_as(level.id());
        is_altered = is_altered || (!earlier.empty() && earlier != level);
    });
    return is_altered;
}

std::vector<ObjectId> fit_to_present_groups(const World& world, std::span<Edit> edits) {
    if (std::ranges::none_of(edits, ends_in_group)) {
        return {};
    }
    std::vector<ObjectId> ids(edits.size());
    std::ranges::transform(edits, ids.begin(), &Edit::id);
    const WholeGroups edited(world, ids);

    std::vector<ObjectId> conflicts;
    for (Edit& edit : edits) {
        const GroupPath wanted = edit.after ? group_path_of(*edit.after) : GroupPath();
        const GroupPath& kept = innermost_kept(wanted, edited);
        if (kept.empty() || kept == world.group_path_of(kept.id())) {
            continue;
        }
        if (!world.group_path_of(edit.id).as_far_as(kept.id()).empty()) {
            conflicts.push_back(edit.id);
        } else if (edit.after) {
            const GroupPath& present = world.group_path_of(kept.id());
            const GroupPath path = with_start_replaced(wanted, kept.depth(), present);
            set_group_path(*edit.after, path.is_sound() ? path : present);
        }
    }
    return conflicts;
}

}  // namespace trowel
