#include "network.hpp"
#include "yard.hpp"

namespace trowel::test {
namespace {

class BlueprintShares : public Yard {
protected:
    /// Without the fixture's copy of the whole world.
    std::string_view save(const std::string& name, std::uint32_t count, const Actor& actor) {
        const Result<Outcome> outcome = execute(rules, world, actor, SaveBlueprint{name, IdRange{first, count}.ids()});
        return outcome ? "ok" : name_of(outcome.refusal().reason);
    }

    ObjectId first = make(PlaceParts{std::vector<Part>(100'000)});
    Actor ann = join("ann");
};

class BlueprintsOnPages : public Network {
protected:
    BlueprintsOnPages() : Network(yard()) {
        PlacePieces floors{"floor", {}};
        CellRange{Cell{0}, {99, 0, 49}}.for_each([&](const Cell& cell) { floors.placements.push_back({cell}); });
        ids = as_game(floors).ids();
        for (int number = 0; number < 20; ++number) {
            as_game(SaveBlueprint{"large " + std::to_string(number), ids});
        }
        as_game(SaveBlueprint{"small", {ids[0]}});
    }

    /// Answers how many bytes came.
    std::size_t catch_up(Page& page) {
        std::size_t bytes = 0;
        for (int count = 0; count < 10; ++count) {
            page.deliver_to_room();
            store.finish_all();
            tick(room);
            std::ranges::for_each(page.link.inbox, [&](const Bytes& message) { bytes += message.size(); });
            page.deliver_to_page();
        }
        return bytes;
    }

    std::vector<ObjectId> ids;
    PlayerId ann = join("ann", Role::member);
};

}  // namespace

TEST_F(BlueprintShares, OneMembersHugeOnesLeaveRoomForTheOthers) {
    EXPECT_EQ(save("one", 100'000, ann), "ok");
    EXPECT_EQ(save("two", 100'000, ann), "ok");
    EXPECT_EQ(save("three", 1, ann), "player-full");
    EXPECT_EQ(save("two", 99'999, ann), "ok");
    EXPECT_EQ(save("three", 1, ann), "ok");
    EXPECT_EQ(save("four", 100'000, join("bob")), "ok");
}

TEST_F(BlueprintShares, ANewcomerHasASmallShareHoweverFullTheWorldIs) {
    for (int number = 0; number < 2000; ++number) {
        const std::string name = std::to_string(number / 200);
        ASSERT_TRUE(execute(rules, world, Actor::game(), Join{{name}}));
        ASSERT_EQ(save(std::to_string(number), 1, Actor::as(world.player_named(name))), "ok");
    }
    EXPECT_EQ(save("large", 5001, ann), "world-full");
    for (int number = 0; number < 10; ++number) {
        EXPECT_EQ(save("small " + std::to_string(number), 500, ann), "ok");
    }
    EXPECT_EQ(save("more", 1, ann), "world-full");
}

TEST_F(BlueprintsOnPages, AJoinGetsSummariesAndTheObjectsOnceWhenItAsks) {
    as_game(Demolish{ids});
    Page page(room, ann);
    EXPECT_LT(catch_up(page), 3000);
    const auto& blueprints = page.replica.world().blueprints();
    ASSERT_EQ(blueprints.size(), 21);
    EXPECT_EQ(blueprints.at("small"), room.world().blueprints().at("small"));
    EXPECT_TRUE(blueprints.at("large 7").build.empty());
    const BlueprintSummary summary = page.replica.blueprint_summary("large 7").value();
    EXPECT_EQ(std::tuple(summary.count, summary.size, summary.price),
              std::tuple(5000, Vec3(200, 0.2, 100), Price{{"timber", 10'000}}));

    for (int count = 0; count < 1000; ++count) {
        page.replica.fetch_blueprint("large 7");
    }
    EXPECT_EQ(page.outbox.size(), 1);
    const Bytes request = page.outbox.front();
    EXPECT_GT(catch_up(page), 5000);
    EXPECT_EQ(blueprints.at("large 7"), room.world().blueprints().at("large 7"));
    page.outbox.assign(100, request);
    EXPECT_LT(catch_up(page), 100);
}

TEST_F(BlueprintsOnPages, ASummaryFollowsItsBlueprintAndSaysWhoseItIs) {
    Page page(room, ann);
    catch_up(page);
    page.replica.fetch_blueprint("large 1");
    catch_up(page);
    EXPECT_EQ(page.replica.check(RemoveBlueprint{"large 2"}).value().reason, Reason::not_allowed);
    ids.pop_back();
    as_game(SaveBlueprint{"large 1", ids});
    as_game(SaveBlueprint{"large 2", ids});
    as_game(RemoveBlueprint{"large 3"});
    catch_up(page);
    EXPECT_EQ(page.replica.blueprint_summary("large 1").value().count, 4999);
    EXPECT_EQ(page.replica.blueprint_summary("large 2").value().count, 4999);
    EXPECT_FALSE(page.replica.blueprint_summary("large 3"));

    page.replica.fetch_blueprint("large 1");
    page.cut_off();
    page.connect();
    catch_up(page);
    page.replica.fetch_blueprint("large 1");
    catch_up(page);
    EXPECT_EQ(page.shadow.blueprints().at("large 1").build.size(), 4999);
    EXPECT_EQ(page.shadow.blueprints().size(), 20);
}

}  // namespace trowel::test
