#include "rules/game_description.hpp"

#include <trowel/world/ground.hpp>
#include <trowel/world/scenery.hpp>

#include <algorithm>
#include <stdexcept>

namespace trowel {
namespace {

constexpr auto owner_scope_names = std::to_array<std::string_view>({"player", "world", "team"});
constexpr auto seen_by_names = std::to_array<std::string_view>({"everyone", "builders", "nobody"});
constexpr auto verb_user_names = std::to_array<std::string_view>({"builders", "anyone"});
constexpr auto demolisher_names = std::to_array<std::string_view>({"anyone", "not-guests", "nobody"});

bool is_sound_part(const Part& part) {
    return !find_flaw(part) && is_within_limits(part.solid.position);
}

bool has_sound_contacts(const PieceKind& kind) {
    constexpr Range lengths{0, max_part_size};
    const auto is_sound_socket = [](const PieceSocket& socket) {
        return !find_out_of_range(socket) && direction_of(socket.facing).has_value();
    };
    return kind.sockets.size() <= max_sockets_per_piece && std::ranges::all_of(kind.sockets, is_sound_socket) &&
           kind.rests_on.size() <= names_of(RestFace()).size() &&
           std::ranges::all_of(kind.rests_on, [](RestFace face) { return is_in_range(face, {}); }) &&
           lengths.contains(kind.overlap) && lengths.contains(kind.snap) && Range{0, 360}.contains(kind.turn_step);
}

bool has_sound_strength(const PieceKind& kind) {
    return (!kind.support || !find_out_of_range(*kind.support)) && is_in_range(kind.max_health, healths) &&
           decay_times.contains(kind.decay_hours);
}

bool has_sound_light_and_sign(const PieceKind& kind) {
    Part lamp;
    Part board;
    if (kind.light) {
        lamp.solid.position = kind.light->offset;
        set_light(lamp, kind.light->light);
    }
    if (kind.sign) {
        board.solid = kind.sign->box;
        set_sign(board, kind.sign->sign);
    }
    return is_sound_part(lamp) && is_sound_part(board);
}

bool is_sound_kind(const PieceKind& kind) {
    return Piece{.name = kind.name}.is_sound() && kind.form.is_sound() && has_sound_contacts(kind) &&
           has_sound_strength(kind) && has_sound_light_and_sign(kind) &&
           std::ranges::all_of(kind.collider, [](const Solid& solid) { return is_sound_part({.solid = solid}); }) &&
           std::ranges::all_of(kind.parts, is_sound_part, &LookPart::part) &&
           (!kind.hinge || is_within_limits(kind.hinge->point)) && kind.verbs.size() <= max_verbs_per_piece;
}

bool are_sound_teams(const std::vector<Team>& teams) {
    std::set<TeamId> ids;
    const auto is_new = [&](const Team& team) {
        return is_trait_name(team.name) && ids.insert(team_id(team.name)).second;
    };
    return teams.size() <= max_teams && std::ranges::all_of(teams, is_new);
}

bool are_sound_verbs(const Game& game) {
    const auto is_declared = [&](const std::string& verb) { return game.verb_named(verb) != nullptr; };
    return std::ranges::all_of(game.verbs,
                               [](const Verb& verb) { return is_trait_name(verb.name) && !find_out_of_range(verb); }) &&
           std::ranges::all_of(game.grid.palette,
                               [&](const PieceKind& kind) { return std::ranges::all_of(kind.verbs, is_declared); });
}

bool is_sound_trait_rule(const std::pair<const std::string, TraitRules>& entry) {
    return is_in_range(entry.second.seen_by.value_or(SeenBy::everyone), {});
}

bool is_sound_cost(const std::pair<const std::string, Price>& cost) {
    return std::ranges::all_of(cost.second,
                               [](const auto& amount) { return amount.second >= 0 && is_sound(amount.second); });
}

/// What a range cannot say.
std::optional<std::string_view> find_custom_flaw(const Game& game) {
    const auto is_sound_claim = [](const auto& claim) { return !find_flaw(Area{.radius = claim.second}); };
    for (const auto& [key, is_sound] :
         {std::pair("grid.bounds", every_cell.contains(game.grid.lattice.bounds)),
          std::pair("ground.heights", !game.ground.heights || game.ground.heights->is_sound()),
          std::pair("scenery", std::ranges::all_of(game.scenery, is_sound_part)),
          std::pair("character.step_height", game.character.step_height <= game.character.height),
          std::pair("pieces", std::ranges::all_of(game.grid.palette, is_sound_kind)),
          std::pair("teams", are_sound_teams(game.teams)), std::pair("verbs", are_sound_verbs(game)),
          std::pair("traits", std::ranges::all_of(game.traits, is_sound_trait_rule)),
          std::pair("script", !game.script.source || game.script.source->size() <= max_script_bytes),
          std::pair("pieces.NAME.cost", std::ranges::all_of(game.economy.costs, is_sound_cost) &&
                                            std::ranges::all_of(game.economy.claims, is_sound_claim))}) {
        if (!is_sound) {
            return key;
        }
    }
    return std::nullopt;
}

}  // namespace

std::span<const std::string_view> names_of(OwnerScope /*any*/) {
    return owner_scope_names;
}

std::span<const std::string_view> names_of(Demolishers /*any*/) {
    return demolisher_names;
}

std::span<const std::string_view> names_of(SeenBy /*any*/) {
    return seen_by_names;
}

std::span<const std::string_view> names_of(VerbUsers /*any*/) {
    return verb_user_names;
}

const Verb* Game::verb_named(std::string_view verb) const {
    const auto found = std::ranges::find(verbs, verb, &Verb::name);
    return found == verbs.end() ? nullptr : &*found;
}

bool Game::is_offered_by_pieces(std::string_view verb) const {
    return std::ranges::any_of(grid.palette,
                               [&](const PieceKind& kind) { return std::ranges::count(kind.verbs, verb) > 0; });
}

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

std::optional<std::string_view> find_flawed_key(const Game& game) {
    std::optional<std::string_view> key;
    describe(game, [&]<class Member>(const Member& member, const Field& field) {
        // A long text does no harm, so only a game file is held to its length.
        if (!key && !std::same_as<Member, std::string> &&
            !is_in_range(member, field.range_in_code.value_or(field.range))) {
            key = field.name;
        }
    });
    return key ? key : find_custom_flaw(game);
}

std::optional<std::string_view> find_flaw(const Game& game) {
    // The members whose names are not those of their tables. The first that fits is taken.
    constexpr auto members = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"grid.", "grid.lattice"},
        {"support.gap", "grid.support_gap"},
        {"support.", "economy"},
        {"pieces.", "economy"},
        {"pieces", "grid.palette"},
        {"character.spawn", "spawn"},
        {"rules.reach", "rules.reach"},
        {"rules.", "economy"},
    });
    const std::optional<std::string_view> key = find_flawed_key(game);
    if (!key) {
        return std::nullopt;
    }
    const auto found =
        std::ranges::find_if(members, [&](const auto& member) { return key->starts_with(member.first); });
    return found != members.end() ? found->second : key->substr(0, key->find('.'));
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
    (economy.payer == OwnerScope::world ? setting.world_traits : setting.player_traits) = economy.start;
    setting.team_traits = economy.payer == OwnerScope::team ? economy.start : Traits();
    setting.teams = teams;
    return setting;
}

}  // namespace trowel
