#include "script/reading.hpp"

// The operations by which doors open and characters get about.
namespace trowel::script {
namespace {
Reply use(const Call& call) {
    const auto command = read_command<Use>(call.fields);
    const std::optional<Piece> door = call.target.world().piece(command.id);
    const bool is_open = door && door->swing != 0;
    const Reply reply = edit(call, command);
    return reply ? Json{{"open", command.open.value_or(!is_open)}} : reply;
}

Reply walk(const Call& call) {
    const Vec3 way = call.fields.optional<Vec3>("direction").value_or(Vec3{0});
    const bool jumps = call.fields.optional<bool>("jump").value_or(false);
    const std::size_t ticks = read_ticks(call.fields);
    call.fields.finish();
    const World& world = call.target.world();
    const Game& game = call.target.game();
    const auto character = world.characters().find(call.actor.player());
    if (character == world.characters().end()) {
        return Refusal(Reason::invalid, "Only a player who joined with a position can walk");
    }
    const Walker walker(game.character, game.physics.gravity);
    // A first tick of standing still tells whether it is on its feet.
    CharacterState state{character->second, 0, walker.step(world, {character->second}, {}).footing};
    const double void_height = game.void_height();
    for (std::size_t tick = 0; tick < ticks && state.feet.y >= void_height; ++tick) {
        state = walker.step(world, state, MoveInput::along(way, jumps && tick == 0));
    }
    if (state.feet.y < void_height || !is_within_limits(state.feet)) {
        state = walker.stand_at(world, game.spawn);
    }
    if (!call.dry) {
        call.target.set_character(character->first, state.feet);
    }
    return Json{{"position", to_json(state.feet)}};
}

}  // namespace

std::span<const Operation> motion_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"use", use, player_edit, "Opens or shuts a door.", "open: boolean"},
        {"walk", walk, simulation, "Walks a player's character for some ticks.", "position: vector"},
    });
    return table;
}

}  // namespace trowel::script
