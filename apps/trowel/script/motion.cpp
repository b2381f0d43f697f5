#include "formats/json/parts.hpp"
#include "script/reading.hpp"

// The operations by which doors open, time passes and characters get about.
namespace trowel::app::operations {
namespace {

/// An hour's.
constexpr std::int64_t most_ticks = std::int64_t{3600} * ticks_per_second;

std::size_t read_ticks(json::Fields& fields) {
    const auto ticks = fields.required<std::int64_t>("ticks");
    if (ticks < 0 || ticks > most_ticks) {
        fields.reject("The ticks must be from 0 to " + std::to_string(most_ticks));
    }
    return static_cast<std::size_t>(ticks);
}

}  // namespace

Reply use(const Call& call) {
    const Use command{call.fields.required<ObjectId>("id"), call.fields.optional<bool>("open")};
    const bool is_open = call.room.world().piece(command.id).value_or(Piece()).swing != 0;
    const Reply reply = edit(call, command);
    return reply ? json::Value{{"open", command.open.value_or(!is_open)}} : reply;
}

Reply walk(const Call& call) {
    const Vec3 way = call.fields.optional<Vec3>("direction").value_or(Vec3{0});
    const bool jumps = call.fields.optional<bool>("jump").value_or(false);
    const std::size_t ticks = read_ticks(call.fields);
    call.fields.finish();
    const World& world = call.room.world();
    const Game& game = call.room.game();
    const auto character = world.characters().find(call.actor.player());
    if (character == world.characters().end()) {
        return Refusal(Reason::invalid, "Only a player who joined with a position can walk");
    }
    const Walker walker(game.character, game.physics.gravity);
    // A first tick of standing still tells whether it is on its feet.
    Gait gait{character->second, 0, walker.step(world, {character->second}, {}).footing};
    const double void_height = game.void_height();
    for (std::size_t tick = 0; tick < ticks && gait.feet.y >= void_height; ++tick) {
        gait = walker.step(world, gait, Stride::along(way, jumps && tick == 0));
    }
    if (gait.feet.y < void_height || !is_within_limits(gait.feet)) {
        gait = walker.stand_at(world, game.spawn);
    }
    if (!call.dry) {
        call.room.set_character(character->first, gait.feet);
    }
    return json::Value{{"position", json::to_json(gait.feet)}};
}

Reply step(const Call& call) {
    const std::size_t ticks = read_ticks(call.fields);
    call.fields.finish();
    if (const std::optional<Refusal> failure = call.room.step(call.dry ? 0 : ticks)) {
        return *failure;
    }
    return json::Value{{"moving", call.room.world().stir().parts.size() + call.room.life().count_waiting()}};
}

Reply path(const Call& call) {
    const Vec3 from = read_point(call.fields, "from");
    const Vec3 to = read_point(call.fields, "to");
    call.fields.finish();
    if (!call.room.life().find_path) {
        return Refusal(Reason::invalid, "This program was built without Recast");
    }
    json::Value points = nullptr;
    for (const Vec3& point : call.room.life().find_path(call.room.world(), from, to).value_or(Path())) {
        points.push_back(json::to_json(point));
    }
    return json::Value{{"points", points}};
}

}  // namespace trowel::app::operations
