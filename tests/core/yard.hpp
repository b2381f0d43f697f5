#pragma once

#include "support.hpp"
#include "yard_game.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel::test {

inline Command piece(const std::string& name, const Cell& cell, int turns = 0) {
    return PlacePieces{name, {{cell, turns}}};
}

/// Over the cells from x = `low` to `high`, and from z = -5 to 4.
inline Area strip(int low, int high, Access access, PlayerId owner = PlayerId::none) {
    return {.position = {low + high + 1, 0, 0}, .half_size = {high - low + 1, 10}, .access = access, .owner = owner};
}

inline TraitKey timber_of(PlayerId player) {
    return {Holder::of(player), "timber"};
}

/// A world that is judged by the yard's rules.
class Yard : public testing::Test {
protected:
    Yard() { set_up(); }

    /// To be called after a change to the game's grid, ground, scenery or starting traits.
    void set_up() { world.set_up(rules.game.setting()); }

    Actor join(const std::string& name, Role role = Role::member) {
        EXPECT_EQ(run(Join{{name, role}}), "ok");
        return Actor::as(world.player_named(name));
    }

    /// "ok", or the refusal's name; and a refusal has changed nothing.
    std::string_view run(const Command& command, const Actor& actor = Actor::game()) {
        const auto before = std::tuple(world.contents(), world.next_id());
        const Result<Outcome> outcome = execute(rules, world, actor, command);
        if (outcome) {
            created = outcome->created.first;
            return "ok";
        }
        EXPECT_TRUE(std::tuple(world.contents(), world.next_id()) == before);
        detail = outcome.refusal().detail;
        return name_of(outcome.refusal().reason);
    }

    /// As `run` answers, by the judge alone.
    [[nodiscard]] std::string_view ask(const Command& command, const Actor& actor = Actor::game()) const {
        const std::optional<Refusal> refusal = find_refusal(rules, world, actor, command);
        return refusal ? name_of(refusal->reason) : "ok";
    }

    ObjectId make(const Command& command, const Actor& actor = Actor::game()) {
        EXPECT_EQ(run(command, actor), "ok") << detail;
        return created;
    }

    ObjectId make(const Area& area) { return make(SetArea{.area = area}); }

    [[nodiscard]] std::int64_t timber(const Actor& actor) const { return world.number(timber_of(actor.player())); }

    Rules rules{yard(), true};
    World world;
    ObjectId created = ObjectId::none;
    std::string detail;
};

}  // namespace trowel::test
