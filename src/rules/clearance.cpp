#include "rules/clearance.hpp"

#include "rules/footing.hpp"
#include "world/slot_map.hpp"
#include "world/slots.hpp"

#include <algorithm>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

Verdict blocked_if(bool condition, std::string_view detail) {
    return condition ? Verdict(Refusal(Reason::blocked, detail)) : std::nullopt;
}

bool any_overlap(std::span<const Solid> solids, const Solid& other) {
    return std::ranges::any_of(solids, [&](const Solid& solid) { return overlaps(solid, other); });
}

/// Those whose feet are at `steps_up_from` or higher do not count.
Verdict check_characters(const Game& game, const World& world, const Solid& space, double steps_up_from) {
    const auto stands_there = [&](const auto& character) {
        return character.second.y < steps_up_from && overlaps(space, game.character.body_at(character.second));
    };
    return blocked_if(std::ranges::any_of(world.characters(), stands_there), "A character stands there");
}

/// Whether the solid overlaps an object that `counts` and that the command leaves where it is.
template <class Counts>
bool meets_object(const World& world, const Solid& solid, std::span<const ObjectId> edited, Counts counts) {
    return std::ranges::any_of(world.objects_near(bounds_of(solid)), [&](ObjectId id) {
        const std::optional<Object> other = std::ranges::binary_search(edited, id) ? std::nullopt : world.object(id);
        return other && counts(*other) && any_overlap(world.solids_of(*other), solid);
    });
}

bool is_part(const Object& object) {
    return std::holds_alternative<Part>(object);
}

bool is_loose(const Object& object) {
    return is_part(object) && !std::get<Part>(object).anchored;
}

Verdict check_part(const Game& game, const World& world, const Part& part, std::span<const ObjectId> edited) {
    if (Verdict refusal = check_characters(game, world, part.solid, unlimited)) {
        return refusal;
    }
    if (game.parts.overlap) {
        return std::nullopt;
    }
    const auto anything = [](const Object& /*object*/) { return true; };
    return blocked_if(meets_object(world, part.solid, edited, anything) || world.meets_scenery(part.solid),
                      "Parts may not overlap in this game");
}

Verdict check_piece(const Game& game, const World& world, const Piece& piece, std::span<const ObjectId> edited) {
    const Pose pose = pose_of(piece, world.lattice());
    const Solid space = pose.place(space_of(piece.form, world.lattice()));
    // A floor may be laid under a character's feet.
    const double steps_up_from = piece.form.slot == SlotKind::floor ? pose.origin.y - space.size.y : unlimited;
    if (Verdict refusal = check_characters(game, world, space, steps_up_from)) {
        return refusal;
    }
    if (world.loose_part_count() > 0 && meets_object(world, space, edited, is_loose)) {
        return Refusal(Reason::blocked, "A loose part lies there");
    }
    const auto meets_part = [&](const Solid& solid) { return meets_object(world, solid, edited, is_part); };
    if (!game.parts.overlap && std::ranges::any_of(world.solids_of(piece), meets_part)) {
        return Refusal(Reason::blocked, "A part stands there");
    }
    if (world.meets_scenery(space)) {
        return Refusal(Reason::blocked, "Scenery stands there");
    }
    return check_ground(game, world, piece);
}

}  // namespace

Verdict check_reach(const Game& game, const World& world, const Vec3& feet, const Edit& edit) {
    if (!game.has_reach()) {
        return std::nullopt;
    }
    // Wide enough that what is exactly at its reach overlaps it, and does not merely touch.
    const Solid within_reach{Shape::ball, feet, Vec3{2 * (game.rules.reach + 1.5 * touch_tolerance)}};
    for (const Object* end : {edit.leaving(), edit.arriving()}) {
        const std::vector<Solid> solids = end != nullptr ? world.solids_of(*end) : std::vector<Solid>();
        if (!solids.empty() && !any_overlap(solids, within_reach)) {
            return Refusal(Reason::out_of_range);
        }
    }
    return std::nullopt;
}

Verdict check_slots(const World& world, std::span<const Edit> edits, std::span<const ObjectId> edited) {
    SlotMap taken;
    bool is_occupied = false;
    const auto take = [&](const Slot& slot) {
        const ObjectId holder = world.piece_at(slot);
        const bool is_held = holder != ObjectId::none && !std::ranges::binary_search(edited, holder);
        is_occupied = is_occupied || is_held || (edits.size() > 1 && !taken.add(slot, 0));
    };
    for (const Edit& edit : edits) {
        if (const auto* piece = std::get_if<Piece>(edit.arriving()); piece != nullptr && !is_occupied) {
            for_each_slot(piece->form, piece->placement, take);
        }
    }
    return is_occupied ? Verdict(Refusal(Reason::occupied)) : std::nullopt;
}

Verdict check_swing(const Game& game, const World& world, const Object& door) {
    const auto meets_character = [&](const Solid& solid) {
        return check_characters(game, world, solid, unlimited).has_value();
    };
    return blocked_if(std::ranges::any_of(world.solids_of(door), meets_character), "A character stands in its way");
}

Verdict check_clearance(const Game& game, const World& world, const Object& object, std::span<const ObjectId> edited) {
    return is_part(object) ? check_part(game, world, std::get<Part>(object), edited)
                           : check_piece(game, world, std::get<Piece>(object), edited);
}

}  // namespace trowel
