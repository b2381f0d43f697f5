#include "../core/any_edit.hpp"
#include "recorded.hpp"
#include "store/sqlite.hpp"

#include <trowel/rules/groups.hpp>
#include <trowel/rules/time_of_day.hpp>

namespace trowel::test {
namespace {

/// Six parts, of which 1 and 2 are a tower, and that and 3 are a castle.
class NestedGroups : public Recorded {
protected:
    NestedGroups() {
        make(parts_in_rows(6), ann);
        tower = run(Group{ids({1, 2}), "Tower"}, ann).first_group;
        castle = run(Group{ids({1, 2, 3}), "Castle", true}, ann).first_group;
    }

    static std::vector<ObjectId> ids(std::initializer_list<std::uint64_t> numbers) {
        std::vector<ObjectId> all;
        std::ranges::transform(numbers, std::back_inserter(all), [](std::uint64_t number) { return ObjectId{number}; });
        return all;
    }

    /// Each object's groups, as in "Castle/Tower".
    [[nodiscard]] std::vector<std::string> paths() const {
        std::vector<std::string> all;
        for (const ObjectId id : world().part_ids()) {
            std::string& text = all.emplace_back();
            const GroupPath groups = group_path_of(world().object(id).value());
            for (std::size_t depth = 1; depth <= groups.depth(); ++depth) {
                text += (depth > 1 ? "/" : "") + groups.first(depth).name();
            }
        }
        return all;
    }

    [[nodiscard]] bool do_members_agree() const {
        return std::ranges::all_of(world().group_ids(), [&](GroupId group) {
            return std::ranges::all_of(world().members_of(group), [&](ObjectId id) {
                return world().group_path_of(id).as_far_as(group) == world().group_path_of(group);
            });
        });
    }

