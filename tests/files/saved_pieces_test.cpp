#include "saving.hpp"

namespace trowel::test {
namespace {

class SavingPieces : public Saving {
protected:
    [[nodiscard]] World load() const { return WorldFile(path).load(); }

    const PlayerId ann{1};
};

}  // namespace

TEST_F(SavingPieces, PiecesAreasAndTraitsComeBackAsTheyWere) {
    Writes expected;
    {
        WorldFile file(path);
        Game game = yard();
        game.ground.heights = hillside();
        Room room(file.load(), {.game = game, .store = &file});
        submit(room, Join{{"ann"}});
        for (const Command& command : std::vector<Command>{
                 PlacePieces{"roof", {{{-7, 3, -9}, 3}, {{0, 5, 0}}}, "slate"}, piece("post", {2, 0, 0}),
                 piece("lantern", {-2, 0, -2}), StorePieces{{ObjectId{2}}},
                 SetTrait{{Holder::of(ObjectId{2}), "note"}, "é'"}, SetTrait{{Holder(), "day"}, -max_trait_number},
                 SetArea{.area = {{1, 2, 3}, {4, 5}, 0, Levels{-1, 6}, Access::add_only, ann, {ann}}}}) {
            room.submit(Actor::game_for(ann), command,
                        [](const Answer& answer) { EXPECT_EQ(answer.refusal, std::nullopt); });
        }
        expected = room.world().contents();
    }
    EXPECT_TRUE(load().contents() == expected);
    EXPECT_EQ(load().piece_at({{2, 1, 0}}), ObjectId{3});
    EXPECT_EQ(load().stored_in(ann), std::vector{ObjectId{2}});
}

TEST_F(SavingPieces, NoIdOfAPieceOrAnAreaIsReused) {
    open_and_submit(piece("chest", {0, 0, 0}));
    open_and_submit(Demolish{{ObjectId{1}}});
    EXPECT_EQ(open_and_submit(SetArea{.area = {.radius = 1}}).created.first, ObjectId{2});
    open_and_submit(RemoveArea{ObjectId{2}});
    EXPECT_EQ(open_and_submit(GrantPiece{"chest"}).created.first, ObjectId{3});
}

TEST_F(SavingPieces, ASaveWritesOnlyWhatChanged) {
    PlacePieces floors{"floor", {}};
    CellRange{{0, 0, 0}, {99, 0, 99}}.for_each([&](const Cell& cell) { floors.placements.push_back({cell}); });
    open_and_submit(floors);
    WorldFile file(path);
    Room room(file.load(), {.game = yard(), .store = &file});
    submit(room, MovePiece{ObjectId{5000}, {0, 1, 0}});
    EXPECT_GT(fs::file_size(path), 50U * 4096);
    EXPECT_LT(fs::file_size(path.string() + "-wal"), 4U * 4096);
}

TEST_F(SavingPieces, ADamagedPieceIsNamed) {
    open_and_submit(PlacePieces{"wall", {{{0, 0, 0}}, {{1, 0, 0}}}});
    sqlite::Database(path).execute(
        "UPDATE piece_chunks SET objects = CAST(substr(objects, 1, length(objects) - 1) AS BLOB)");
    expect_refused("it is damaged at piece 2");
}

TEST_F(SavingPieces, APieceThatHasAPartsIdIsDamage) {
    open_and_submit(PlaceParts{{Part()}});
    open_and_submit(PlacePieces{"wall", {{{9, 0, 0}}}});
    sqlite::Database(path).execute("UPDATE piece_chunks SET objects = CAST(x'02' || substr(objects, 2) AS BLOB)");
    expect_refused("it is damaged at piece 1");
}

TEST_F(SavingPieces, GroupsBlueprintsAndTrustAreKept) {
    const std::vector ids = IdRange{ObjectId{1}, 3}.ids();
    Writes contents;
    {
        WorldFile file(path);
        Room room(file.load(), {.game = yard(), .store = &file});
        for (const Command& command : std::vector<Command>{
                 Join{{"ann"}}, Join{{"bo"}},
                 PlaceBuild{{Part{.name = "Sill"}, Piece{.name = "roof", .variant = "red"}, Part()}},
                 Group{{ids[0], ids[1]}}, SaveBlueprint{"Café's <hut>", ids}, SaveBlueprint{"Again", ids},
                 SaveBlueprint{"Again", {ids[2]}}, SaveBlueprint{"Gone", ids}, RemoveBlueprint{"Gone"}}) {
            EXPECT_FALSE(submit(room, command).refusal);
        }
        room.submit(Actor::as(PlayerId{1}), SetTrust{PlayerId{2}}, {});
        contents = room.world().contents();
    }
    const World world = load();
    EXPECT_TRUE(world.contents() == contents);
    EXPECT_EQ(world.blueprints().size(), 2U);
    EXPECT_TRUE(world.players().at(PlayerId{1}).trusts(PlayerId{2}));
    EXPECT_EQ(world.with_groups({ids[1]}), (std::vector{ids[0], ids[1]}));
    EXPECT_EQ(world.last_group(), GroupId{1});
}

TEST_F(SavingPieces, AWorldOfTheFirstFormatGainsPieces) {
    fs::copy_file(TROWEL_TEST_WORLDS "/format-11.world", path);
    sqlite::Database(path).execute(
        "DELETE FROM parts WHERE id > (SELECT min(id) FROM parts); UPDATE parts SET group_id = 0;"
        "DROP TABLE attachments; DROP TABLE stamp; DROP TABLE game; DROP TABLE characters;"
        "DROP TABLE put_at; DROP TABLE trust; DROP TABLE blueprints; DROP TABLE blueprint_parts; DROP TABLE "
        "blueprint_pieces;"
        "DROP TABLE receipts; DROP TABLE server; DROP TABLE keys; ALTER TABLE players DROP COLUMN removed;"
        "ALTER TABLE parts DROP COLUMN group_id; ALTER TABLE players DROP COLUMN team;"
        "ALTER TABLE world DROP COLUMN clock; DROP TABLE blueprint_traits; DROP TABLE replies; DROP TABLE spots;"
        "DROP TABLE group_paths; DROP TABLE group_members; DROP TABLE history; ALTER TABLE world DROP COLUMN "
        "last_left_group;"
        "DROP TABLE pieces; DROP TABLE areas; DROP TABLE guests; DROP TABLE traits; PRAGMA user_version = 1");
    EXPECT_FALSE(open_and_submit(piece("chest", {5, 0, 5})).refusal);
    EXPECT_EQ(load().object_count(), 2U);
}

}  // namespace trowel::test
