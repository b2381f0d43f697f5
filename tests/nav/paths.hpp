#pragma once

#include "../core/network.hpp"
#include "../core/yard.hpp"

#include <trowel/nav/villagers.hpp>

namespace trowel::test {

class Paths : public testing::Test {
protected:
    Paths() { open(); }

    void open() {
        navmesh = std::make_shared<Navmesh>(game);
        const auto villagers = std::make_shared<Villagers>(game, navmesh);
        room = std::make_unique<Room>(World(), RoomOptions{.game = game, .activities = {navmesh, villagers}});
    }

    ObjectId make(const Command& command) {
        Answer answer;
        room->submit(Actor::game(), command, [&](const Answer& given) { answer = given; });
        EXPECT_FALSE(answer.refusal);
        return answer.created.first;
    }

    /// Answers its way in.
    ObjectId build_cabin(const std::string& entrance) {
        ObjectId last = ObjectId::none;
        std::ranges::for_each(cabin(entrance), [&](const Command& command) { last = make(command); });
        return last;
    }

    std::optional<Path> path(const Vec3& from, const Vec3& to) { return navmesh->path(room->world(), from, to); }

    /// Whether a character that heads for each corner in turn gets to the end.
    [[nodiscard]] testing::AssertionResult can_be_walked(const Path& way) const {
        const Walker walker(game.character, game.physics.gravity, Walker::Kind::villager);
        CharacterState state = walker.stand_at(room->world(), way.front());
        for (const Vec3& corner : way) {
            for (int tick = 0; tick < 3000 && glm::length((corner - state.feet) * Vec3{1, 0, 1}) > 0.05; ++tick) {
                state = walker.step(room->world(), state,
                                    MoveInput::along(glm::normalize((corner - state.feet) * Vec3{1, 0, 1}) * 0.5));
            }
        }
        return is_near(state.feet, way.back(), 0.4);
    }

    Game game = village();
    std::shared_ptr<Navmesh> navmesh;
    std::unique_ptr<Room> room;
};

}  // namespace trowel::test
