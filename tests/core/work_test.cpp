#include "net/room/characters.hpp"
#include "net/room/histories.hpp"
#include "network.hpp"
#include "rules/plan.hpp"
#include "scenes/awkward.hpp"
#include "world/metered_walker.hpp"
#include "yard.hpp"

// What commands and inputs cost, in counted work.
namespace trowel::test {
namespace {

using scenes::awkward_build;
using scenes::Layout;
using scenes::parts_of;

struct Cost {
    std::string_view answer;
    std::uint64_t steps = 0;
};

Cost cost_in(Histories& histories, const Rules& rules, const Command& command) {
    WorkMeter meter;
    StepContext context{meter};
    const Result<Outcome> outcome = histories.execute(rules, PlayerId{1}, command, context);
    return {outcome ? "ok" : name_of(outcome.refusal().reason), meter.spent()};
}

std::vector<Cost> costs_of(const scenes::AwkwardSession& session) {
    World world;
    world.set_up(session.game.setting());
    for (const Command& command : session.set_up) {
        EXPECT_TRUE(execute({session.game}, world, Actor::game(), command));
    }
    for (const Vec3& feet : session.characters) {
        world.set_character(static_cast<PlayerId>(world.characters().size() + 2), feet);
    }
    Histories histories(world, nullptr);
    std::vector<Cost> costs;
    costs.reserve(session.commands.size());
    for (const Command& command : session.commands) {
        costs.push_back(cost_in(histories, {session.game}, command));
    }
    return costs;
}

class Work : public Yard {
protected:
    Work() { rules.game.economy.costs.clear(); }

    Cost cost(const Command& command) { return cost_in(histories, rules, command); }

    static PlacePieces field_of(const std::string& name, int count, int spacing = 1) {
        PlacePieces command{name, {}};
        for (int index = 0; index < count; ++index) {
            command.placements.push_back({Cell{index % 150 - 75, 0, index / 150 - 75} * spacing});
        }
        return command;
    }

