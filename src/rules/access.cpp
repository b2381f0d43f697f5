#include "rules/access.hpp"

namespace trowel {
namespace {

/// A new kind of command is the game's alone until it is listed here.
bool is_open_to_players(const Command& command) {
    return std::holds_alternative<PlaceParts>(command) || std::holds_alternative<Translate>(command) ||
           std::holds_alternative<Turn>(command) || std::holds_alternative<Demolish>(command);
}

}  // namespace

std::optional<Refusal> check_access(const Rules& rules, const World& world, PlayerId player, const Command& command,
                                    const Writes& writes) {
    if (!is_open_to_players(command)) {
        return Refusal(Reason::not_allowed, "Only the game may do that");
    }
    const Role role = rules.held ? world.players().at(player).role : Role::member;
    if (role == Role::visitor) {
        return Refusal(Reason::not_allowed, "Visitors may not build");
    }
    if (role == Role::owner) {
        return std::nullopt;
    }
    for (const auto& write : writes.parts) {
        const std::optional<Part> part = world.part(write.id);
        if (part && part->is_protected && part->placed_by != player) {
            return Refusal(Reason::not_allowed, "That part is protected");
        }
    }
    return std::nullopt;
}

}  // namespace trowel
