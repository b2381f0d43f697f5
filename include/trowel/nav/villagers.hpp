#pragma once

#include <trowel/nav/navmesh.hpp>

#include <random>

namespace trowel {

/// Walks a game's villagers from place to place, by the paths of a navmesh and the steps of a character. It goes in
/// `RoomOptions::activities`, beside that navmesh.
class Villagers final : public Activity {
public:
    Villagers(const Game& game, std::shared_ptr<Navmesh> navmesh);

    void notice(const World& /*world*/, const Changes& /*changes*/) override {}
    [[nodiscard]] std::optional<Command> step(const World& world) override;
    void show(MotionState& motion_state) const override;

private:
    struct Villager {
        CharacterState state;
        std::optional<Vec3> goal{};
        Path way{};                  ///< What is left of the path, with the next corner last.
        std::uint64_t revision = 0;  ///< The navmesh's revision when the path was found.
        int ticks_to_wait = 0;
        int ticks_stuck = 0;
    };

    void plan(const World& world, Villager& villager);
    void walk(const World& world, Villager& villager);
    void stop(Villager& villager);
    [[nodiscard]] Vec3 choose_goal(const World& world);
    [[nodiscard]] Vec3 point_within(double radius);
    [[nodiscard]] double random_share();

    VillagerRules rules_;
    CharacterSettings character_settings_;
    Vec3 spawn_;
    double void_height_;
    Walker walker_;
    std::shared_ptr<Navmesh> navmesh_;
    std::vector<Villager> villagers_;
    std::size_t turn_ = 0;
    std::minstd_rand random_;
};

}  // namespace trowel
