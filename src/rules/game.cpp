#include <trowel/rules/game.hpp>
#include <trowel/world/ground.hpp>
#include <trowel/world/scenery.hpp>

#include <algorithm>
#include <stdexcept>

namespace trowel {
namespace {

bool is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

bool is_sound_part(const Part& part) {
    return !find_flaw(part) && is_within_limits(part.solid.position);
}

bool is_sound_kind(const PieceKind& kind) {
    return Piece{.name = kind.name, .form = kind.form}.is_sound() &&
           std::ranges::all_of(kind.collider, [](const Solid& solid) { return is_sound_part({.solid = solid}); }) &&
           std::ranges::all_of(kind.parts, is_sound_part, &LookPart::part) &&
           (!kind.hinge || is_within_limits(kind.hinge->point));
}

bool is_sound_lattice(const Lattice& lattice) {
    return is_between(lattice.cell_size, min_cell_size, max_cell_size) &&
           is_between(lattice.level_height, min_cell_size, max_cell_size) && is_within_limits(lattice.origin) &&
           every_cell.contains(lattice.bounds);
}

bool is_sound_ground(const GroundRules& ground) {
    return is_between(ground.height, -max_coordinate, max_coordinate) && is_between(ground.max_slope, 0, 90) &&
           is_between(ground.max_burial, 0, 1) && (!ground.heights || ground.heights->is_sound());
}

bool is_sound_economy(const Economy& economy) {
    const auto is_sound_amount = [](const auto& amount) { return amount.second >= 0 && is_sound(amount.second); };
    const auto is_sound_cost = [&](const auto& cost) { return std::ranges::all_of(cost.second, is_sound_amount); };
    const auto is_sound_claim = [](const auto& claim) { return !find_flaw(Area{.radius = claim.second}); };
    return is_between(economy.refund, 0, 1) && std::ranges::all_of(economy.costs, is_sound_cost) &&
           std::ranges::all_of(economy.claims, is_sound_claim);
}

bool is_sound_character(const Physique& character) {
    const auto is_size = [](double length) { return is_between(length, min_part_size, max_part_size); };
    return is_size(character.height) && is_size(character.radius) && is_size(character.speed) &&
           is_between(character.jump_height, 0, max_part_size) &&
           is_between(character.step_height, 0, character.height) && is_between(character.max_slope, 0, 85);
}

bool is_sound_network(const NetworkRules& network) {
    return is_between(network.interest_radius, min_interest_radius, max_interest_radius) &&
           network.commands_per_second > 0 && network.objects_per_second > 0;
}

}  // namespace

std::string_view Game::line_for(Reason reason) const {
    const auto own = lines.find(reason);
    return own != lines.end() ? own->second : trowel::line_for(reason);
}

double Game::void_height() const {
    double lowest = ground.height;
    if (ground.heights) {
        for (const double height : ground.heights->values) {
            lowest = std::fmin(lowest, height);
        }
    }
    return lowest - 50 * character.height;
}

std::optional<std::string_view> find_flaw(const Game& game) {
    for (const auto& [member, is_sound] :
         {std::pair("grid.lattice", is_sound_lattice(game.grid.lattice)),
          std::pair("grid.palette", std::ranges::all_of(game.grid.palette, is_sound_kind)),
          std::pair("ground", is_sound_ground(game.ground)),
          std::pair("scenery", std::ranges::all_of(game.scenery, is_sound_part)),
          std::pair("character", is_sound_character(game.character)), std::pair("spawn", is_within_limits(game.spawn)),
          std::pair("physics",
                    is_between(game.physics.gravity, 0.01, 10'000) && game.physics.max_awake <= max_awake_parts),
          std::pair("villagers", game.villagers.count <= max_villagers && is_between(game.villagers.range, 1, 1000)),
          std::pair("rules.reach", game.rules.reach > 0), std::pair("economy", is_sound_economy(game.economy)),
          std::pair("network", is_sound_network(game.network))}) {
        if (!is_sound) {
            return member;
        }
    }
    return std::nullopt;
}

Setting Game::setting() const {
    if (const auto flaw = find_flaw(*this)) {
        throw std::invalid_argument("The game's " + std::string(*flaw) + " has a value out of range");
    }
    Setting setting{.grid = grid};
    if (ground.heights) {
        setting.ground = std::make_shared<HeightField>(*ground.heights);
    } else {
        setting.ground = std::make_shared<FlatGround>(ground.height);
    }
    if (!scenery.empty()) {
        std::vector<Solid> solids(scenery.size());
        std::ranges::transform(scenery, solids.begin(), &Part::solid);
        setting.scenery = std::make_shared<Scenery>(std::move(solids));
    }
    (economy.payer == Keeper::world ? setting.world_traits : setting.player_traits) = economy.start;
    return setting;
}

}  // namespace trowel
