#include "rules/clearance.hpp"

#include "geometry/region_search.hpp"
#include "rules/footing.hpp"
#include "rules/free_piece_checks.hpp"
#include "rules/overlap_rule.hpp"
#include "world/internals.hpp"
#include "world/slot_map.hpp"
#include "world/slots.hpp"

#include <algorithm>

namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

Verdict blocked_if(bool condition, std::string_view detail) {
    return condition ? Verdict(Refusal(Reason::blocked, detail)) : std::nullopt;
}

/// The characters' bodies, indexed once for a whole command.
class CharacterIndex {
public:
    /// Going through the characters is quicker than indexing them, unless there are many `questions`.
    CharacterIndex(const Game& game, const World& world, std::size_t questions)
        : character_settings_(game.character),
          feet_(WorldInternals::characters(world).feet),
          body_(bounds_of(character_settings_.body_at(Vec3{0}))) {
        if (questions <= lane_count || feet_.size() <= lane_count) {
            return;
        }
        std::vector<TreeItem> items;
        for (const Vec3& feet : feet_) {
            items.push_back({Box::around(bounds_at(feet)), static_cast<std::uint32_t>(items.size())});
        }
        tree_.emplace(std::move(items), Tree::Build::quick);
    }

    /// Those whose feet are at `steps_up_from` or higher do not count.
    [[nodiscard]] bool any_within(const Solid& space, double steps_up_from, WorkMeter& meter) const {
        if (feet_.empty()) {
            return false;
        }
        const Bounds bounds = bounds_of(space).grown(-shallow);
        const auto stands_there = [&](const Vec3& feet) {
            return feet.y < steps_up_from && bounds_at(feet).meets(bounds) &&
                   overlaps(space, character_settings_.body_at(feet), meter);
        };
        if (!tree_) {
            return std::ranges::any_of(feet_, stands_there);
        }
        const auto is_clear = [&](std::uint32_t item) { return meter.spend(1) && !stands_there(feet_[item]); };
        return !for_each_item_meeting(bounds, *tree_, is_clear) && !meter.is_exhausted();
    }

private:
    [[nodiscard]] Bounds bounds_at(const Vec3& feet) const { return {body_.low + feet, body_.high + feet}; }

    const CharacterSettings& character_settings_;
    std::span<const Vec3> feet_;
    Bounds body_;
    std::optional<Tree> tree_;
};

/// What each edit needs by itself, in any game.
class Clearance {
public:
    Clearance(const Game& game, const World& world, std::span<const ObjectId> edited, WorkMeter& meter)
        : game_(game), world_(world), edited_(edited), meter_(meter), characters_(game, world, edited.size()) {}

    [[nodiscard]] Verdict check(const Edit& edit) const {
        if (edit.action == Action::use) {
            const auto meets = [&](const Solid& solid) { return characters_.any_within(solid, unlimited, meter_); };
            return blocked_if(std::ranges::any_of(world_.solids_of(*edit.arriving()), meets),
                              "A character stands in its way");
        }
        if (!takes_new_space(edit)) {
            return std::nullopt;
        }
        const auto* part = std::get_if<Part>(edit.arriving());
        return part != nullptr ? check_characters(part->solid, unlimited) : check(std::get<Piece>(*edit.arriving()));
    }

private:
    [[nodiscard]] Verdict check_characters(const Solid& space, double steps_up_from) const {
        return blocked_if(characters_.any_within(space, steps_up_from, meter_), "A character stands there");
    }

    [[nodiscard]] Verdict check(const Piece& piece) const {
        if (piece.is_free()) {
            Verdict refusal;
            for (const Solid& solid : world_.solids_of(piece)) {
                refusal = refusal ? refusal : check_space(solid, unlimited);
            }
            return refusal;
        }
        const Pose pose = pose_of(piece, world_.lattice());
        const Solid space = pose.place(space_of(piece.form, world_.lattice()));
        // A floor may be laid under a character's feet.
        const double steps_up_from = piece.form.slot == SlotKind::floor ? pose.origin.y - space.size.y : unlimited;
        const Verdict refusal = check_space(space, steps_up_from);
        return refusal ? refusal : check_ground(game_, world_, piece);
    }

