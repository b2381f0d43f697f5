#include "rules/targets.hpp"
#include "script/reading.hpp"

#include <trowel/world/names.hpp>

// The operations about players.
namespace trowel::script {
namespace {

Reply join(const Call& call) {
    const World& world = call.target.world();
    Player player{call.fields.required<std::string>("player"), Role::member};
    // Joining again is also how a script moves a character, which must not cost an owner their role.
    const auto known = world.players().find(world.player_named(player.name));
    player.role = known == world.players().end() ? player.role : known->second.role;
    call.fields.read(player.role, "role");
    const auto feet =
        call.fields.optional<Vec3>({"position", "Where their character stands. Without it they have none."});
    call.fields.finish();
    if (feet && !is_within_limits(*feet)) {
        return past_coordinate_limit();
    }
    if (feet && call.target.is_within_command()) {
        return Refusal(Reason::not_allowed, "A batch or a rule cannot move a character");
    }
    const bool is_kept = call.target.restoration.had(world.player_named(player.name));
    Reply reply = is_kept ? pass_over(call) : edit(call, Join{player});
    if (reply && !call.dry) {
        call.target.set_character(world.player_named(player.name), feet);
    }
    return reply;
}

Reply trust(const Call& call) {
    const auto command = read_command<SetTrust>(call.fields);
    return call.target.restoration.had(call.actor.player()) ? pass_over(call) : edit(call, command);
}

Reply remove_player(const Call& call) {
    const auto command = read_command<RemovePlayer>(call.fields);
    return call.target.restoration.had(command.player) ? pass_over(call) : edit(call, command);
}

Reply set_team(const Call& call) {
    const auto command = read_command<SetTeam>(call.fields);
    return call.target.restoration.had(command.player) ? pass_over(call) : edit(call, command);
}

Json summary_of_player(PlayerId id, const World& world) {
    const Player& player = world.players().at(id);
    const auto character = world.characters().find(id);
    Json fields = Json::object();
    fields["name"] = player.name;
    fields["role"] = name_of(player.role);
    fields["team"] = to_json(world.team_of(id), world);
    fields["online"] = world.is_online(id);
    fields["position"] = character != world.characters().end() ? to_json(character->second) : nullptr;
    return fields;
}

Reply get_player(const Call& call) {
    const PlayerId id = call.fields.player_named(call.fields.required<std::string>("player"));
    call.fields.finish();
    return summary_of_player(id, call.target.world());
}

Reply players(const Call& call) {
    call.fields.finish();
    Json list = Json::array();
    for (const auto& [id, player] : call.target.world().players()) {
        if (!player.is_removed) {
            list.push_back(summary_of_player(id, call.target.world()));
        }
    }
    return Json{{"players", std::move(list)}};
}

}  // namespace

std::span<const Operation> player_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"join", join, game_edit, "Adds a player, or lets a removed player back in.", "", ScriptPermission::records},
        {"trust", trust, player_edit, "Lets a player edit the asker's protected parts, or no longer.", "",
         ScriptPermission::records},
        {"set_role", plain<SetRole>, player_edit,
         "Changes a player's role, and lets them back in if they were removed."},
        {"remove_player", remove_player, player_edit, "Shuts a player out, and leaves what they built.", "",
         ScriptPermission::records},
        {"set_team", set_team, player_edit, "Puts a player in a team, or in none.", "", ScriptPermission::records},
        {"get_player", get_player, read_only, "Reads a player.",
         "name: string, role: role, team: string?, online: boolean, position: vector?"},
        {"players", players, read_only, "Lists the players who have not been removed.", "players: player_list"},
    });
    return table;
}

}  // namespace trowel::script
