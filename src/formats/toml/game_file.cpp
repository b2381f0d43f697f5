#include "formats/encoding.hpp"
#include "formats/toml/declarations.hpp"
#include "formats/toml/pieces.hpp"

#include <algorithm>

namespace trowel {
namespace {

using game_file::Section;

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

void finish_grid(Section& section, Game& game) {
    Lattice& lattice = game.grid.lattice;
    lattice.level_height = section.has("level_height") ? lattice.level_height : lattice.cell_size;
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
    section.read("spacing", heights.spacing, cell_sizes);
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

void finish_ground(Section& section, Game& game) {
    game.ground.heights = read_heights(section);
}

/// What a game does not say of them is in proportion to the character's height, and so is gravity.
void finish_character(Section& section, Game& game) {
    CharacterSettings& character = game.character;
    for (const auto& [key, length] :
         {std::pair("speed", &character.speed), std::pair("jump_height", &character.jump_height),
          std::pair("step_height", &character.step_height)}) {
        *length *= section.has(key) ? 1 : character.scale();
    }
    game.physics.gravity *= character.scale();
    if (character.step_height > character.height) {
        section.complain("step_height", "must be no more than the height");
    }
}

void check_piece_names(Section& section, std::string_view key, const Grid& grid,
                       const std::vector<std::string>& listed) {
    std::vector<std::string> names(grid.palette.size());
    std::ranges::transform(grid.palette, names.begin(), &PieceKind::name);
    for (const std::string& name : listed) {
        if (grid.kind_named(name) == nullptr) {
            section.complain(key, "has \"" + name + "\", which is no piece" + game_file::suggestion(name, names));
        }
    }
}

void finish_rules(Section& section, Game& game) {
    if (!section.has("max_pieces_per_player")) {
        game.rules.max_objects_per_player = game.rules.max_objects;
    }
    game_file::read_script_path(section, game);
    check_piece_names(section, "add_only_pieces", game.grid, game.economy.add_only_pieces);
}

void finish_villagers(Section& section, Game& game) {
    check_piece_names(section, "visits", game.grid, game.villagers.visits);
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

/// Reads a table's described keys. `finish` adds the custom ones, and the defaults that depend on others.
void read_section(Section& file, Game& game, const std::string& name, void (*finish)(Section&, Game&) = nullptr) {
    file.table(name, [&](Section& section) {
        section.read_fields(game, name + ".");
        if (finish != nullptr) {
            finish(section, game);
        }
    });
}

/// Each table comes after those that it depends on.
void read_game(Section& file, Game& game, const ModelCheck& check_model) {
    file.read_fields(game);
    read_section(file, game, "grid", finish_grid);
    read_section(file, game, "ground", finish_ground);
    file.each_table("scenery",
                    [&](Section& section) { game.scenery.push_back(game_file::read_part(section, "position")); });
    read_section(file, game, "character", finish_character);
    read_section(file, game, "physics");
    read_section(file, game, "parts");
    file.table("teams", [&](Section& section) { game_file::read_teams(section, game); });
    file.table("verbs", [&](Section& section) { game_file::read_verbs(section, game); });
    file.table("traits", [&](Section& section) { game_file::read_trait_rules(section, game); });
    game_file::SupportMaterials materials;
    file.table("support", [&](Section& section) { materials = game_file::read_support(section, game); });
    file.table("pieces", [&](Section& section) { game_file::read_pieces(section, game, materials, check_model); });
    game.rules.snap_distance = game.grid.lattice.cell_size;
    read_section(file, game, "rules", finish_rules);
    read_section(file, game, "villagers", finish_villagers);
    read_section(file, game, "network");
    read_section(file, game, "history");
    read_section(file, game, "sky");
    file.table("lines", [&](Section& section) { read_lines(section, game.lines); });
    file.table("keys", [&](Section& section) { read_keys(section, game.keys); });
}

/// Only a default that follows the character's height can be out of its range without having been noted.
void mend_character(Section& file, GameReading& reading) {
    if (const std::optional<std::string_view> key = find_flawed_key(reading.game)) {
        if (reading.mistakes.empty()) {
            file.complain("character", "is so tall that " + std::string(*key) + " has to be given");
        }
        reading.game.character = {};
        reading.game.physics = {};
    }
}

Mistake mistake_for(const toml::parse_error& error, std::string_view text) {
    const std::string cause(error.description());
    const std::optional<std::string> wide = wide_encoding_of(text);
    if (wide || cause.find("utf-8") != std::string::npos) {
        return {wide ? 1 : error.source().begin.line,
                "this is not UTF-8 text; it may be " + wide.value_or("Windows-1252") + ", so save it again as UTF-8"};
    }
    const char* fix = cause.find("value type") != std::string::npos ? "; a text goes in quotes" : "";
    return {error.source().begin.line, "this is not TOML: " + cause + fix};
}

}  // namespace

GameReading read_game_file(std::string_view text, const ModelCheck& check_model) {
    GameReading reading;
    try {
        Section::read_table(toml::parse(text), "", reading.mistakes, [&](Section& file) {
            read_game(file, reading.game, check_model);
            mend_character(file, reading);
        });
    } catch (const toml::parse_error& error) {
        reading.mistakes.push_back(mistake_for(error, text));
    }
    std::ranges::stable_sort(reading.mistakes, {}, &Mistake::line);
    return reading;
}

}  // namespace trowel
