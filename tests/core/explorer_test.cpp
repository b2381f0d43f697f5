#include "any_edit.hpp"
#include "editing_page.hpp"

#include <trowel/tools/actions.hpp>
#include <trowel/tools/dragger.hpp>
#include <trowel/tools/explorer.hpp>
#include <trowel/tools/lights_and_signs.hpp>

namespace trowel::test {
namespace {

/// Four blocks along x, five apart. The first two are a tower, and that and the third are a castle.
class Exploring : public Editing {
protected:
    Exploring() : ids(build(std::vector{block({0, 1, 0}), block({5, 1, 0}), block({10, 1, 0}), block({15, 1, 0})})) {
        as_game(Group{{ids[0], ids[1]}, "Башня"});
        as_game(Group{{ids[0], ids[1], ids[2]}, "Castle", true});
        settle({&page});
    }

    /// Each row's label, after a dot for each group that it is in.
    static std::string outline(Explorer& explorer) {
        std::string text;
        for (const ExplorerRow& row : explorer.rows(0, explorer.row_count())) {
            text += std::string(row.depth, '.') + row.label + " ";
        }
        return text;
    }

    [[nodiscard]] std::size_t selected() const { return editor.selection().ids().size(); }

    std::vector<ObjectId> ids;
    static constexpr GroupId tower{1};
    static constexpr GroupId castle{2};
};

/// A page of a room that sends only what is within 64 of it.
class HugeGroups : public Editing {
protected:
    HugeGroups() : Editing({.network = {.interest_radius = 64}}) {
        PlaceParts town;
        for (int index = 0; index < 3000; ++index) {
            const GroupPath house({{}, GroupId{1}, "Town"}, GroupId{static_cast<std::uint32_t>(2 + index / 3)},
                                  "House");
            town.parts.push_back({.solid = block({3.0 * index, 1, 0}), .group = GroupId{1}, .group_path = house});
        }
        as_game(town);
        attend();
    }

    void attend() {
        for (int round = 0; round < 20; ++round) {
            page.replica.attend({.kept = editor.selection().ids(), .kept_group = editor.awaited_group()});
            settle({&page});
        }
    }
};

Solid turned_block(const Vec3& position, const Vec3& size, double degrees) {
    return {Shape::block, position, size, Rotation::about(up, degrees)};
}

}  // namespace

TEST_F(Exploring, EachClickGoesOneGroupFurtherIn) {
    for (const std::size_t count : {3U, 2U, 1U, 1U}) {
        click_at(0, 0);
        EXPECT_EQ(selected(), count);
    }
    click_at(10, 0);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[2]});
    click_at(5, 0);
    EXPECT_EQ(selected_group(editor), tower);
    click_at(15, 0);
    click_at(0, 0);
    EXPECT_EQ(selected_group(editor), castle);
}

TEST_F(Exploring, ListsWhatIsOpenOrFound) {
    Explorer explorer(editor);
    EXPECT_EQ(outline(explorer), "Castle Block ");
    editor.select({ids[1]});
    EXPECT_EQ(explorer.reveal_selection(), 3U);
    EXPECT_EQ(outline(explorer), "Castle .Башня ..Block ..Block .Block Block ");
    EXPECT_EQ(explorer.parent_row(3), 1U);

    explorer.search("баш");
    EXPECT_EQ(outline(explorer), "Castle .Башня ");
    explorer.set_open(tower, true);
    EXPECT_EQ(outline(explorer), "Castle .Башня ..Block ..Block ");
    explorer.search("nothing");
    EXPECT_EQ(explorer.row_count(), 0U);
}

TEST_F(Exploring, FollowsSeededEditsAsOneMadeAfreshWould) {
    Explorer following(editor);
    Random random(3);
    const auto open_all = [&](Explorer& explorer) {
        std::ranges::for_each(editor.world().group_ids(), [&](GroupId group) { explorer.set_open(group, true); });
    };
    page.also_notice = [&](const Changes& changes) { following.notice(changes); };
    for (int step = 0; step < 400; ++step) {
        const std::vector<ObjectId> some = some_objects(editor.world(), random);
        const std::vector<Command> commands{place_at(step),
                                            place_at(step, 9),
                                            Demolish{some},
                                            Undo(),
                                            Ungroup{some},
                                            Group{editor.world().with_groups(some), std::to_string(step), true},
                                            SetProperties{some, {{"name", std::to_string(step % 7)}}}};
        editor.submit(commands[random.index(commands.size())]);
        if (random.chance(0.5)) {
            settle({&page});
        }
        Explorer fresh(editor);
        for (Explorer* explorer : {&following, &fresh}) {
            explorer->search(step % 3 == 0 ? "1" : "");
            open_all(*explorer);
        }
        ASSERT_EQ(outline(following), outline(fresh)) << "at step " << step;
    }
}

