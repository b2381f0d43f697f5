#include "network.hpp"
#include "yard.hpp"

#include <trowel/world/scenery.hpp>
#include <trowel/world/surroundings.hpp>

// What a game's own code can get wrong.
namespace trowel::test {
namespace {

struct WritingHooks final : Hooks {
    std::function<void(Transaction&)> write;

    [[nodiscard]] std::optional<Refusal> on_place(const Context& /*context*/, Transaction& transaction) const override {
        write(transaction);
        return std::nullopt;
    }
};

/// Ids 1 and 2 are a wall's and an area's.
std::vector<Writes> unsound_writes() {
    constexpr ObjectId fresh{100};
    const Piece wall{.name = "wall", .form = {SlotKind::wall}};
    const Piece chest{.name = "chest"};
    return {{.parts = {{fresh, Part{block(Vec3{0}, Vec3{0})}}}},
            {.parts = {{fresh, Part{block({NAN, 0, 0})}}}},
            {.parts = {{fresh, Part{block({1e6, 0, 0})}}}},
            {.parts = {{fresh, Part{.anchored = false, .put_at = Spot{Vec3{1e6}}}}}},
            {.parts = {{ObjectId::none, Part()}}},
            {.parts = {{ObjectId{1}, Part()}}},
            {.parts = {{fresh, Part()}, {ObjectId{2}, Part()}}},
            {.parts = {{fresh, Part()}}, .pieces = {{fresh, chest}}},
            {.pieces = {{fresh, wall}}},
            {.pieces = {{fresh, chest}, {ObjectId{101}, chest}}},
            {.pieces = {{fresh, Piece{.name = "chest", .placement = {.turns = 7}}}}},
            {.pieces = {{fresh, Piece()}}},
            {.areas = {{fresh, Area()}}},
            {.areas = {{fresh, Area{.radius = 1, .guests = {PlayerId{1}, PlayerId{1}}}}}},
            {.players = {{PlayerId::none, Player{"nobody"}}}},
            {.players = {{PlayerId{9}, Player{"zed", static_cast<Role>(role_count)}}}},
            {.traits = {{TraitKey(), Trait()}}},
            {.traits = {{{Holder(), "long"}, Trait{std::string(4097, 'x')}}}},
            {.blueprints = {{"", Blueprint{.build = {Part()}}}}},
            {.blueprints = {{"flat", Blueprint{.build = {Part{block(Vec3{0}, Vec3{0})}}}}}}};
}

class Misuse : public Yard {
protected:
    Misuse() {
        make(piece("wall", {0, 0, 0}));
        make(strip(20, 30, Access::closed));
        rules.hooks = hooks;
    }

    std::shared_ptr<WritingHooks> hooks = std::make_shared<WritingHooks>();
};

}  // namespace

TEST_F(Misuse, AHookThatWritesAnUnsoundRecordRefusesItsCommand) {
    std::vector<Writes> all = unsound_writes();
    all.push_back({.parts = {{first_provisional_id, Part()}}});
    all.push_back({.blueprints = {{"empty", Blueprint()}}});
    for (std::size_t index = 0; index < all.size(); ++index) {
        hooks->write = [&](Transaction& transaction) { transaction.write(all[index]); };
        EXPECT_EQ(run(place_at(9)), "invalid") << index;
        EXPECT_TRUE(detail.starts_with("A rule failed: ")) << detail;
        EXPECT_EQ(world.piece_at(Slot::at({0, 0, 0}, SlotKind::wall)), ObjectId{1});
        EXPECT_EQ(world.piece_at({}), ObjectId::none);
    }
}

TEST_F(Misuse, AWriteThatThrowsLeavesItsTransactionAsItWas) {
    Transaction transaction(world);
    transaction.write({.parts = {{ObjectId{3}, Part()}}});
    const Writes before = world.contents();
    for (const Writes& writes : unsound_writes()) {
        EXPECT_THROW(transaction.write(writes), std::invalid_argument);
        EXPECT_TRUE(world.contents() == before);
        EXPECT_EQ(world.next_id(), ObjectId{4});
    }
    EXPECT_EQ(transaction.commit().object_ids(), std::vector{ObjectId{3}});
}

TEST_F(Misuse, AHookCannotCommitHalfACommand) {
    hooks->write = [](Transaction& transaction) { static_cast<void>(transaction.commit()); };
    EXPECT_EQ(run(place_at(9)), "invalid");
}

TEST_F(Misuse, ArgumentsThatWouldCorruptMemoryThrow) {
    EXPECT_THROW(Cluster({}), std::invalid_argument);
    EXPECT_THROW(Cluster({block({NAN, 0, 0})}), std::invalid_argument);
    EXPECT_THROW(HeightField{Heights()}, std::invalid_argument);
    EXPECT_THROW(Scenery({block(Vec3{0}, Vec3{-1})}), std::invalid_argument);
    EXPECT_THROW(WorldLoader().add(ObjectId{1}, Piece{.name = "chest", .placement = {.turns = 9}}),
                 std::invalid_argument);
    EXPECT_THROW(static_cast<void>(Walker({}, 20).stand_at(world, {NAN, 0, 0})), std::invalid_argument);
    EXPECT_THROW(Room(World(), {.activities = {nullptr}}), std::invalid_argument);
    Room room{World()};
    EXPECT_THROW(room.tick(NAN), std::invalid_argument);
    EXPECT_THROW(room.set_character(PlayerId{1}, Vec3{NAN}), std::invalid_argument);
    EXPECT_TRUE(room.world().characters().empty());
}

#ifndef NDEBUG
TEST_F(Misuse, ADirectionThatIsNotOfUnitLengthTripsAnAssertion) {
    EXPECT_DEATH(static_cast<void>(Surroundings(world).cast_ray({Vec3{0}, {0, -2, 0}}, 1)), "is_unit");
    EXPECT_DEATH(static_cast<void>(sweep(Solid(), Vec3{0}, 1, Solid())), "is_unit");
}
#endif

}  // namespace trowel::test
