#include "base/text.hpp"
#include "rules/plan.hpp"
#include "rules/request.hpp"

#include <algorithm>

namespace trowel {
namespace {

PlayerId next_player_id(const World& world) {
    const auto& players = world.players();
    return PlayerId{players.empty() ? 1 : static_cast<std::uint32_t>(players.rbegin()->first) + 1};
}

Plan writing(PlayerId id, Player player) {
    return {.other_writes = {.players = {{id, std::move(player)}}}};
}

Result<Plan> giving_role(PlayerId id, Player player, Role role) {
    if (static_cast<int>(role) >= role_count) {
        return invalid("No such role");
    }
    player.role = role;
    player.is_removed = false;
    return writing(id, std::move(player));
}

/// The player whose standing is to change, if who asks may change it.
Result<Player> subject_of(const Request& request, PlayerId id) {
    const auto found = request.world.players().find(id);
    if (found == request.world.players().end()) {
        return invalid("No such player");
    }
    if (!request.actor.is_game() && request.actor.player() == id) {
        return Refusal(Reason::not_allowed, "Only another owner may change your role");
    }
    return found->second;
}

}  // namespace

Result<Plan> plan(const Request& request, const Join& command) {
    const Player& player = command.player;
    if (player.name.empty() || player.name.size() > max_name_bytes) {
        return invalid("A player's name must be from 1 to 100 bytes");
    }
    const PlayerId known = request.world.player_named(player.name);
    return known == PlayerId::none ? giving_role(next_player_id(request.world), {player.name}, player.role)
                                   : giving_role(known, request.world.players().at(known), player.role);
}

Result<Plan> plan(const Request& request, const SetRole& command) {
    const Result<Player> player = subject_of(request, command.player);
    return player ? giving_role(command.player, *player, command.role) : player.refusal();
}

Result<Plan> plan(const Request& request, const RemovePlayer& command) {
    Result<Player> player = subject_of(request, command.player);
    if (!player) {
        return player.refusal();
    }
    player->role = Role::visitor;
    player->is_removed = true;
    return writing(command.player, std::move(*player));
}

Result<Plan> plan(const Request& request, const SetTrust& command) {
    const PlayerId id = request.actor.player();
    if (id == PlayerId::none || id == command.other || !request.world.players().contains(command.other)) {
        return invalid("Trust is between two players who have joined");
    }
    Player player = request.world.players().at(id);
    std::erase(player.trusted, command.other);
    if (command.trusted && player.trusted.size() >= max_guests) {
        return invalid("A player can trust " + std::to_string(max_guests) + " others at most");
    }
    if (command.trusted) {
        player.trusted.insert(std::ranges::lower_bound(player.trusted, command.other), command.other);
    }
    return writing(id, std::move(player));
}

Result<Plan> plan(const Request& request, const SetTeam& command) {
    const auto found = request.world.players().find(command.player);
    if (found == request.world.players().end()) {
        return invalid("No such player");
    }
    // The game may restore a world whose teams it no longer has.
    if (command.team != TeamId::none && request.world.team(command.team) == nullptr && !request.actor.is_game()) {
        return invalid("No such team");
    }
    Player player = found->second;
    player.team = command.team;
    Plan planned = writing(command.player, std::move(player));
    planned.sets_team = true;
    return planned;
}

Result<Plan> plan(const Request& request, const Tell& command) {
    if (command.player != PlayerId::none && !request.world.players().contains(command.player)) {
        return invalid("No such player");
    }
    if (command.text.empty() || first_characters(command.text, max_message_characters).size() < command.text.size()) {
        return invalid("A message must be from 1 to 200 characters");
    }
    return Plan();
}

}  // namespace trowel