TEST_F(Exploring, NamesANewGroupBeforeTheRoomHasAnswered) {
    const std::vector<ObjectId> far =
        as_game(PlaceParts{{{.solid = block({9000, 1, 0})}, {.solid = block({9005, 1, 0})}}}).ids();
    as_game(Group{far, "Far"});
    editor.submit(Group{ids, "", true});
    Explorer explorer(editor);
    EXPECT_FALSE(explorer.rename(explorer.rows(0, 1).at(0).node, "Town"));
    settle({&page});
    EXPECT_EQ(room.world().group_path_of(ids[3]).name(), "Town");
    EXPECT_EQ(room.world().group_path_of(far[0]).name(), "Far");
}

TEST_F(Exploring, ThePointerGoesThroughWhatIsHiddenAndLeavesWhatIsLocked) {
    const ObjectId roof = build(std::vector{block({15, 5, 0})}).front();
    Explorer explorer(editor);
    explorer.set_hidden({.object = roof}, true);
    explorer.set_locked({castle}, true);
    click_at(15, 0);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[3]});
    click_at(0, 0);
    EXPECT_EQ(selected(), 0U);
    select_all(editor);
    EXPECT_EQ(editor.selection().ids(), std::vector{ids[3]});

    editor.set_tool(Tool::build);
    point_at(0, 0);
    EXPECT_EQ(std::get<Part>(editor.preview().ghost.value().build->front()).solid.position.y, 3);
}

TEST_F(HugeGroups, ArriveByDistanceAndAClickTakesWhatIsWhole) {
    EXPECT_LT(editor.world().part_count(), 60U);
    EXPECT_EQ(editor.world().part_count() % 3, 0U);
    click_at(0, 0);
    EXPECT_EQ(editor.world().group_path_of(selected_group(editor)).name(), "House");
}

TEST_F(HugeGroups, ArriveWholeOnceTheyAreSmall) {
    Demolish far_end;
    for (std::uint64_t id = 1001; id <= 3000; ++id) {
        far_end.ids.push_back(ObjectId{id});
    }
    as_game(far_end);
    attend();
    EXPECT_EQ(editor.world().part_count(), 1000U);
}

TEST_F(HugeGroups, AreFetchedWhenChosenAndLetGoAfterward) {
    editor.select_group(GroupId{1});
    EXPECT_TRUE(editor.selection().ids().empty());
    attend();
    EXPECT_EQ(editor.selection().ids().size(), 3000U);
    editor.select({});
    attend();
    EXPECT_LT(editor.world().part_count(), 60U);
}

TEST_F(Exploring, AGroupIsAlignedAsOneAndWhatWasClickedLastStays) {
    as_game(Translate{{ids[1]}, {0, 0, 4}});
    as_game(Translate{{ids[3]}, {0, 0, 20}});
    settle({&page});
    click_at(0, 0);
    click_at(15, 20, true);
    EXPECT_FALSE(editor.submit(command_to_align(editor, {2, AlignSide::high, false, true})));
    EXPECT_EQ(editor.world().solid(ids[0])->position, Vec3(0, 1, 16));
    EXPECT_EQ(editor.world().solid(ids[1])->position, Vec3(5, 1, 20));
    EXPECT_EQ(editor.world().solid(ids[3])->position, Vec3(15, 1, 20));
}

TEST_F(Editing, AFaceIsExtendedToAPlaneAtAnAngle) {
    const auto ids = build(std::vector{block({0, 1, 0}), turned_block({20, 1, 0}, {2, 2, 30}, 45)});
    const Vec3 normal = Rotation::about(up, 45).matrix()[0];
    const auto reach = [&](ExtendUntil until) {
        EXPECT_FALSE(editor.submit(Extend{ids[0], {1, 0, 0}, Vec3{20, 1, 0} - normal, normal, until}));
        EXPECT_NEAR(editor.world().bounds(ids[0]).low.x, -1, 1e-6);
        return editor.world().bounds(ids[0]).high.x;
    };
    EXPECT_NEAR(reach(ExtendUntil::last), 21 - std::sqrt(2), 1e-5);
    EXPECT_NEAR(reach(ExtendUntil::first), 19 - std::sqrt(2), 1e-5);
    EXPECT_TRUE(editor.submit(Extend{ids[0], {1, 0, 0}, {0, 9, 0}, up}));
    EXPECT_TRUE(editor.submit(Extend{ids[0], {1, 0, 0}, {-5, 0, 0}, {1, 0, 0}}));
}

