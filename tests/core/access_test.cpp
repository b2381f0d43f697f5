#include "yard.hpp"

namespace trowel::test {
namespace {

class AccessTable : public Yard {
protected:
    /// What the player may do at cell zero, as five letters for place, retrieve, move, store and demolish, with a dash
    /// for each that is not allowed. The last three are asked of a piece that `placer` placed.
    std::string rights(const Actor& player, const Actor& placer) {
        const ObjectId stored = make(GrantPiece{"chest"}, Actor::game_for(player.player()));
        const ObjectId standing = make(piece("chest", {1, 0, 0}), Actor::game_for(placer.player()));
        const std::array<Command, 5> commands{piece("chest", {0, 0, 0}), MovePiece{stored, {0, 0, 0}},
                                              MovePiece{standing, {0, 0, 0}}, StorePieces{{standing}},
                                              Demolish{{standing}}};
        std::string letters = "prmsd";
        for (std::size_t index = 0; index < commands.size(); ++index) {
            const std::string_view answer = ask(commands.at(index), player);
            EXPECT_TRUE(answer == "ok" || answer == "not-allowed") << answer;
            letters[index] = answer == "ok" ? letters[index] : '-';
        }
        make(Demolish{{standing}});
        return letters;
    }

    /// Over the player's own piece, and then over another's.
    std::string rights(const Actor& player) { return rights(player, player) + " " + rights(player, somebody); }

    ObjectId make_area(Access access) {
        Area area = strip(-5, 4, access, owner.player());
        area.guests = {guest.player()};
        return make(area);
    }

