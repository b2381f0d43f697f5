#include "files.hpp"
#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "script/reading.hpp"

#include <trowel/world/names.hpp>

// The operations that make and remove parts, and those about players.
namespace trowel::app::operations {
namespace {

PlayerId read_subject(const Call& call) {
    static_cast<void>(call.fields.required<std::string>("player"));
    return json::read_player(call.fields, "player", call.room.world());
}

}  // namespace

Reply join(const Call& call) {
    const World& world = call.room.world();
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
    Reply reply = edit(call, Join{player});
    if (reply && !call.dry) {
        call.room.set_character(world.player_named(player.name), feet);
    }
    return reply;
}

Reply place_part(const Call& call) {
    return edit(call, PlaceParts{{json::read_part(call.fields)}});
}

Reply trust(const Call& call) {
    return edit(call, SetTrust{read_subject(call), call.fields.optional<bool>("trusted").value_or(true)});
}

Reply set_role(const Call& call) {
    static_cast<void>(call.fields.required<std::string>("role"));
    return edit(call, SetRole{read_subject(call), call.fields.named("role", role_named, Role::member)});
}

Reply remove_player(const Call& call) {
    return edit(call, RemovePlayer{read_subject(call)});
}

Reply demolish(const Call& call) {
    return edit(call, Demolish{read_id_or_ids(call.fields)});
}

Reply import_file(const Call& call) {
    const auto path = call.fields.required<std::string>("path");
    const RobloxOptions options{call.fields.optional<bool>("keep_loose").value_or(false)};
    call.fields.finish();
    Result<Import> import = read_import(path, options);
    if (!import) {
        return import.refusal();
    }
    Answer answer;
    if (import->parts.empty()) {
        import->warnings.push_back(nothing_to_import().detail);
    } else {
        answer = submit(call, PlaceParts{std::move(import->parts)});
    }
    if (answer.refusal) {
        return *answer.refusal;
    }
    return json::Value{{"ids", answer.created.ids()}, {"warnings", import->warnings}};
}

}  // namespace trowel::app::operations