TEST_F(Editing, TwoClicksExtendAFaceToAnother) {
    const auto ids = build(std::vector{block({0, 1, 0}), block({10, 6, 0})});
    editor.set_tool(Tool::extend);
    click_at(0, 0);
    EXPECT_EQ(editor.preview().guides.picked_face.size(), 4U);
    click_at(10, 0);
    EXPECT_EQ(editor.world().solid(ids[0]), (Solid{Shape::block, {0, 3.5, 0}, {2, 7, 2}}));
    EXPECT_TRUE(editor.preview().guides.picked_face.empty());
}

TEST_F(Editing, AMeasurementSnapsToCorners) {
    build_row();
    editor.set_tool(Tool::measure);
    click_at(0.9, 0.9);
    click_at(9.1, -0.9);
    point_at(30, 30);
    EXPECT_EQ(editor.preview().guides.from, Vec3(1, 2, 1));
    EXPECT_EQ(editor.preview().guides.to, Vec3(9, 2, -1));
    editor.back_out();
    EXPECT_FALSE(editor.preview().guides.from);
}

TEST_F(Editing, ASelectionTurnsAboutItsPivotWhichGoesWithIt) {
    const std::vector<ObjectId> ids = build_row();
    editor.set_tool(Tool::turn);
    editor.select({ids[0]});
    editor.set_tool(Tool::pivot);
    click_at(0.8, 0.8);
    EXPECT_EQ(editor.tool(), Tool::turn);
    editor.submit(Translate{{ids[0]}, {0, 0, 10}});
    EXPECT_EQ(editor.pivot(), Vec3(1, 2, 11));
    EXPECT_FALSE(adjust(editor, 1, 180));
    EXPECT_EQ(editor.world().solid(ids[0])->position, Vec3(2, 1, 12));
    editor.select({ids[1]});
    EXPECT_FALSE(editor.pivot());
}

TEST_F(Editing, ATallBuildThatIsGrabbedByItsTopStaysUnderThePointer) {
    const auto ids = build(std::vector{Solid{.position = {0, 20, 0}, .size = {4, 40, 4}}});
    const Vec3 top{0, 39, 2};
    for (const Vec3& eye : {Vec3{0, 60, 100}, Vec3{0, 5, 100}}) {
        Dragger dragger = Dragger::grab(editor.world(), ids, top).value();
        EXPECT_EQ(dragger.follow({eye, glm::normalize(top - eye)}, {.aims_by_base = true}), Vec3(0));
        const Vec3 aside = dragger.follow({eye, glm::normalize(top + Vec3{5, 0, 0} - eye)}, {.aims_by_base = true});
        EXPECT_LT(glm::distance(aside, Vec3{5, 0, 0}), 1.5);
    }
}

TEST_F(Editing, OnlyTheLightsThatLookLargestAreDrawn) {
    PlaceParts torches;
    for (std::size_t index = 0; index < 2 * LightAndSignTracker::most_lights; ++index) {
        set_light(torches.parts.emplace_back(Part{.solid = block({3.0 * static_cast<double>(index), 1, 0})}), Light());
    }
    LightAndSignTracker tracker;
    World world;
    for (std::size_t index = 0; index < torches.parts.size(); ++index) {
        tracker.notice(commit(world, {.parts = {{ObjectId{index + 1}, torches.parts[index]}}}));
    }
    const LightsAndSigns near = tracker.take_changed(world, {}, Vec3{0}).value();
    EXPECT_EQ(near.lights.size(), LightAndSignTracker::most_lights);
    EXPECT_EQ(near.lights.front().position, Vec3(0, 1, 0));
    EXPECT_FALSE(tracker.take_changed(world, {}, {10, 0, 0}));
    EXPECT_EQ(tracker.take_changed(world, {}, {9000, 0, 0})->lights.front().position.x, 3072);
}

}  // namespace trowel::test
