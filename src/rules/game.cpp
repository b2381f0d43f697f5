#include <trowel/rules/game.hpp>
#include <trowel/world/ground.hpp>

namespace trowel {

void Game::prepare(World& world) const {
    world.set_ground(std::make_shared<FlatGround>(ground_height));
}

}  // namespace trowel
