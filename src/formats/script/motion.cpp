#include "formats/json/parts.hpp"
#include "formats/script/reading.hpp"

// The operations by which doors open and characters get about.
namespace trowel::script::operations {
Reply use(const Call& call) {
    const Use command{call.fields.required<ObjectId>("id"), call.fields.optional<bool>("open")};
    const bool is_open = call.venue.world().piece(command.id).value_or(Piece()).swing != 0;
    const Reply reply = edit(call, command);
    return reply ? json::Value{{"open", command.open.value_or(!is_open)}} : reply;
}

Reply walk(const Call& call) {
    const Vec3 way = call.fields.optional<Vec3>("direction").value_or(Vec3{0});
    const bool jumps = call.fields.optional<bool>("jump").value_or(false);
    const std::size_t ticks = read_ticks(call.fields);
    call.fields.finish();
    const World& world = call.venue.world();
    const Game& game = call.venue.game();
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
        call.venue.set_character(character->first, gait.feet);
    }
    return json::Value{{"position", json::to_json(gait.feet)}};
}

}  // namespace trowel::script::operations
