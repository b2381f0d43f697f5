#pragma once

#include "world/record_descriptions.hpp"

#include <trowel/rules/game.hpp>

// Every key of a game file, once. A name with a dot is a key of a table. The game file's reader has code of its own
// for the custom ones, and for the defaults that depend on another key.
namespace trowel {

[[nodiscard]] std::span<const std::string_view> names_of(OwnerScope /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(Demolishers /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(SeenBy /*any*/);
[[nodiscard]] std::span<const std::string_view> names_of(VerbUsers /*any*/);

/// The key of a member that is out of its range, such as `grid.cell_size`; nothing if none is.
[[nodiscard]] std::optional<std::string_view> find_flawed_key(const Game& game);

inline constexpr Range cell_sizes{min_cell_size, max_cell_size};

/// The keys of each entry of a piece's `sockets`.
void describe(Is<PieceSocket> auto& it, auto&& visit) {
    visit(it.kind, Field("kind").within(name_lengths));
    visit(it.position, Field("position").within({-max_part_size, max_part_size}));
    visit(it.facing, Field("facing").within(coordinates));
    visit(it.accepts, Field("accepts"));
}

inline constexpr Range support_amounts{1, max_support_strength};
inline constexpr Range healths{0, max_piece_health};
inline constexpr Range decay_times{0, 100'000};

/// The keys of `[support.NAME]`.
void describe(Is<SupportMaterial> auto& it, auto&& visit) {
    visit(it.strength, Field("strength").within(support_amounts));
    visit(it.loss_up, Field("loss_up").within(support_amounts));
    visit(it.loss_across, Field("loss_across").within(support_amounts));
}

/// The keys of `[pieces.NAME]`.
void describe(Is<PieceKind> auto& it, auto&& visit) {
    visit(it.name, Field("name").custom());
    visit(it.label, Field("label").within(name_lengths));
    visit(it.description, Field("description").within({0, 300}));
    visit(it.form.slot, Field("slot"));
    visit(it.form.size, Field("footprint").custom());
    visit(it.grounded, Field("grounded"));
    visit(it.blocks_paths, Field("blocks_paths"));
    visit(it.variants, Field("variants").custom());
    visit(it.traits, Field("traits"));
    visit(it.collider, Field("collider").custom());
    visit(it.hinge, Field("hinge").custom());
    visit(it.parts, Field("parts").custom());
    visit(it.model, Field("model").custom());
    visit(it.view, Field("view").within(name_lengths));
    visit(it.for_sale, Field("for_sale"));
    visit(it.verbs, Field("verbs"));
    visit(it.category, Field("category").within(name_lengths));
    visit(it.tags, Field("tags"));
    visit(it.sockets, Field("sockets").custom());
    visit(it.overlap, Field("overlap").within({0, max_part_size}));
    visit(it.rests_on, Field("rests_on").custom());
    visit(it.needs, Field("needs"));
    visit(it.snap, Field("snap").within({0, max_part_size}));
    visit(it.turn_step, Field("turn_step").within({0, 360}));
    visit(it.support, Field("support").custom());
    visit(it.max_health, Field("max_health").within(healths));
    visit(it.decay_hours, Field("decay_hours").within(decay_times));
    visit(it.upgrades_to, Field("upgrades_to"));
    visit(it.light, Field("light").custom());
    visit(it.sign, Field("sign").custom());
}

/// The keys of `[teams.NAME]`.
void describe(Is<Team> auto& it, auto&& visit) {
    visit(it.name, Field("name").custom());
    visit(it.color, Field("color"));
}

/// The keys of `[verbs.NAME]`.
void describe(Is<Verb> auto& it, auto&& visit) {
    visit(it.name, Field("name").custom());
    visit(it.label, Field("label").within(name_lengths));
    visit(it.who, Field("who"));
}

/// The keys of `[traits.NAME]`.
void describe(Is<TraitRules> auto& it, auto&& visit) {
    visit(it.seen_by, Field("seen_by").custom());
    visit(it.copied, Field("copied"));
}

void describe(Is<Game> auto& it, auto&& visit) {
    constexpr Range counts{1, 100'000'000};
    constexpr Range from_zero{0, unlimited};
    constexpr Range from_one{1, unlimited};
    constexpr Range above_zero{std::numeric_limits<double>::min(), unlimited};

    visit(it.name, Field("name").within(name_lengths));
    visit(it.welcome, Field("welcome").within({0, 1000}));

    visit(it.grid.lattice.cell_size, Field("grid.cell_size").within(cell_sizes));
    visit(it.grid.lattice.level_height, Field("grid.level_height").within(cell_sizes));
    visit(it.grid.lattice.origin, Field("grid.origin").within(coordinates));
    visit(it.grid.lattice.bounds, Field("grid.bounds").custom());

    visit(it.ground.height, Field("ground.height").within(coordinates));
    visit(it.ground.heights, Field("ground.heights").custom());
    visit(it.ground.max_slope, Field("ground.max_slope").within({0, 90}));
    visit(it.ground.max_burial, Field("ground.max_burial").within(zero_to_one));
    visit(it.ground.color, Field("ground.color"));
    visit(it.ground.sea_level, Field("ground.sea_level").within(coordinates));
    visit(it.scenery, Field("scenery").custom());

    visit(it.character.height, Field("character.height").within({0.01, 100}).or_in_code(part_sizes));
    visit(it.character.radius, Field("character.radius").within({0.01, 100}).or_in_code(part_sizes));
    visit(it.character.speed, Field("character.speed").within({0.01, 1000}).or_in_code(part_sizes));
    visit(it.character.jump_height, Field("character.jump_height").within({0, 1000}).or_in_code({0, max_part_size}));
    visit(it.character.step_height, Field("character.step_height").within({0, max_part_size}));
    visit(it.character.max_slope, Field("character.max_slope").within({0, 85}));
    visit(it.spawn, Field("character.spawn").within(coordinates));

    visit(it.physics.gravity, Field("physics.gravity").within({0.01, 10'000}));
    visit(it.physics.max_awake, Field("physics.max_awake").within({0, max_awake_parts}));

    visit(it.parts.allowed, Field("parts.allowed"));
    visit(it.parts.overlap, Field("parts.overlap"));
    visit(it.parts.light_range, Field("parts.light_range").within({0, max_light_range}));
    visit(it.parts.signs, Field("parts.signs"));

    visit(it.grid.support_gap, Field("support.gap").within({0, 100}));
    visit(it.economy.collapse_refund, Field("support.refund").within(zero_to_one));
    visit(it.grid.palette, Field("pieces").custom());
    visit(it.economy.costs, Field("pieces.NAME.cost").custom());
    visit(it.economy.claims, Field("pieces.NAME.claim_radius").custom());

    visit(it.rules.outside, Field("rules.outside"));
    visit(it.rules.storage, Field("rules.storage"));
    visit(it.rules.reach, Field("rules.reach").within({0.001, max_coordinate}).or_in_code(above_zero));
    visit(it.rules.max_objects, Field("rules.max_pieces").within(counts).or_in_code(from_zero));
    visit(it.rules.max_objects_per_player, Field("rules.max_pieces_per_player").within(counts).or_in_code(from_zero));
    visit(it.rules.undo, Field("rules.undo"));
    visit(it.rules.attachments, Field("rules.attachments"));
    visit(it.rules.snap_distance, Field("rules.snap_distance").within({0, max_part_size}));
    visit(it.economy.payer, Field("rules.payer"));
    visit(it.economy.refund, Field("rules.refund").within(zero_to_one));
    visit(it.economy.demolish, Field("rules.demolish"));
    visit(it.economy.add_only_pieces, Field("rules.add_only_pieces"));
    visit(it.economy.add_only_detail, Field("rules.add_only_detail").within({0, max_detail_characters}));

    visit(it.villagers.count, Field("villagers.count").within({0, max_villagers}));
    visit(it.villagers.range, Field("villagers.range").within({1, 1000}));
    visit(it.villagers.visits, Field("villagers.visits"));

    visit(it.network.interest_radius,
          Field("network.interest_radius").within({min_interest_radius, max_interest_radius}));
    visit(it.network.commands_per_second, Field("network.commands_per_second").within({1, 200}).or_in_code(from_one));
    visit(it.network.objects_per_second, Field("network.objects_per_second").within(counts).or_in_code(from_one));

    visit(it.history.keep_days, Field("history.keep_days").within({0, 100'000}));
    visit(it.history.keep_mib, Field("history.keep_mib").within({0, 1'000'000}));
    visit(it.sky.hour, Field("sky.hour").within({0, 24}));
    visit(it.sky.day_minutes, Field("sky.day_minutes").within({0, 100'000}));
    visit(it.economy.start, Field("start"));
    visit(it.lines, Field("lines").custom());
    visit(it.keys, Field("keys").custom());
    visit(it.teams, Field("teams").custom());
    visit(it.verbs, Field("verbs").custom());
    visit(it.traits, Field("traits").custom());
    visit(it.script, Field("rules.script").custom());
}

}  // namespace trowel
