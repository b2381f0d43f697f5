#include "base/existing.hpp"
#include "base/text.hpp"
#include "rules/build_geometry.hpp"
#include "tools/group_tree.hpp"
#include "world/decay.hpp"
#include "world/internals.hpp"

#include <trowel/client/hud_state.hpp>
#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/rules/visibility.hpp>
#include <trowel/tools/actions.hpp>
#include <trowel/tools/on_foot.hpp>

namespace trowel {
namespace {

ObjectPrompt::Choice choice_of(const Command& use, Control control, const EditSession& session) {
    const std::optional<Refusal> refusal = session.check(use);
    const bool is_allowed = !refusal || refusal->reason != Reason::not_allowed;
    if (const auto* door = std::get_if<Use>(&use)) {
        return {door->open == true ? "Open" : "Shut", "", control, is_allowed};
    }
    const Verb& verb = *session.rules().game.verb_named(std::get<Act>(use).verb);
    return {verb.label.empty() ? as_title(verb.name) : verb.label, verb.name, control, is_allowed};
}

Bounds bounds_of_opening(const World& world, Piece door) {
    door.swing = 0;
    return door.is_free() ? bounds_of(Build{door}, world.grid())
                          : bounds_of(pose_of(door, world.lattice()).place(space_of(door.form, world.lattice())));
}

std::optional<ObjectPrompt> prompt_for(ObjectId id, bool is_at_hand, const EditSession& session) {
    const World& world = session.world();
    if (!world.stands(id)) {
        return std::nullopt;
    }
    ObjectPrompt prompt{.id = id, .traits = visible_traits(session.rules(), world, session.player(), Holder::of(id))};
    for (const Command& use : is_at_hand ? uses_of(world, id) : std::vector<Command>()) {
        prompt.choices.push_back(choice_of(use, use_controls.at(prompt.choices.size()), session));
    }
    Bounds bounds = world.bounds(id);
    if (const std::optional<Piece> piece = world.piece(id)) {
        const PieceKind* kind = world.grid().kind_named(piece->name);
        prompt.label = label_of(*piece, world.grid());
        if (is_at_hand && kind != nullptr && kind->sign && prompt.choices.size() < use_controls.size()) {
            const std::optional<Refusal> refusal = check_may_write(session, id);
            prompt.choices.push_back({"Write", write_verb, use_controls.at(prompt.choices.size()),
                                      !refusal || refusal->reason != Reason::not_allowed});
        }
        // A door's prompt stays where it is while the door swings.
        if (kind != nullptr && kind->hinge) {
            bounds = bounds_of_opening(world, *piece);
        }
    } else {
        prompt.label = existing(world.part(id)).name;
    }
    prompt.middle = bounds.center();
    prompt.top = {prompt.middle.x, bounds.high.y, prompt.middle.z};
    if (const std::optional<BoundedValue> health = health_of(world, id);
        health && prompt.traits.erase(health_trait) > 0) {
        prompt.health = health;
    }
    return prompt.choices.empty() && prompt.traits.empty() && !prompt.health ? std::nullopt
                                                                             : std::optional(std::move(prompt));
}

}  // namespace

const SupportPreview& support_in_hand(const Editor& editor) {
    return editor.is_on_grid() ? editor.pieces().state().support : editor.preview().support;
}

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
    summary.bounds = bounds_of(build, world.grid());
    summary.group = selected_group(editor);
    summary.is_one_group = summary.group != GroupId::none;
    summary.group_count = groups.size() - groups.count(GroupId::none);
    summary.refund = refund_of(editor.session().rules().game.economy, world, ids);
    if (summary.piece_count > 0) {
        summary.collapsing =
            preview_support(editor.session().rules(), world, Actor::game(), Demolish{ids}).collapsing.size();
    }
    return summary;
}

std::optional<DoorPrompt> door_prompt(const Editor& editor) {
    const World& world = editor.world();
    const ObjectId id = door_at_hand(editor);
    const std::optional<Piece> door = world.piece(id);
    if (!door) {
        return std::nullopt;
    }
    const Bounds opening = bounds_of_opening(world, *door);
    const std::optional<Refusal> refusal = editor.session().check(Use{id});
    return DoorPrompt{.is_open = door->swing != 0,
                      .is_allowed = !refusal || refusal->reason != Reason::not_allowed,
                      .middle = opening.center(),
                      .top = opening.center() + up * (opening.size().y / 2)};
}

std::optional<ObjectPrompt> object_prompt(const Editor& editor) {
    const ObjectId at_hand = usable_at_hand(editor);
    return at_hand != ObjectId::none ? prompt_for(at_hand, true, editor.session())
                                     : prompt_for(pointed_object(editor), false, editor.session());
}

std::optional<ObjectPrompt> health_prompt(const Editor& editor) {
    const ObjectId pointed = WorldInternals::has_health(editor.world()) ? pointed_object(editor) : ObjectId::none;
    const ObjectId at_hand = pointed != ObjectId::none ? usable_at_hand(editor) : ObjectId::none;
    std::optional<ObjectPrompt> prompt =
        at_hand != ObjectId::none && at_hand != pointed ? prompt_for(pointed, false, editor.session()) : std::nullopt;
    return prompt && prompt->health ? prompt : std::nullopt;
}

}  // namespace trowel
