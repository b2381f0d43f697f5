#include "rules/access.hpp"

#include "base/text.hpp"
#include "rules/hook_calls.hpp"
#include "rules/sites.hpp"
#include "rules/targets.hpp"
#include "world/record_descriptions.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/hooks.hpp>

namespace trowel {
namespace {

bool sets_time_of_day(const auto& traits) {
    return std::ranges::any_of(traits, [](const auto& trait) { return trait.id.name == day_start_trait; });
}

Refusal only_owner_sets_time() {
    return Refusal(Reason::not_allowed, "Only the world's owner changes the time of day");
}

using Verdict = std::optional<Refusal>;

Verdict allowed_if(bool condition, std::string_view otherwise) {
    return condition ? std::nullopt : Verdict(Refusal(Reason::not_allowed, otherwise));
}

Role role_of(const Rules& rules, const World& world, PlayerId player) {
    return rules.held && player != PlayerId::none ? world.players().at(player).role : Role::member;
}

/// One row of the access table: an area, or all that is outside them.
struct Row {
    Access access;
    bool admits;        ///< If it is private, whether the player may build in it.
    bool edits_others;  ///< And whether they may also edit what others placed.
    std::string_view if_not_admitted;
    std::string_view if_closed;
};

Row row_of(const World& world, const Area& area, PlayerId player) {
    return {area.access, lets_place(world, area, player), area.owner == player, "This land is private",
            "Nobody builds here"};
}

Row outside_row(const Context& context) {
    // Members share the pieces of a held world, but not its protected parts.
    return {context.rules.game.rules.outside, context.role() != Role::visitor,
            context.rules.held && context.piece() != nullptr,
            "Visitors may not build. Ask the owner to make you a member", closed_land_detail};
}

bool is_open_to(const Part& part, const Context& context) {
    const auto placer = context.world.players().find(part.placed_by);
    return !part.is_protected || (placer != context.world.players().end() && placer->second.trusts(context.player)) ||
           context.world.are_teammates(part.placed_by, context.player);
}

bool is_addition(const Edit& edit) {
    return edit.action == Action::place || edit.action == Action::retrieve;
}

/// Whether a loose part is the player's to clear away because of where it lies, whatever the land that it was put on.
/// Otherwise anybody could litter a claim or a closed square from outside it.
bool may_clear_away(const Context& context) {
    const auto* part = std::get_if<Part>(&context.object);
    const bool is_demolishing = context.edit.action == Action::demolish && context.role() != Role::visitor;
    if (part == nullptr || part->anchored || (!part->put_at && !is_demolishing)) {
        return false;
    }
    const Site lying = site_of(context.world, Part{.solid = part->solid}, {}, meter_of(context));
    const auto is_own = [&](const AreaEntry& entry) { return entry.area.owner == context.player; };
    if (part->put_at && std::ranges::any_of(lying.areas, is_own)) {
        return true;
    }
    const auto bars_builder = [&](const AreaEntry& entry) {
        return !lets_place(context.world, entry.area, part->placed_by);
    };
    const bool has_left_all_areas = lying.reaches_outside && !context.site.reaches_outside;
    // The game may place anywhere.
    return is_demolishing && part->placed_by != PlayerId::none &&
           (std::ranges::any_of(lying.areas, bars_builder) ||
            (has_left_all_areas && context.rules.game.rules.outside == Access::closed));
}

/// A carried piece needs only the right to build where it is, whoever placed it, or anybody could pin another's table
/// down with a candle. That must be no way to take a claim, or to take anything out of an add-only area.
bool is_carried_freely(const Row& row, const Context& context) {
    return context.edit.is_carried && !context.world.area_marked_by(context.edit.id) &&
           (row.access == Access::reserved || &context.object == context.edit.arriving());
}

Verdict verdict_of(const Row& row, const Context& context) {
    // Whoever may build in a place is let in through its doors.
    const bool is_adding =
        is_addition(context.edit) || context.edit.action == Action::use || is_carried_freely(row, context);
    if (row.access != Access::reserved) {
        const bool is_closed = row.access == Access::closed;
        return allowed_if(!is_closed && is_adding, is_closed ? row.if_closed : "Things can only be added here");
    }
    if (!row.admits || is_adding) {
        return allowed_if(row.admits, row.if_not_admitted);
    }
    const auto* part = std::get_if<Part>(&context.object);
    const bool is_open = part != nullptr && is_open_to(*part, context);
    return allowed_if(row.edits_others || is_open || placer_of(context.object) == context.player,
                      part != nullptr ? "That part is protected. Ask its builder to trust you"
                                      : "Somebody else placed that");
}

/// Says whom to ask, where a player is kept out of an area that has an owner.
Verdict with_owners_name(Refusal refusal, const Area& area, const Context& context) {
    constexpr std::size_t most_characters = 16;
    const auto owner = context.world.players().find(area.owner);
    if (area.access != Access::reserved || lets_place(context.world, area, context.player) ||
        owner == context.world.players().end()) {
        return refusal;
    }
    const std::string& name = owner->second.name;
    const std::string shown(first_characters(name, most_characters));
    return Refusal(refusal.reason,
                   "This is " + shown + (shown == name ? "" : "…") + "'s land. They can add you as a guest");
}

/// Claims overlap only after the grid has changed under them, and each owner must then be able to take theirs away.
bool withdraws_own_claim(const Context& context) {
    const auto is_own_claim = [&](const AreaEntry& entry) {
        return entry.area.marker == context.edit.id && entry.area.owner == context.player;
    };
    return &context.object == context.edit.leaving() && std::ranges::any_of(context.site.areas, is_own_claim);
}

/// The owner of an area may change its guests and the team that it admits, and nothing else.
bool only_changes_own_guests(const World& world, PlayerId player, const Write<ObjectId, Area>& write) {
    const auto present = world.areas().find(write.id);
    if (!write.value || present == world.areas().end() || present->second.owner != player) {
        return false;
    }
    Area with_guests = present->second;
    with_guests.guests = write.value->guests;
    with_guests.team = write.value->team;
    return with_guests == write.value;
}

Verdict check_blueprint(const World& world, PlayerId player, Role role, const std::string& name) {
    if (role == Role::visitor) {
        return Refusal(Reason::not_allowed, "Visitors may not keep blueprints");
    }
    const auto present = world.blueprints().find(name);
    return allowed_if(role == Role::owner || present == world.blueprints().end() || present->second.author == player,
                      "That is the name of somebody else's blueprint");
}

}  // namespace

bool is_guest_of(const World& world, const Area& area, PlayerId player) {
    return area.has_guest(player) || (area.team != TeamId::none && area.team == world.team_of(player)) ||
           world.are_teammates(area.owner, player);
}

bool lets_place(const World& world, const Area& area, PlayerId player) {
    return area.access == Access::add_only ||
           (area.access == Access::reserved && (area.owner == player || is_guest_of(world, area, player)));
}

bool may_open_storage(const World& world, PlayerId player, const Piece& piece) {
    return piece.storage_team != TeamId::none ? piece.storage_team == world.team_of(player)
                                              : piece.storage == PlayerId::none || piece.storage == player;
}

Verdict check_may_place_at(const Rules& rules, const World& world, PlayerId player, ObjectId id, WorkMeter& meter) {
    const Plan plan{.edits = {{Action::place, id, std::nullopt, world.object(id)}}};
    const Verdict refusal = check_authority(rules, world, player, plan);
    return refusal ? refusal
                   : HookCalls(rules, world, player, plan, meter).at_each(&Edit::arriving, &Hooks::check_access);
}

Verdict check_authority(const Rules& rules, const World& world, PlayerId player, const Plan& plan) {
    static_assert(record_kind_count == 6, "Say which players may write the new kind");
    if (world.players().at(player).is_removed) {
        return Refusal(Reason::not_allowed, "You have been removed from this world");
    }
    // What an undo writes beside its objects, such as a claim, was a hook's doing and goes with them.
    if (!plan.edits.empty()) {
        return std::nullopt;
    }
    const Role role = role_of(rules, world, player);
    for (const auto& write : plan.other_writes.players) {
        if (role != Role::owner && plan.sets_team) {
            return Refusal(Reason::not_allowed, "Only the world's owner changes teams");
        }
        if (role != Role::owner && write.id != player) {
            return Refusal(Reason::not_allowed, "Only the world's owner changes roles");
        }
    }
    for (const auto& write : plan.other_writes.areas) {
        if (role != Role::owner && !only_changes_own_guests(world, player, write)) {
            return Refusal(Reason::not_allowed, "Only an area's owner changes it, and only its guest list");
        }
    }
    if (role != Role::owner && sets_time_of_day(plan.other_writes.traits)) {
        return only_owner_sets_time();
    }
    const auto& blueprints = plan.other_writes.blueprints;
    return blueprints.empty() ? std::nullopt : check_blueprint(world, player, role, blueprints.front().id);
}

bool may_move(const Rules& rules, const World& world, PlayerId player, ObjectId id, WorkMeter& meter) {
    const std::optional<Object> object = world.object(id);
    if (player == PlayerId::none || !object || !world.players().contains(player)) {
        return player == PlayerId::none;
    }
    const Plan plan{.edits = {{Action::move, id, object, object}}};
    return !check_authority(rules, world, player, plan) &&
           !HookCalls(rules, world, player, plan, meter).at_each(&Edit::leaving, &Hooks::check_access);
}

Role Context::role() const {
    return role_of(rules, world, player);
}

Verdict table_access(const Context& context) {
    // So that nothing is ever stranded, and griefing can be undone.
    const bool gives_back = context.is_reversal && placer_of(context.object) != context.player;
    if (((!is_addition(context.edit) || gives_back) && context.role() == Role::owner) || may_clear_away(context)) {
        return std::nullopt;
    }
    const bool passes_over_claims = context.site.areas.size() > 1 && withdraws_own_claim(context);
    for (const AreaEntry& entry : context.site.areas) {
        if (passes_over_claims && entry.area.marker != ObjectId::none) {
            continue;
        }
        if (Verdict refusal = verdict_of(row_of(context.world, entry.area, context.player), context)) {
            return with_owners_name(std::move(*refusal), entry.area, context);
        }
    }
    return context.site.reaches_outside ? verdict_of(outside_row(context), context) : std::nullopt;
}

std::optional<Refusal> check_time_of_day_reversal(const Rules& rules, const World& world, PlayerId player,
                                                  std::span<const Change<TraitKey, Trait>> traits) {
    const bool is_allowed = !sets_time_of_day(traits) || role_of(rules, world, player) == Role::owner;
    return is_allowed ? std::nullopt : std::optional(only_owner_sets_time());
}

}  // namespace trowel