    Actor owner = join("olive");
    Actor guest = join("gus");
    Actor member = join("mel");
    Actor visitor = join("vic", Role::visitor);
    Actor world_owner = join("wendy", Role::owner);
    Actor somebody = join("sam");
};

using Areas = AccessTable;

}  // namespace

TEST_F(AccessTable, APrivateArea) {
    make_area(Access::reserved);
    for (const bool held : {true, false}) {
        rules.held = held;
        EXPECT_EQ(rights(owner), "prmsd prmsd");
        EXPECT_EQ(rights(guest), "prmsd pr---");
        EXPECT_EQ(rights(member), "----- -----");
        EXPECT_EQ(rights(visitor), "----- -----");
        EXPECT_EQ(rights(world_owner), held ? "--msd --msd" : "----- -----");
    }
}

TEST_F(AccessTable, AnAddOnlyArea) {
    make_area(Access::add_only);
    for (const bool held : {true, false}) {
        rules.held = held;
        for (const Actor& player : {owner, guest, member, visitor}) {
            EXPECT_EQ(rights(player), "pr--- pr---");
        }
        EXPECT_EQ(rights(world_owner), held ? "prmsd prmsd" : "pr--- pr---");
    }
}

TEST_F(AccessTable, AClosedArea) {
    make_area(Access::closed);
    for (const bool held : {true, false}) {
        rules.held = held;
        for (const Actor& player : {owner, guest, member, visitor}) {
            EXPECT_EQ(rights(player), "----- -----");
        }
        EXPECT_EQ(rights(world_owner), held ? "--msd --msd" : "----- -----");
    }
}

TEST_F(AccessTable, OutsideEveryAreaOfAHeldWorld) {
    EXPECT_EQ(rights(world_owner), "prmsd prmsd");
    EXPECT_EQ(rights(member), "prmsd prmsd");
    EXPECT_EQ(rights(visitor), "----- -----");
    rules.game.rules.outside = Access::add_only;
    EXPECT_EQ(rights(world_owner), "prmsd prmsd");
    EXPECT_EQ(rights(member), "pr--- pr---");
    EXPECT_EQ(rights(visitor), "pr--- pr---");
    rules.game.rules.outside = Access::closed;
    EXPECT_EQ(rights(world_owner), "--msd --msd");
    EXPECT_EQ(rights(member), "----- -----");
    EXPECT_EQ(rights(visitor), "----- -----");
}

TEST_F(AccessTable, OutsideEveryAreaOfAMatch) {
    rules.held = false;
    for (const auto& [outside, expected] :
         {std::pair(Access::reserved, "prmsd pr---"), std::pair(Access::add_only, "pr--- pr---"),
          std::pair(Access::closed, "----- -----")}) {
        rules.game.rules.outside = outside;
        for (const Actor& player : {world_owner, member, visitor}) {
            EXPECT_EQ(rights(player), expected);
        }
    }
}

TEST_F(AccessTable, AGameMayKeepDemolishingFromGuestsOrFromAll) {
    make_area(Access::reserved);
    rules.game.economy.demolish = Demolishers::not_guests;
    EXPECT_EQ(rights(owner), "prmsd prmsd");
    EXPECT_EQ(rights(guest), "prms- pr---");
    make(SetGuest{world.areas().begin()->first, world_owner.player()}, owner);
    EXPECT_EQ(rights(world_owner), "prmsd prmsd");
    rules.game.economy.demolish = Demolishers::nobody;
    EXPECT_EQ(rights(owner), "prms- prms-");
}

TEST_F(Areas, EveryAreaThatAPieceTouchesMustAllowIt) {
    make_area(Access::reserved);
    const ObjectId pond = make(strip(2, 2, Access::closed));
    EXPECT_EQ(run(piece("bench", {1, 0, 0}), owner), "not-allowed");
    EXPECT_EQ(run(piece("bench", {1, 0, 0}, 1), owner), "ok");
    make(RemoveArea{pond});
    EXPECT_EQ(run(piece("chest", {2, 0, 0}), owner), "ok");
}

TEST_F(Areas, APieceOverAClaimsBorderIsRefusedAndNotCharged) {
    rules.game.rules.outside = Access::closed;
    make(strip(0, 9, Access::reserved, owner.player()));
    EXPECT_EQ(run(piece("bench", {9, 0, 0}), owner), "not-allowed");
    EXPECT_EQ(run(piece("table", {9, 0, 0}), owner), "not-allowed");
    EXPECT_EQ(timber(owner), 100);
    EXPECT_EQ(run(piece("bench", {8, 0, 0}), owner), "ok");
    EXPECT_EQ(timber(owner), 95);
}

TEST_F(Areas, AnEdgeBelongsToTheAreasOnBothSides) {
    rules.game.rules.outside = Access::closed;
    make(strip(0, 9, Access::reserved, owner.player()));
    EXPECT_EQ(ask(piece("wall", {10, 0, 0}, 0), owner), "ok");
    EXPECT_EQ(ask(piece("wall", {10, 0, 0}, 1), owner), "not-allowed");
    make(strip(10, 19, Access::reserved, member.player()));
    EXPECT_EQ(ask(piece("wall", {9, 0, 0}, 2), owner), "not-allowed");
    EXPECT_EQ(ask(piece("wall", {10, 0, 0}, 0), member), "not-allowed");
}

TEST_F(Areas, ClaimsMayBeStackedByLevel) {
    for (const auto& [player, levels] : {std::pair(owner, Levels{0, 2}), std::pair(member, Levels{3, 5})}) {
        Area area = strip(0, 9, Access::reserved, player.player());
        area.levels = levels;
        make(area);
    }
    EXPECT_EQ(ask(piece("wardrobe", {0, 2, 0}), owner), "not-allowed");
    EXPECT_EQ(ask(piece("wardrobe", {0, 1, 0}), owner), "ok");
    EXPECT_EQ(ask(piece("wardrobe", {0, 3, 0}), member), "ok");
}

TEST_F(Areas, ACircleHoldsTheCellsWhoseCentresAreInIt) {
    make(Area{.position = {1, 0, 1}, .radius = 4.1, .access = Access::closed});
    EXPECT_EQ(ask(piece("chest", {2, 20, 0}), member), "not-allowed");
    EXPECT_EQ(ask(piece("chest", {2, 0, 1}), member), "ok");
}

TEST_F(Areas, AMoveIsJudgedAtBothEnds) {
    const ObjectId outside = make(piece("chest", {20, 0, 0}), member);
    const ObjectId inside = make(piece("chest", {0, 0, 0}), member);
    make_area(Access::reserved);
    EXPECT_EQ(run(MovePiece{outside, {1, 0, 0}}, member), "not-allowed");
    EXPECT_EQ(run(MovePiece{inside, {21, 0, 0}}, member), "not-allowed");
    EXPECT_EQ(run(Translate{{outside}, {-38, 0, 0}}, member), "not-allowed");
    EXPECT_EQ(run(MovePiece{outside, {21, 0, 0}}, member), "ok");
}

TEST_F(Areas, APieceThatAClaimLeavesBehindFallsToOutside) {
    rules.game.rules.outside = Access::closed;
    const ObjectId area = make(strip(0, 9, Access::reserved, owner.player()));
    const ObjectId chest = make(piece("chest", {9, 0, 0}), owner);
    make(SetArea{area, strip(0, 8, Access::reserved, owner.player())});
    EXPECT_EQ(run(StorePieces{{chest}}, owner), "not-allowed");
    EXPECT_EQ(run(StorePieces{{chest}}, world_owner), "ok");
}

TEST_F(Areas, APartBelongsToEveryAreaThatItReachesInto) {
    const auto part_at = [](double x) { return PlaceParts{{{.solid = block({x, 1, 0})}}}; };
    make(strip(0, 4, Access::reserved, owner.player()));
    EXPECT_EQ(ask(part_at(11), member), "ok");
    EXPECT_EQ(ask(part_at(10.9), member), "not-allowed");
    rules.game.rules.outside = Access::closed;
    EXPECT_EQ(ask(part_at(9), owner), "ok");
    EXPECT_EQ(ask(part_at(9.1), owner), "not-allowed");
}

TEST_F(Areas, AnUnprotectedPartIsAnybodysWhoMayBuildThereExceptWhereThingsAreOnlyAdded) {
    const ObjectId area = make_area(Access::reserved);
    const ObjectId loose = make(PlaceParts{{{.is_protected = false}}}, owner);
    const ObjectId guarded = make(PlaceParts{{Part()}}, owner);
    EXPECT_EQ(ask(Demolish{{loose}}, guest), "ok");
    EXPECT_EQ(ask(Demolish{{guarded}}, guest), "not-allowed");
    EXPECT_EQ(ask(Demolish{{loose}}, member), "not-allowed");
    make(SetArea{area, strip(-5, 4, Access::add_only)});
    EXPECT_EQ(ask(Demolish{{loose}}, guest), "not-allowed");
}

TEST_F(Areas, AnAreasOwnerEditsItsGuestsAndNothingElse) {
    const ObjectId id = make_area(Access::reserved);
    Area area = world.areas().at(id);
    area.guests = {member.player(), member.player()};
    EXPECT_EQ(run(SetArea{id, area}, guest), "not-allowed");
    EXPECT_EQ(run(SetArea{id, area}, owner), "ok");
    EXPECT_EQ(world.areas().at(id).guests, std::vector{member.player()});
    area.half_size *= 2;
    EXPECT_EQ(run(SetArea{id, area}, owner), "not-allowed");
    EXPECT_EQ(run(SetArea{.area = area}, owner), "not-allowed");
    EXPECT_EQ(run(RemoveArea{id}, owner), "not-allowed");
    EXPECT_EQ(run(SetArea{id, area}, world_owner), "ok");
    EXPECT_EQ(run(RemoveArea{id}, world_owner), "ok");
}

TEST_F(Areas, AnAreaHasAtMost64Guests) {
    Area area = strip(0, 9, Access::reserved);
    for (std::size_t count = 0; count < max_guests; ++count) {
        area.guests.push_back(join("guest " + std::to_string(count)).player());
    }
    const ObjectId id = make(area);
    area.guests.push_back(member.player());
    EXPECT_EQ(run(SetArea{id, area}), "invalid");
    EXPECT_NE(detail.find("64"), std::string::npos);
    EXPECT_EQ(run(SetArea{.area = {.radius = -1}}), "invalid");
}

TEST_F(Areas, NoPlayerWritesATraitOrGrantsAPiece) {
    EXPECT_EQ(run(SetTrait{timber_of(world_owner.player()), 999}, world_owner), "not-allowed");
    EXPECT_EQ(run(AddToTrait{timber_of(world_owner.player()), 1}, world_owner), "not-allowed");
    EXPECT_EQ(run(GrantPiece{"chest"}, world_owner), "not-allowed");
}

}  // namespace trowel::test
