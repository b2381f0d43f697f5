#pragma once

#include "../core/network.hpp"
#include "../files/saving.hpp"

#include <trowel/physics/physics.hpp>

namespace trowel::test {

inline Part loose(const Solid& solid, Material material = Material::wood) {
    return {.solid = solid, .material = material, .anchored = false};
}

class Falling : public Saving {
protected:
    Falling() { open(); }

    void open(Store* store = nullptr, World world = World()) {
        physics = std::make_shared<Physics>(game, helper_threads);
        const auto note = [this](const Event& event) { events.emplace_back(event.kind, event.edit.action); };
        room_ = std::make_unique<Room>(
            std::move(world), RoomOptions{.game = game, .store = store, .activities = {physics}, .on_event = note});
    }

    Room& room() { return *room_; }
    const World& world() { return room_->world(); }
    ObjectId put(const Part& part) { return submit(room(), PlaceParts{{part}}).created.first; }
    Vec3 saved(ObjectId id) { return world().solid(id).value().position; }
    Vec3 now(ObjectId id) { return std::get<Part>(world().object_now(id).value()).solid.position; }

    Answer as(PlayerId player, const Command& command) {
        Answer answer;
        room().submit(Actor::as(player), command, [&](const Answer& given) { answer = given; });
        return answer;
    }

    PlayerId join(const std::string& name) {
        submit(room(), Join{{name, Role::member}});
        return world().player_named(name);
    }

    void let_all_rest() {
        int seconds = 0;
        do {
            room().step(ticks_per_second);
            ASSERT_LE(physics->load().awake, game.physics.max_awake);
            ASSERT_LT(++seconds, 120);
        } while (physics->load().awake + physics->load().waiting > 0);
        EXPECT_EQ(physics->load().bodies, 0);
        EXPECT_TRUE(world().motion_state().parts.empty());
    }

    Game game = village();
    unsigned helper_threads = 0;
    std::shared_ptr<Physics> physics;
    std::vector<std::pair<Event::Kind, Action>> events;
    ManualStore manual_store;

private:
    std::unique_ptr<Room> room_;
};

}  // namespace trowel::test
