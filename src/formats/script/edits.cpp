#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "formats/script/reading.hpp"
#include "rules/targets.hpp"

#include <trowel/world/names.hpp>

// The operations that make and remove parts, and those about players.
namespace trowel::script::operations {
namespace {

PlayerId read_subject(const Call& call) {
    static_cast<void>(call.fields.required<std::string>("player"));
    return json::read_player(call.fields, "player", call.venue.world());
}

}  // namespace

Reply join(const Call& call) {
    const World& world = call.venue.world();
    Player player{call.fields.required<std::string>("player"), Role::member};
    // Joining again is also how a script moves a character, which must not cost an owner their role.
    const auto known = world.players().find(world.player_named(player.name));
    player.role =
        call.fields.named("role", role_named, known == world.players().end() ? player.role : known->second.role);
    const auto feet = call.fields.optional<Vec3>("position");
    call.fields.finish();
    if (feet && !is_within_limits(*feet)) {
        return past_coordinate_limit();
    }
    const bool is_kept = call.venue.restoration().had(world.player_named(player.name));
    Reply reply = is_kept ? pass_over(call) : edit(call, Join{player});
    if (reply && !call.dry) {
        call.venue.set_character(world.player_named(player.name), feet);
    }
    return reply;
}

Reply place_part(const Call& call) {
    return edit(call, PlaceParts{{json::read_part(call.fields)}});
}

Reply trust(const Call& call) {
    const SetTrust command{read_subject(call), call.fields.optional<bool>("trusted").value_or(true)};
    return call.venue.restoration().had(call.actor.player()) ? pass_over(call) : edit(call, command);
}

Reply set_role(const Call& call) {
    static_cast<void>(call.fields.required<std::string>("role"));
    return edit(call, SetRole{read_subject(call), call.fields.named("role", role_named, Role::member)});
}

Reply remove_player(const Call& call) {
    const PlayerId player = read_subject(call);
    return call.venue.restoration().had(player) ? pass_over(call) : edit(call, RemovePlayer{player});
}

Reply demolish(const Call& call) {
    return edit(call, Demolish{read_id_or_ids(call.fields)});
}

}  // namespace trowel::script::operations
