#include "world_owner.hpp"

#include <trowel/world/walker.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

static_assert(TROWEL_ON_TRUSS == static_cast<int>(Footing::truss) && TROWEL_TICKS_PER_SECOND == ticks_per_second);

Walker walker_in(const trowel_world& world) {
    const Game& game = world.interpreter->game();
    return {game.character, game.physics.gravity};
}

trowel_character character_of(const CharacterState& state) {
    return {to_c(state.feet), state.rise, static_cast<std::int32_t>(state.footing)};
}

}  // namespace

trowel_status trowel_character_stand(const trowel_world* world, trowel_vec3 feet, trowel_character* character) {
    return reading(world, [&](const World& target) {
        return give(character, character_of(walker_in(*world).stand_at(target, given_point(feet, "feet"))));
    });
}

trowel_status trowel_character_step(const trowel_world* world, trowel_vec3 way, uint8_t jumps,
                                    trowel_character* character) {
    return reading(world, [&](const World& target) {
        const auto [feet, rise, footing] = given(character, "character");
        require(std::abs(rise) <= max_coordinate, "The rise must be within 100,000");
        const CharacterState state{given_point(feet, "feet"), rise,
                                   given_choice<Footing>(footing, TROWEL_ON_TRUSS + 1, "footing")};
        const MoveInput input = MoveInput::along(given_point(way, "way"), jumps != 0);
        return give(character, character_of(walker_in(*world).step(target, state, input)));
    });
}
