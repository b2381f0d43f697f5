#pragma once

#include "keep_game.hpp"
#include "network.hpp"
#include "yard.hpp"

#include <trowel/rules/structure.hpp>

namespace trowel::test {

/// A saved room of the keep, with two members.
class Keep : public Network {
protected:
    explicit Keep(Game game = keep()) : Network(std::move(game)) {}

    /// "ok", or the refusal's name.
    std::string_view run(const Command& command, const Actor& actor = Actor::game()) {
        room.submit(actor, command, [this](const Answer& given) { answer = given; });
        store.finish_all();
        return answer.refusal ? name_of(answer.refusal->reason) : "ok";
    }

    ObjectId make(const Command& command, const Actor& actor = Actor::game()) {
        EXPECT_EQ(run(command, actor), "ok") << answer.refusal.value_or(Refusal(Reason::invalid)).detail;
        return answer.created.first;
    }

    /// Places pieces in a line, and gives their ids.
    std::vector<ObjectId> line(const char* name, const Cell& first, const Cell& step, int count,
                               const Actor& actor = Actor::game()) {
        PlacePieces command{name, {}};
        for (int index = 0; index < count; ++index) {
            command.placements.push_back({first + step * index});
        }
        make(command, actor);
        return answer.created.ids();
    }

    void change_game(const std::function<void(Game&)>& change, std::shared_ptr<const Hooks> hooks = {}) {
        Game game = room.rules().game;
        change(game);
        room.set_rules(std::move(game), std::move(hooks), {});
        store.finish_all();
    }

    void pass_minutes(int minutes) {
        room.step(static_cast<std::size_t>(minutes) * 60 * ticks_per_second);
        store.finish_all();
    }

    [[nodiscard]] int support(ObjectId id) const { return world.support_of(id).value_or(-1); }
    [[nodiscard]] std::int64_t health(ObjectId id) const {
        return health_of(world, id).value_or(BoundedValue{-1}).value;
    }
    [[nodiscard]] std::int64_t timber(const Actor& actor) const { return world.number(timber_of(actor.player())); }

    const World& world = room.world();
    Answer answer;
    Actor ann = Actor::as(join("ann", Role::member));
    Actor bo = Actor::as(join("bo", Role::member));
};

inline constexpr Cell upward{0, 1, 0};
inline constexpr Cell eastward{1, 0, 0};

}  // namespace trowel::test
