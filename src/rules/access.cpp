#include "rules/access.hpp"

#include <trowel/rules/hooks.hpp>

namespace trowel {
namespace {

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

Row row_of(const Area& area, PlayerId player) {
    return {area.access, lets_place(area, player), area.owner == player, "This land is private", "Nobody builds here"};
}

Row outside_row(const Context& context) {
    // Members share the pieces of a held world, but not its protected parts.
    return {context.rules.game.rules.outside, context.role() != Role::visitor,
            context.rules.held && context.piece() != nullptr, "Visitors may not build", "Nobody builds on open land"};
}

Verdict verdict_of(const Row& row, const Context& context) {
    const bool is_adding = context.edit.action == Action::place || context.edit.action == Action::retrieve;
    if (row.access != Access::reserved) {
        const bool is_closed = row.access == Access::closed;
        return allowed_if(!is_closed && is_adding, is_closed ? row.if_closed : "Things can only be added here");
    }
    if (!row.admits || is_adding) {
        return allowed_if(row.admits, row.if_not_admitted);
    }
    const auto* part = std::get_if<Part>(&context.object);
    const bool is_anybodys = part != nullptr && !part->is_protected;
    return allowed_if(row.edits_others || is_anybodys || placer_of(context.object) == context.player,
                      part != nullptr ? "That part is protected" : "Somebody else placed that");
}

/// The owner of an area may change its guests, and nothing else.
bool only_changes_own_guests(const World& world, PlayerId player, const Write<ObjectId, Area>& write) {
    const auto present = world.areas().find(write.id);
    if (!write.value || present == world.areas().end() || present->second.owner != player) {
        return false;
    }
    Area with_guests = present->second;
    with_guests.guests = write.value->guests;
    return with_guests == write.value;
}

template <class... Kinds>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

bool lets_place(const Area& area, PlayerId player) {
    return area.access == Access::add_only ||
           (area.access == Access::reserved && (area.owner == player || area.has_guest(player)));
}

Verdict check_authority(const Rules& rules, const World& world, PlayerId player, const Command& command,
                        const Plan& plan) {
    if (is_one_of<SetArea, SetGuest, RemoveArea>(command)) {
        return allowed_if(role_of(rules, world, player) == Role::owner ||
                              only_changes_own_guests(world, player, plan.other_writes.areas.at(0)),
                          "Only its owner edits an area, and only its guests");
    }
    // A new kind of command is the game's alone until it is listed here.
    return allowed_if(is_one_of<PlaceParts, PlacePieces, MovePiece, Translate, Turn, StorePieces, Demolish>(command),
                      "Only the game may do that");
}

Role Context::role() const {
    return role_of(rules, world, player);
}

Verdict table_access(const Context& context) {
    const bool is_adding = context.edit.action == Action::place || context.edit.action == Action::retrieve;
    // So that nothing is ever stranded, and griefing can be undone.
    if (!is_adding && context.role() == Role::owner) {
        return std::nullopt;
    }
    for (const AreaEntry& entry : context.site.areas) {
        if (Verdict refusal = verdict_of(row_of(entry.area, context.player), context)) {
            return refusal;
        }
    }
    return context.site.reaches_outside ? verdict_of(outside_row(context), context) : std::nullopt;
}

}  // namespace trowel
