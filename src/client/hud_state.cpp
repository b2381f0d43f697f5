#include <trowel/client/hud_state.hpp>
#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/on_foot.hpp>

namespace trowel {

SelectionSummary summarize_selection(const Editor& editor) {
    const World& world = editor.world();
    const std::vector<ObjectId>& ids = editor.selection().ids();
    SelectionSummary summary;
    std::set<GroupId> groups;
    Build build;
    for (const ObjectId id : ids) {
        // A host that is told of an answer may ask before the editor has heard what that removed.
        std::optional<Object> found = world.object(id);
        if (!found) {
            continue;
        }
        const Object& object = build.emplace_back(std::move(*found));
        summary.builders.insert(placer_of(object));
        groups.insert(group_of(object));
        if (const auto* piece = std::get_if<Piece>(&object)) {
            summary.kinds.insert(piece->name);
            ++summary.piece_count;
        }
    }
    summary.part_count = build.size() - summary.piece_count;
    summary.bounds = bounds_of(build, world.lattice());
    summary.is_one_group =
        groups.size() == 1 && ids.size() > 1 && world.members_of(*groups.begin()).size() == ids.size();
    summary.group_count = groups.size() - groups.count(GroupId::none);
    summary.refund = refund_of(editor.session().rules().game.economy, build);
    return summary;
}

std::optional<DoorPrompt> door_prompt(const Editor& editor) {
    const World& world = editor.world();
    const ObjectId id = door_at_hand(editor);
    const std::optional<Piece> door = world.piece(id);
    if (!door) {
        return std::nullopt;
    }
    const Solid space = pose_of(*door, world.lattice()).place(space_of(door->form, world.lattice()));
    const std::optional<Refusal> refusal = editor.session().check(Use{id});
    return DoorPrompt{.is_open = door->swing != 0,
                      .is_allowed = !refusal || refusal->reason != Reason::not_allowed,
                      .middle = space.position,
                      .top = space.position + up * (space.size.y / 2)};
}

}  // namespace trowel
