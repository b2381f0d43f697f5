#include "formats/encoding.hpp"
#include "formats/toml/pieces.hpp"

#include <trowel/world/names.hpp>

#include <algorithm>

namespace trowel {
namespace {

using game_file::Range;
using game_file::Section;

constexpr Range coordinates{-max_coordinate, max_coordinate};
constexpr Range object_counts{1, 100'000'000};

void read_cell(Section& section, std::string_view key, Cell& cell) {
    std::array<double, 3> numbers{};
    if (!section.read(key, numbers, {-furthest_cell.x, furthest_cell.x}, true)) {
        return;
    }
    if (const Cell given{numbers[0], numbers[1], numbers[2]}; every_cell.contains(given)) {
        cell = given;
    } else {
        section.complain(key, "must have a level within 100000 either way");
    }
}

void read_lattice(Section& section, Lattice& lattice) {
    section.read("cell_size", lattice.cell_size, {min_cell_size, max_cell_size});
    lattice.level_height = lattice.cell_size;
    section.read("level_height", lattice.level_height, {min_cell_size, max_cell_size});
    section.read("origin", lattice.origin, coordinates);
    section.table("bounds", [&](Section& bounds) {
        read_cell(bounds, "min", lattice.bounds.low);
        read_cell(bounds, "max", lattice.bounds.high);
        if (glm::min(lattice.bounds.low, lattice.bounds.high) != lattice.bounds.low) {
            bounds.complain("max", "must be no less than min along each axis");
            lattice.bounds = every_cell;
        }
    });
}

bool read_height_row(const toml::node& row, Heights& heights) {
    const auto is_height = [](const toml::node& node) {
        const std::optional<double> number = game_file::number_in(node);
        return number && (std::isnan(*number) || std::abs(*number) <= max_coordinate);
    };
    const toml::array* list = row.as_array();
    if (list == nullptr || (!heights.values.empty() && list->size() != heights.columns) ||
        !std::ranges::all_of(*list, is_height)) {
        return false;
    }
    heights.columns = list->size();
    for (const toml::node& node : *list) {
        heights.values.push_back(game_file::number_in(node).value_or(0));
    }
    return true;
}

std::optional<Heights> read_heights(Section& section) {
    Heights heights;
    section.read("spacing", heights.spacing, {min_cell_size, max_cell_size});
    const toml::node* rows = section.take("heights");
    if (rows == nullptr) {
        return std::nullopt;
    }
    if (section.has("height")) {
        section.complain("height", "is for flat ground; leave it out, or else heights");
    }
    const toml::array no_rows;
    for (const toml::node& row : rows->is_array() ? *rows->as_array() : no_rows) {
        if (!read_height_row(row, heights)) {
            section.complain(row, "heights",
                             "must have rows of one length, each a list of numbers, with nan for a hole");
        }
    }
    if (!heights.is_sound()) {
        section.complain("heights", "must be a list of 2 to 513 rows, each of 2 to 513 numbers");
        return std::nullopt;
    }
    return heights;
}

void read_ground(Section& section, GroundRules& ground) {
    section.read("height", ground.height, coordinates);
    section.read("max_slope", ground.max_slope, {0, 90});
    section.read("max_burial", ground.max_burial, {0, 1});
    section.read("color", ground.color);
    if (double level = 0; section.read("sea_level", level, coordinates)) {
        ground.sea_level = level;
    }
    ground.heights = read_heights(section);
}

void choose_keeper(Section& section, std::string_view key, Keeper& keeper) {
    section.choose(key, keeper, 2, [](Keeper whose) { return whose == Keeper::player ? "player" : "world"; });
}

void read_build_rules(Section& section, BuildRules& rules) {
    section.choose("outside", rules.outside, access_count, [](Access access) { return name_of(access); });
    choose_keeper(section, "storage", rules.storage);
    section.read("reach", rules.reach, {0.001, max_coordinate});
    section.read("max_pieces", rules.max_objects, object_counts);
    rules.max_objects_per_player = rules.max_objects;
    section.read("max_pieces_per_player", rules.max_objects_per_player, object_counts);
    section.read("undo", rules.undo);
}

void read_piece_names(Section& section, std::string_view key, const Grid& grid, std::vector<std::string>& listed) {
    section.read(key, listed);
    std::vector<std::string> names(grid.palette.size());
    std::ranges::transform(grid.palette, names.begin(), &PieceKind::name);
    for (const std::string& name : listed) {
        if (grid.kind_named(name) == nullptr) {
            section.complain(key, "has \"" + name + "\", which is no piece" + game_file::suggestion(name, names));
        }
    }
}

void read_economy(Section& section, const Grid& grid, Economy& economy) {
    choose_keeper(section, "payer", economy.payer);
    section.read("refund", economy.refund, {0, 1});
    section.choose("demolish", economy.demolish, 3, [](Demolishers who) {
        return std::array{"anyone", "not-guests", "nobody"}[static_cast<std::size_t>(who)];
    });
    section.read("add_only_detail", economy.add_only_detail, max_detail_characters);
    read_piece_names(section, "add_only_pieces", grid, economy.add_only_pieces);
}

/// What a game does not say of them is in proportion to the character's height, and so is gravity.
void read_character(Section& section, Game& game) {
    Physique& character = game.character;
    section.read("height", character.height, {0.01, 100});
    for (double* length : {&character.speed, &character.jump_height, &character.step_height, &game.physics.gravity}) {
        *length *= character.scale();
    }
    section.read("radius", character.radius, {0.01, 100});
    section.read("speed", character.speed, {0.01, 1000});
    section.read("jump_height", character.jump_height, {0, 1000});
    section.read("step_height", character.step_height, {0, character.height});
    section.read("max_slope", character.max_slope, {0, 85});
    section.read("spawn", game.spawn, coordinates);
}

void read_villagers(Section& section, const Grid& grid, VillagerRules& villagers) {
    section.read("count", villagers.count, {0, max_villagers});
    section.read("range", villagers.range, {1, 1000});
    read_piece_names(section, "visits", grid, villagers.visits);
}

void read_network(Section& section, NetworkRules& network) {
    section.read("interest_radius", network.interest_radius, {min_interest_radius, max_interest_radius});
    section.read("commands_per_second", network.commands_per_second, {1, 200});
    section.read("objects_per_second", network.objects_per_second, object_counts);
}

void read_lines(Section& section, std::map<Reason, std::string>& lines) {
    for (int number = 0; number < reason_count; ++number) {
        if (std::string line; section.read(name_of(static_cast<Reason>(number)), line)) {
            lines[static_cast<Reason>(number)] = line;
        }
    }
}

void read_keys(Section& section, KeyTable& table) {
    std::vector<KeyTable::Binding> bindings;
    for (int number = 0; number < control_count; ++number) {
        if (KeyTable::Binding binding{static_cast<Control>(number), {}};
            section.read(name_of(binding.control), binding.keys)) {
            // The usual keys give way, or a game would stop loading whenever a new control got one.
            for (const std::string& key : binding.keys) {
                table.unbind(key);
            }
            bindings.push_back(std::move(binding));
        }
    }
    // Each binding at fault is emptied in turn, so that every clash is found.
    while (const std::optional<KeyTable::Clash> clash = table.bind(bindings)) {
        const char* fix = clash->holder ? "give one of them another key, or []" : "keys are named like KeyT and Space";
        section.complain(name_of(clash->control), "cannot be bound: " + clash->cause + "; " + fix);
        std::ranges::find(bindings, clash->control, &KeyTable::Binding::control)->keys.clear();
    }
}

void read_game(Section& file, Game& game, const ModelCheck& check_model) {
    constexpr std::size_t max_welcome_bytes = 1000;
    file.read("name", game.name);
    file.read("welcome", game.welcome, max_welcome_bytes);
    file.table("grid", [&](Section& section) { read_lattice(section, game.grid.lattice); });
    file.table("ground", [&](Section& section) { read_ground(section, game.ground); });
    file.each_table("scenery",
                    [&](Section& section) { game.scenery.push_back(game_file::read_part(section, "position")); });
    file.table("character", [&](Section& section) { read_character(section, game); });
    file.table("physics", [&](Section& section) {
        section.read("gravity", game.physics.gravity, {0.01, 10'000});
        section.read("max_awake", game.physics.max_awake, {0, max_awake_parts});
    });
    file.table("parts", [&](Section& section) {
        section.read("allowed", game.parts.allowed);
        section.read("overlap", game.parts.overlap);
    });
    file.table("pieces", [&](Section& section) { game_file::read_pieces(section, game, check_model); });
    file.table("rules", [&](Section& section) {
        read_build_rules(section, game.rules);
        read_economy(section, game.grid, game.economy);
    });
    file.table("villagers", [&](Section& section) { read_villagers(section, game.grid, game.villagers); });
    file.table("start", [&](Section& section) { game.economy.start = game_file::read_traits(section); });
    file.table("network", [&](Section& section) { read_network(section, game.network); });
    file.table("lines", [&](Section& section) { read_lines(section, game.lines); });
    file.table("keys", [&](Section& section) { read_keys(section, game.keys); });
}

}  // namespace

GameReading read_game_file(std::string_view text, const ModelCheck& check_model) {
    GameReading reading;
    const std::optional<std::string> wide = wide_encoding_of(text);
    if (const std::size_t sound = utf8_length_of(text); wide || sound < text.size()) {
        reading.mistakes.push_back(
            {wide ? 1 : line_at(text, sound),
             "this is not UTF-8 text; it may be " + wide.value_or("Windows-1252") + ", so save it again as UTF-8"});
        return reading;
    }
    try {
        Section::read_table(toml::parse(text), "", reading.mistakes,
                            [&](Section& file) { read_game(file, reading.game, check_model); });
    } catch (const toml::parse_error& error) {
        const std::string cause(error.description());
        const char* fix = cause.find("value type") != std::string::npos ? "; a text goes in quotes" : "";
        reading.mistakes.push_back({error.source().begin.line, "this is not TOML: " + cause + fix});
    }
    std::ranges::stable_sort(reading.mistakes, {}, &Mistake::line);
    return reading;
}

}  // namespace trowel