    using Paths = std::vector<std::string>;
    GroupId tower = GroupId::none;
    GroupId castle = GroupId::none;
};

}  // namespace

TEST_F(NestedGroups, NestOrMergeAndEndALevelAtATime) {
    EXPECT_EQ(paths(), (Paths{"Castle/Tower", "Castle/Tower", "Castle", "", "", ""}));
    EXPECT_EQ(world().part(ObjectId{1})->group, castle);
    EXPECT_EQ(world().group_path_of(tower).parent().id(), castle);

    make(Regroup{ids({4, 5}), reference_to(world(), castle)}, ann);
    make(Group{ids({4, 5}), "Gate", true}, ann);
    EXPECT_EQ(paths(), (Paths{"Castle/Tower", "Castle/Tower", "Castle", "Castle/Gate", "Castle/Gate", ""}));
    make(Ungroup{ids({1, 2, 3, 4, 5})}, ann);
    EXPECT_EQ(paths(), (Paths{"Tower", "Tower", "", "Gate", "Gate", ""}));
    make(Group{ids({1, 2, 4, 5}), "All"}, ann);
    EXPECT_EQ(paths(), (Paths{"All", "All", "", "All", "All", ""}));
    EXPECT_EQ(world().group_ids().size(), 1U);
}

TEST_F(NestedGroups, MoveIntoAndOutOfOneAnotherButNotIntoThemselves) {
    EXPECT_EQ(run(move_group(world(), castle, tower), ann).refusal.value().detail, "A group cannot go into itself");
    make(Demolish{ids({3})}, ann);
    make(move_group(world(), tower, GroupId::none), ann);
    EXPECT_EQ(paths(), (Paths{"Tower", "Tower", "", "", ""}));
    EXPECT_TRUE(world().members_of(castle).empty());
}

TEST_F(NestedGroups, GoNoDeeperThanTheLimit) {
    for (std::size_t depth = 2; depth < max_group_depth; ++depth) {
        make(Group{ids({1, 2, 3}), "More", true}, ann);
    }
    EXPECT_EQ(run(Group{ids({1, 2, 3}), "More", true}, ann).refusal.value().detail, "Groups nest at most 32 deep");
    const std::string before = contents();
    reopen();
    EXPECT_EQ(contents(), before);
}

TEST_F(NestedGroups, AreCopiedOnlyWhole) {
    make(PlaceBuild{*copy_of(world(), ids({1, 2, 3}))}, bo);
    make(PlaceBuild{*copy_of(world(), ids({1, 2}))}, bo);
    make(PlaceBuild{*copy_of(world(), ids({1}))}, bo);
    make(PlaceBuild{*copy_of(world(), ids({1, 3}))}, bo);
    const Paths all = paths();
    EXPECT_EQ(Paths(all.begin() + 6, all.end()),
              (Paths{"Castle/Tower", "Castle/Tower", "Castle", "Tower", "Tower", "", "", ""}));
    EXPECT_EQ(world().members_of(world().part(world().part_ids().back())->group).size(), 2U);
    EXPECT_EQ(world().group_ids().size(), 6U);
}

TEST_F(NestedGroups, TakeBackAMemberUnderTheirPresentNames) {
    make(Demolish{ids({1})}, ann);
    make(RenameGroup{reference_to(world(), tower), "Spire"}, bo);
    make(Group{ids({2, 3, 4}), "Town", true}, bo);
    make(Undo(), ann);
    EXPECT_EQ(paths().front(), "Town/Castle/Spire");
    make(Redo(), ann);

    make(Demolish{ids({2})}, cy);
    make(RenameGroup{reference_to(world(), castle), "Fort"}, bo);
    EXPECT_EQ(roll_back(cy).restored, 1U);
    EXPECT_EQ(paths().front(), "Town/Fort/Spire");
}

TEST_F(NestedGroups, KeepANameThatAnotherPlayerHasSinceBuiltOn) {
    make(RenameGroup{reference_to(world(), tower), "Spire"}, ann);
    make(Regroup{ids({5}), reference_to(world(), tower)}, bo);
    EXPECT_TRUE(run(Undo(), ann).refusal);
    EXPECT_TRUE(do_members_agree());
}

TEST_F(NestedGroups, AreRolledBackForAllTheirMembersOrForNone) {
    make(RenameGroup{reference_to(world(), tower), "Rude"}, bo);
    make(Translate{ids({1}), {0, 9, 0}}, cy);
    EXPECT_EQ(roll_back(bo).restored, 0U);
    EXPECT_EQ(paths()[1], "Castle/Rude");
    roll_back(cy);
    EXPECT_EQ(roll_back(bo).restored, 2U);
    EXPECT_EQ(paths(), (Paths{"Castle/Tower", "Castle/Tower", "Castle", "", "", ""}));

    const GroupId wall = run(Group{make(parts_in_rows(5000, 40), ann), "Wall"}, ann).first_group;
    make(RenameGroup{reference_to(world(), wall), "Rude"}, bo);
    EXPECT_EQ(roll_back(bo).restored, 5000U);
    EXPECT_EQ(paths().back(), "Wall");
}

TEST_F(NestedGroups, LetAPlayerOutOfAnInnerGroupThatHoldsAnothersPart) {
    make(Join{{"di", Role::member}});
    const Actor di = Actor::as(world().player_named("di"));
    const std::vector<ObjectId> own = make(parts_in_rows(2, 9), di);
    make(Regroup{own, reference_to(world(), tower)}, ann);
    const std::span<const ObjectId> members = world().members_of(tower);
    make(Ungroup{{members.begin(), members.end()}}, di);
    EXPECT_EQ(paths(), (Paths{"Castle/Tower", "Castle/Tower", "Castle", "", "", "", "Castle", "Castle"}));
}

TEST_F(NestedGroups, TakeNothingFromAPlayerWhoMayNotEditThem) {
    make(Join{{"di", Role::member}});
    const Actor di = Actor::as(world().player_named("di"));
    const std::vector<ObjectId> own = make(parts_in_rows(1, 9), di);
    make(SetProperties{ids({1}), {{"protected", false}}}, ann);
    EXPECT_EQ(run(Regroup{own, reference_to(world(), tower)}, di).refusal.value().reason, Reason::not_allowed);
    EXPECT_EQ(run(RenameGroup{reference_to(world(), tower), "Mine"}, di).refusal.value().reason, Reason::not_allowed);
}

TEST_F(NestedGroups, LeaveNoRowsInTheFileOnceTheyHaveGone) {
    for (int round = 0; round < 100; ++round) {
        make(RenameGroup{reference_to(world(), castle), std::to_string(round)}, ann);
        make(SaveBlueprint{"Keep", ids({1, 2, 3})}, ann);
    }
    const auto rows = [&] {
        close();
        const std::int64_t count = sqlite::query_integer(sqlite::Database(path), "SELECT count(*) FROM group_paths");
        reopen();
        return count;
    };
    EXPECT_EQ(rows(), 2);
    make(Demolish{ids({1, 2, 3})}, ann);
    make(RemoveBlueprint{"Keep"}, ann);
    EXPECT_EQ(rows(), 0);
    EXPECT_GT(run(Group{ids({4, 5})}, ann).first_group, castle);
}

TEST_F(NestedGroups, AgreeThroughSeededEditsUndosRollbacksAndRestarts) {
    Random random(7);
    const std::array players{ann, bo, cy};
    const auto any_group = [&] {
        const std::vector<GroupId> groups = world().group_ids();
        return groups.empty() ? GroupId::none : groups[random.index(groups.size())];
    };
    std::size_t most_groups = 0;
    for (int step = 0; step < 1500; ++step) {
        const std::vector<ObjectId> some = some_objects(world(), random);
        const std::span<const ObjectId> members = world().members_of(any_group());
        const std::vector<Command> commands{parts_in_rows(1),
                                            Demolish{some},
                                            Group{some, "a", true},
                                            Group{world().with_groups(some), "b", true},
                                            Ungroup{{members.begin(), members.end()}},
                                            RenameGroup{reference_to(world(), any_group()), std::to_string(step)},
                                            Regroup{some, reference_to(world(), any_group())},
                                            move_group(world(), any_group(), any_group()),
                                            parts_in_rows(2),
                                            Undo(),
                                            Undo(),
                                            Undo(),
                                            Redo()};
        run(commands[random.index(commands.size())], players[random.index(players.size())]);
        if (random.chance(0.04)) {
            roll_back(players[random.index(players.size())]);
        }
        ASSERT_TRUE(do_members_agree()) << "at step " << step;
        most_groups = std::max(most_groups, world().group_ids().size());
        if (step % 300 == 299) {
            const std::string before = contents();
            reopen();
            ASSERT_EQ(contents(), before);
        }
    }
    EXPECT_GT(most_groups, 5U);
}

TEST_F(Recorded, TheTimeOfDayIsAnOwnersToSetAndPassesByTheClock) {
    game.sky = {.hour = 23, .day_minutes = 24};
    reopen();
    room->step(std::size_t{90} * ticks_per_second);
    EXPECT_EQ(time_of_day(game, world()), 0.5);

    make(Join{{"di", Role::member}});
    EXPECT_EQ(run(SetTimeOfDay{6}, Actor::as(world().player_named("di"))).refusal.value().reason, Reason::not_allowed);
    EXPECT_EQ(run(SetTimeOfDay{25}, ann).refusal.value().reason, Reason::invalid);
    make(SetTimeOfDay{6.25}, ann);
    reopen();
    EXPECT_EQ(time_of_day(game, world()), 6.25);
    EXPECT_FALSE(world().traits_of(Holder()).contains("trowel:day_start"));
    make(Undo(), ann);
    EXPECT_EQ(time_of_day(game, world()), 0.5);
    make(SetRole{ann.player(), Role::member});
    EXPECT_EQ(run(Redo(), ann).refusal.value().reason, Reason::not_allowed);
}

}  // namespace trowel::test