    [[nodiscard]] Verdict check_space(const Solid& space, double steps_up_from) const {
        if (Verdict refusal = check_characters(space, steps_up_from)) {
            return refusal;
        }
        if (world_.loose_part_count() > 0 && meets_loose_part(space)) {
            return Refusal(Reason::blocked, "A loose part lies there");
        }
        return blocked_if(world_.meets_scenery(space), "Scenery stands there");
    }

    [[nodiscard]] bool meets_loose_part(const Solid& space) const {
        const PartTable& parts = WorldInternals::parts(world_);
        const auto is_clear = [&](std::uint32_t row) {
            return meter_.spend(2) && (std::ranges::binary_search(edited_, parts.id_at(row)) ||
                                       !overlaps(parts.solid(row, 0), space, meter_));
        };
        return !for_each_item_meeting(bounds_of(space).grown(-shallow), parts.loose_tree(), is_clear) &&
               !meter_.is_exhausted();
    }

    const Game& game_;
    const World& world_;
    std::span<const ObjectId> edited_;
    WorkMeter& meter_;
    CharacterIndex characters_;
};

}  // namespace

Verdict check_reach(const Game& game, const World& world, PlayerId player, std::span<const Edit> edits) {
    if (!game.has_reach()) {
        return std::nullopt;
    }
    const auto character = world.characters().find(player);
    if (character == world.characters().end()) {
        // A scripted player who has no character reaches everything.
        return world.is_online(player) ? Verdict(Refusal(Reason::out_of_range, "You have no character to reach with"))
                                       : std::nullopt;
    }
    // Wide enough that what is exactly at its reach overlaps it, and does not merely touch.
    const Solid within_reach{Shape::ball, character->second, Vec3{2 * (game.rules.reach + 1.5 * touch_tolerance)}};
    const auto is_reached = [&](const Solid& solid) { return overlaps(solid, within_reach); };
    for (const Edit& edit : edits) {
        for (const Object* end : {edit.leaving(), edit.arriving()}) {
            const std::vector<Solid> solids =
                end != nullptr && !edit.is_carried ? world.solids_of(*end) : std::vector<Solid>();
            if (!solids.empty() && std::ranges::none_of(solids, is_reached)) {
                return Refusal(Reason::out_of_range);
            }
        }
    }
    return std::nullopt;
}

Verdict check_slots(const World& world, std::span<const Edit> edits, std::span<const ObjectId> edited) {
    SlotMap taken;
    bool is_occupied = false;
    const auto take = [&](const Slot& slot) {
        const ObjectId holder = world.piece_at(slot);
        const bool is_taken = holder != ObjectId::none && !std::ranges::binary_search(edited, holder);
        is_occupied = is_occupied || is_taken || (edits.size() > 1 && !taken.add(slot, 0));
    };
    for (const Edit& edit : edits) {
        if (const auto* piece = std::get_if<Piece>(edit.arriving()); piece != nullptr && !is_occupied) {
            for_each_slot(piece->form, piece->placement, take);
        }
    }
    return is_occupied ? Verdict(Refusal(Reason::occupied)) : std::nullopt;
}

Verdict check_clearance(const Game& game, const World& world, const Plan& plan, std::span<const ObjectId> edited,
                        WorkMeter& meter) {
    if (plan.edits.empty()) {
        return std::nullopt;
    }
    const Clearance clearance(game, world, edited, meter);
    Verdict refusal;
    for (auto edit = plan.edits.begin(); edit != plan.edits.end() && !refusal && !meter.is_exhausted(); ++edit) {
        refusal = clearance.check(*edit);
    }
    if (!refusal && !game.parts.overlap && !meter.is_exhausted()) {
        refusal = check_overlaps(world, plan, edited, meter);
    }
    if (!refusal && !meter.is_exhausted()) {
        refusal = check_free_pieces(game, world, plan, meter);
        refusal = meter.is_exhausted() ? std::nullopt : refusal;
    }
    if (!refusal && meter.is_exhausted()) {
        return Refusal(Reason::too_fast, "Too much is crowded there to check. Edit fewer objects at once");
    }
    return refusal;
}

}  // namespace trowel