    Actor ann = join("ann");
    Histories histories{world, nullptr};
};

}  // namespace

TEST_F(Work, OneLoosePartFarAwayAddsNothingToFloorsOnSlabs) {
    make(PlaceParts{std::vector(10'000, Part{block({0, -0.5, 0}, {600, 1, 600})})});
    make(PlaceParts{{{.solid = block({-9000, 1, 0}), .anchored = false}}});
    const Cost floors = cost(field_of("floor", 10'000));
    EXPECT_EQ(floors.answer, "ok");
    EXPECT_EQ(floors.steps, 0);
}

TEST_F(Work, CharactersFarOffAddNothingAndOneInTheWayStillBlocks) {
    for (int index = 0; index < 1000; ++index) {
        world.set_character(static_cast<PlayerId>(index + 2), Vec3{5000 + index, 0, 0});
    }
    const PlaceParts sheets{parts_of(awkward_build(Layout::thin, 10'000, Vec3{0}, 1))};
    world.set_character(PlayerId{1}, Vec3{0, 99, 0});
    EXPECT_EQ(cost(sheets).answer, "blocked");
    world.set_character(PlayerId{1}, std::nullopt);
    const Cost placing = cost(sheets);
    EXPECT_EQ(placing.answer, "ok");
    EXPECT_EQ(placing.steps, 0);
}

TEST_F(Work, UndoingTheDemolitionOfClaimsIsLinear) {
    std::vector<std::uint64_t> steps;
    for (const int count : {2000, 20'000}) {
        const std::vector<ObjectId> ids = IdRange{world.next_id(), static_cast<std::uint32_t>(count)}.ids();
        ASSERT_EQ(cost(field_of("lantern", count, 5)).answer, "ok");
        ASSERT_EQ(cost(Demolish{ids}).answer, "ok");
        steps.push_back(cost(Undo()).steps);
        ASSERT_EQ(world.areas().size(), count);
        ASSERT_EQ(cost(Redo()).answer, "ok");
    }
    EXPECT_GT(steps[0], 2000);
    EXPECT_LT(steps[1], 12 * steps[0]);
}

TEST_F(Work, DuplicatingTurnedPlanksWithNoOverlapIsLinear) {
    rules.game.parts.overlap = false;
    std::vector<std::uint64_t> steps;
    for (const std::size_t count : {500U, 5000U}) {
        const Vec3 base = up * static_cast<double>(count);
        make(PlaceParts{parts_of(awkward_build(Layout::turned, count, base, 1))});
        // Carrying on the row, and then into the planks themselves.
        const Cost beside =
            cost(PlaceParts{parts_of(awkward_build(Layout::turned, count, base + Vec3{count, 0, count} / 10.0, 1))});
        EXPECT_EQ(beside.answer, "ok");
        EXPECT_EQ(cost(PlaceParts{parts_of(awkward_build(Layout::turned, count, base + up * 0.9, 1))}).answer,
                  "blocked");
        steps.push_back(beside.steps);
    }
    EXPECT_LT(steps[1], 15 * steps[0]);
}

TEST_F(Work, PartsInStackedAreasAreTakenUpToALimitAndThenRefusedWithTheCause) {
    const auto add_areas = [&](int count) {
        for (int index = 0; index < count; ++index) {
            ASSERT_TRUE(
                execute(rules, world, Actor::game(), SetArea{.area = strip(-9, 9, Access::reserved, ann.player())}));
        }
    };
    add_areas(100);
    EXPECT_EQ(cost(PlaceParts{std::vector<Part>(1000)}).answer, "ok");
    add_areas(900);
    EXPECT_EQ(run(PlaceParts{std::vector<Part>(10'000)}, ann), "too-fast");
    EXPECT_EQ(detail, "Too many areas overlap there. Edit fewer objects at once");
    EXPECT_EQ(run(PlaceParts{std::vector<Part>(100)}, ann), "ok");
}

TEST_F(Work, AStepThatIsTooMuchWorkToUndoCanBeDropped) {
    ASSERT_EQ(cost(place_at(50)).answer, "ok");
    ASSERT_EQ(cost(PlaceParts{std::vector<Part>(5000)}).answer, "ok");
    for (int index = 0; index < 500; ++index) {
        ASSERT_TRUE(
            execute(rules, world, Actor::game(), SetArea{.area = strip(-9, 9, Access::reserved, ann.player())}));
    }
    EXPECT_EQ(cost(Undo()).answer, "too-fast");
    EXPECT_EQ(cost(Undo()).answer, "not-allowed");
    EXPECT_EQ(cost(Undo()).answer, "ok");
    EXPECT_EQ(world.part_count(), 5000);
}

TEST(AwkwardBuilds, TenTimesTheSizeIsAboutTenTimesTheWorkOrIsRefusedAtTheLimit) {
    constexpr std::size_t size = 400;
    std::map<std::string_view, int> answers;
    for (int seed = 0; seed < cases(30); ++seed) {
        const scenes::AwkwardSession session = scenes::awkward_session(static_cast<std::uint64_t>(seed), size);
        const std::vector<Cost> small = costs_of(session);
        const std::vector<Cost> large = costs_of(scenes::awkward_session(static_cast<std::uint64_t>(seed), 10 * size));
        for (std::size_t index = 0; index < large.size(); ++index) {
            const bool is_linear = large[index].steps <= 15 * small[index].steps;
            // Judging and the paying hooks each have the allowance.
            EXPECT_TRUE(is_linear || large[index].steps <= 2 * steps_allowed_for(10 * size, 10 * size) + 1)
                << session.description << ", command " << index;
            ++answers[large[index].answer];
        }
    }
    EXPECT_GT(answers["ok"], 150);
    EXPECT_GT(answers["too-fast"], 10);
}

TEST_F(Network, WorkInACrowdedSpotIsChargedToThePlayersBudgetEvenIfRefused) {
    const PlayerId ann = join("ann", Role::member);
    Page page(room, ann);
    settle({&page});
    for (int index = 0; index < 4000; ++index) {
        as_game(SetArea{.area = strip(-9, 9, Access::reserved, ann)});
    }
    // The page has yet to hear of the areas, so it sends these.
    for (int count = 0; count < 30; ++count) {
        ASSERT_FALSE(page.replica.submit(PlaceParts{std::vector<Part>(100)}));
    }
    settle({&page});
    EXPECT_EQ(page.answers.front().refusal.value().detail, "Too many areas overlap there. Edit fewer objects at once");
    EXPECT_EQ(page.answers.back().refusal.value().detail, "Too many objects at once. Wait a moment");
}

TEST(MoveInputs, OnCopiesInOneSpotGoJustAsOnOne) {
    const Walker walker({}, 20);
    std::vector<CharacterState> ends;
    for (const std::size_t count : {1U, 2000U}) {
        const World world = scenes::load(std::vector(count, Solid{Shape::ball, {0, 10, 0}, Vec3{40}}));
        CharacterState state{{0, 30, 0}};
        for (int tick = 0; tick < 60; ++tick) {
            state = walker.step(world, state, MoveInput::along(east));
        }
        ends.push_back(state);
    }
    EXPECT_GT(ends[0].feet.x, 4);
    EXPECT_EQ(ends[0], ends[1]);
}

TEST(MoveInputs, ThoseWhoWalkInAHeapDoNotStopAnotherWhoWalksInClutter) {
    const auto distance_beside = [](std::uint32_t others) {
        std::vector<Solid> solids = awkward_build(Layout::heap, 20'000, {500, -3, 0}, 1);
        for (int index = 0; index < 30; ++index) {
            solids.push_back({Shape::ball, {0.001 * index, -999, 0}, Vec3{2000}});
        }
        World world = scenes::load(solids);
        const Game game;
        Characters characters(world, game, true, {});
        const PlayerId last{others + 1};
        for (std::uint32_t number = 1; number <= others + 1; ++number) {
            characters.place(PlayerId{number}, number <= others ? Vec3{500, 0, 0} : Vec3{0, 1, 0});
        }
        const std::vector inputs(1, MoveInput::along(east));
        for (int tick = 0; tick < 120; ++tick) {
            characters.pass(1.0 / ticks_per_second);
            for (std::uint32_t number = 1; number <= others + 1; ++number) {
                characters.walk(PlayerId{number}, inputs);
            }
        }
        return characters.state_of(last).value().feet.x;
    };
    EXPECT_GT(distance_beside(0), 4);
    EXPECT_EQ(distance_beside(3), distance_beside(0));
}

TEST(MoveInputs, CostAndEndTheSameHoweverTheWorldWasPutTogether) {
    const Walker walker({}, 20);
    int exhausted = 0;
    for (int seed = 0; seed < cases(16); ++seed) {
        const auto layout = static_cast<Layout>(seed % scenes::layout_count);
        const std::vector<Solid> solids = awkward_build(layout, 3000, Vec3{0}, static_cast<std::uint64_t>(seed));
        const World loaded = scenes::load(solids);
        World edited;
        for (std::size_t id = solids.size(); id > 0; --id) {
            commit(edited, {.parts = {{ObjectId{id}, Part{solids[id - 1]}}}});
        }
        Random random(static_cast<std::uint64_t>(seed));
        CharacterState state{random.vector(0, 5)};
        for (int tick = 0; tick < 40; ++tick) {
            const MoveInput input = MoveInput::along(random.direction(), random.chance(0.1));
            WorkMeter first(max_walking_work);
            WorkMeter second(max_walking_work);
            const CharacterState next = MeteredWalker::step(walker, loaded, state, input, first);
            ASSERT_EQ(MeteredWalker::step(walker, edited, state, input, second), next) << name_of(layout);
            ASSERT_EQ(first.spent(), second.spent()) << name_of(layout);
            exhausted += first.is_exhausted() ? 1 : 0;
            state = next;
        }
    }
    EXPECT_GT(exhausted, 0);
}

TEST(MoveInputs, ACrowdOfObjectsNeverLetsACharacterThroughAWall) {
    for (const std::size_t count : {100U, 1000U, 10'000U, 50'000U}) {
        World world;
        add(world, block({2, 5, 0}, {0.1, 10, 100}));
        Writes mist;
        for (const Solid& solid : awkward_build(Layout::heap, count, {1, -3, 0}, 1)) {
            mist.parts.push_back({ObjectId{mist.parts.size() + 2}, Part{.solid = solid, .collides = false}});
        }
        commit(world, mist);
        const Walker walker({}, 20);
        CharacterState state = walker.stand_at(world, {-5, 0, 0});
        for (int tick = 0; tick < 120; ++tick) {
            state = walker.step(world, state, MoveInput::along(east));
        }
        EXPECT_LT(state.feet.x, 1.7) << count;
        EXPECT_GT(state.feet.x, count <= 1000 ? 1.6 : -4) << count;
    }
}

}  // namespace trowel::test
