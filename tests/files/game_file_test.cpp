#include "../core/network.hpp"

#include <trowel/formats/game_file.hpp>

namespace trowel::test {
namespace {

GameReading reading_of(const std::filesystem::path& path) {
    const std::string bytes = scenes::read_bytes(path);
    return read_game_file(std::string(bytes.begin(), bytes.end()));
}

std::string mistakes_in(std::string_view text) {
    std::string report;
    const GameReading reading = read_game_file(text, [](const std::string& path) { return path + " is missing"; });
    EXPECT_EQ(find_flaw(reading.game), std::nullopt);
    for (const Mistake& mistake : reading.mistakes) {
        report += std::to_string(mistake.line) + ": " + mistake.text + "\n";
    }
    return report;
}

/// The game with every key set, as a page has it from a room that read the file.
class EveryKey : public Network {
protected:
    EveryKey() : Network(reading_of(TROWEL_TEST_GAMES "/every-key.toml").game) { settle({&page}); }

    Page page{room, join("ann")};
    const Game& game = page.replica.rules().game;
};

}  // namespace

TEST_F(EveryKey, OfTheLandReachesThePage) {
    EXPECT_TRUE(reading_of(TROWEL_TEST_GAMES "/every-key.toml").mistakes.empty());
    EXPECT_EQ(game.name, "Every key");
    EXPECT_EQ(game.grid.lattice, (Lattice{3, 2.5, {1, 2, 3}, {{-4, -1, -5}, {6, 7, 8}}}));
    EXPECT_EQ(game.scenery.at(0),
              (Part{{Shape::ball, {9, 0, 9}, Vec3{3}}, Material::slate, Color::from_rgb(0x445566)}));
    const GroundRules& ground = game.ground;
    EXPECT_EQ(ground.heights->corner(2, 1), Vec3(8, 5, 4));
    EXPECT_TRUE(std::isnan(ground.heights->values.at(4)));
    EXPECT_EQ(std::tuple(ground.max_slope, ground.max_burial, ground.color, ground.sea_level),
              std::tuple(20, 0.25, Color::from_rgb(0x010203), -1));
}

TEST_F(EveryKey, OfTeamsVerbsAndTraitsReachesThePage) {
    EXPECT_EQ(std::tuple(game.teams.at(0).name, game.teams.at(0).color), std::tuple("red", Color::from_rgb(0xFF0000)));
    EXPECT_EQ(std::tuple(game.verbs.at(0).label, game.verbs.at(0).who), std::tuple("Knock twice", VerbUsers::anyone));
    EXPECT_EQ(std::tuple(game.traits.at("health").seen_by, game.traits.at("health").copied),
              std::tuple(SeenBy::builders, true));
    const PieceKind& gate = game.grid.palette.back();
    EXPECT_EQ(std::tuple(gate.category, gate.for_sale, gate.verbs.at(0)), std::tuple("Walls", false, "knock"));
}

TEST_F(EveryKey, OfSupportAndHealthReachesThePage) {
    const PieceKind& gate = game.grid.palette.back();
    const auto [strength, loss_up, loss_across] = gate.support.value();
    EXPECT_EQ(std::tuple(strength, loss_up, loss_across, gate.max_health, gate.decay_hours),
              std::tuple(300, 3, 4, 250, 1.5));
    EXPECT_EQ(
        std::tuple(game.grid.support_gap, game.economy.collapse_refund, game.grid.palette.at(2).upgrades_to.at(0)),
        std::tuple(0.1, 0.25, "iron_gate"));
}

TEST_F(EveryKey, OfLightsSignsAndTheSkyReachesThePage) {
    const PieceLight light = game.grid.palette.at(2).light.value();
    const PieceSign sign = game.grid.palette.at(2).sign.value();
    EXPECT_EQ(std::tuple(light.offset, light.light),
              std::tuple(Vec3(0, 2, 0), Light{Color::from_rgb(0xFF8000), 9, 2, 90, PartFace::top}));
    EXPECT_EQ(std::tuple(sign.box, sign.sign), std::tuple(Solid{Shape::block, {0, 1, 0}, {1, 2, 3}},
                                                          Sign{"Shop", PartFace::left, Color::from_rgb(0xFFFFFF)}));
    EXPECT_EQ(std::tuple(game.sky.hour, game.sky.day_minutes), std::tuple(21.5, 20));
}

TEST_F(EveryKey, OfAFreePieceReachesThePage) {
    const PieceKind& lamp = game.grid.palette.at(1);
    EXPECT_EQ(std::tuple(lamp.form.slot, lamp.tags.at(0), lamp.needs.at(0), lamp.snap, lamp.turn_step, lamp.overlap),
              std::tuple(SlotKind::free, "light", "stone", 0.5, 45, 0.1));
    EXPECT_EQ(lamp.rests_on, (std::vector{RestFace::wall, RestFace::ceiling}));
    const auto& [kind, position, facing, accepts] = lamp.sockets.at(0);
    EXPECT_TRUE(std::tuple(kind, position, facing, accepts.at(0)) == std::tuple("hook", up, 2.0 * up, "chain"));
}

TEST_F(EveryKey, OfTheRulesReachesThePage) {
    EXPECT_EQ(
        std::tuple(game.network.interest_radius, game.network.commands_per_second, game.network.objects_per_second),
        std::tuple(200.0, 20U, 5000U));
    EXPECT_EQ(std::tuple(game.character.height, game.character.radius, game.parts.allowed, game.parts.overlap),
              std::tuple(2, 0.5, false, false));
    const auto& [outside, storage, reach, most, most_each, undo, attachments, snap_distance] = game.rules;
    EXPECT_EQ(snap_distance, 0.75);
    EXPECT_EQ(attachments, std::vector<std::string>{"sign"});
    EXPECT_EQ(std::tuple(outside, storage, reach, most, most_each, undo),
              std::tuple(Access::add_only, OwnerScope::world, 9, 50U, 40U, false));
    const Economy& economy = game.economy;
    EXPECT_EQ(std::tuple(economy.payer, economy.refund, economy.demolish, economy.add_only_pieces.at(0),
                         economy.add_only_detail),
              std::tuple(OwnerScope::world, 0.75, Demolishers::not_guests, "tower", "Towers only"));
    EXPECT_EQ(economy.start, (Traits{{"gold", 12}, {"motto", "Upward"}}));
    EXPECT_EQ(std::pair(economy.costs.at("tower").at("gold"), economy.claims.at("tower")),
              std::pair(std::int64_t{7}, 6.0));
    EXPECT_EQ(game.line_for(Reason::occupied), "Budge up");
    EXPECT_EQ(game.keys.control_of("MouseMiddle"), Control::rotate);
    EXPECT_TRUE(game.keys.keys_of(Control::cancel).empty());
}

TEST_F(EveryKey, OfWhatMovesReachesThePage) {
    const CharacterSettings& character = game.character;
    EXPECT_EQ(
        std::tuple(character.speed, character.jump_height, character.step_height, character.max_slope, game.spawn),
        std::tuple(7, 1.5, 0.25, 40, Vec3{1, 2, 3}));
    EXPECT_EQ(std::pair(game.physics.gravity, game.physics.max_awake), std::pair(9.8, 12U));
    EXPECT_EQ(std::tuple(game.villagers.count, game.villagers.range, game.villagers.visits.at(0)),
              std::tuple(2U, 30, "tower"));
}

TEST_F(EveryKey, OfAPieceReachesThePage) {
    const PieceKind& tower = game.grid.palette.at(0);
    EXPECT_EQ(std::tuple(tower.label, tower.form, tower.grounded, tower.blocks_paths, tower.variants.at(1).name),
              std::tuple("Watchtower", Form{SlotKind::inside, {2, 4, 3}}, true, false, "black"));
    EXPECT_EQ(tower.traits, (Traits{{"health", 30}}));
    EXPECT_TRUE(is_near(bounds_of(tower.collider.at(0)).high, {2.5, 10, 2.5}));
    const auto& [glass, is_tinted, is_fixed] = tower.parts.at(1);
    EXPECT_TRUE(is_fixed);
    EXPECT_EQ(std::tuple(tower.parts[0].tinted, is_tinted, glass.transparency, glass.reflectance),
              std::tuple(true, false, 0.5, 0.25));
    const PieceKind& gate = game.grid.palette.back();
    EXPECT_EQ(gate.model.value().swinging_node, "Leaf");
    EXPECT_EQ(std::tuple(gate.label, gate.form.slot, gate.view), std::tuple("Iron gate", SlotKind::wall, "creaky"));
    EXPECT_EQ(std::tuple(gate.hinge->point, gate.hinge->fixed_colliders, gate.collider.at(0).size),
              std::tuple(Vec3{0, 0, 1}, 1U, Vec3{1}));
    EXPECT_EQ(std::tuple(gate.model->path, gate.model->turns, gate.model->scale, gate.model->offset),
              std::tuple("models/gate.glb", 1, Vec3{2}, Vec3{0, 0.5, 0}));
}

TEST(GameFile, TheSharedYardLoadsAsItIs) {
    const std::filesystem::path path = scenes::shared_folder() / "games/yard/game.toml";
    if (!std::filesystem::exists(path)) {
        GTEST_SKIP() << "Set TROWEL_SHARED to the folder that has games/yard";
    }
    const auto [game, mistakes] = reading_of(path);
    EXPECT_TRUE(mistakes.empty());
    EXPECT_EQ(game.grid.palette.size(), 9U);
    EXPECT_EQ(game.grid.kind_named("doorway")->collider.size(), 3U);
    EXPECT_EQ(game.rules.max_objects_per_player, 5000U);
}

TEST(GameFile, AUsualKeyGivesWayToTheGamesOwnButTwoOfThoseClash) {
    EXPECT_EQ(mistakes_in("[keys]\nrotate = [\"KeyT\", \"KeyQ\"]\n"), "");
    EXPECT_EQ(
        mistakes_in("[keys]\nrotate = [\"KeyY\"]\nfocus = [\"KeyY\"]\n"),
        "3: keys.focus cannot be bound: KeyY is already the key for rotate; give one of them another key, or []\n");
}

TEST(GameFile, EveryMistakeIsReportedWithItsLineAndALikelyFix) {
    EXPECT_EQ(mistakes_in(R"([grid]
cellsize = 2
level_height = "2"
[rules]
outside = "privat"
add_only_pieces = ["wal"]
[keys]
rotate = ["Escape"]
[pieces.wall]
slot = "wall"
footprint = [3, 1]
model = "wall.glb"
variants = { red = "red" }
collider = [
  { size = [1, 1] },
]
[ground]
heights = [
  [0, 0],
  [0],
  [0, 0],
]
)"),
              R"(2: grid.cellsize is not a known key; did you mean "cell_size"?
3: grid.level_height must be a number from 0.05 to 128, without quotes
5: rules.outside cannot be "privat"; did you mean "private"?
6: rules.add_only_pieces has "wal", which is no piece; did you mean "wall"?
8: keys.rotate cannot be bound: Escape is not a key that can be bound; keys are named like KeyT and Space
11: pieces.wall.footprint must start with 1, since a wall runs along z; a long one is [1, 3]
12: pieces.wall.model wall.glb is missing
13: pieces.wall.variants.red must be a colour in quotes, such as "#a33b2f"
15: pieces.wall.collider.size must be a list of 3 numbers, each from 0.001 to 2048
20: ground.heights must have rows of one length, each a list of numbers, with nan for a hole
)");
}

TEST(GameFile, WhatIsNotTomlIsReportedWhereItStops) {
    EXPECT_TRUE(mistakes_in("name = 'A'\n\n[grid\n").starts_with("3: this is not TOML"));
    EXPECT_TRUE(mistakes_in(std::string("\xFF\xFEn\0a\0", 6)).starts_with("1: this is not UTF-8"));
    EXPECT_TRUE(mistakes_in("name = Yard").ends_with("a text goes in quotes\n"));
    EXPECT_TRUE(mistakes_in("[$grid]").starts_with("1: this is not TOML"));
    EXPECT_TRUE(mistakes_in("[pieces.café]").starts_with("1: this is not TOML"));
    EXPECT_EQ(mistakes_in(""), "");
    EXPECT_EQ(mistakes_in("\xEF\xBB\xBFname = 'A'\r\n[grid]\r\n"), "");
}

}  // namespace trowel::test
