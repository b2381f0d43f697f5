#include "world_owner.hpp"

#include <trowel/rules/ready_made_hooks.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

static_assert(TROWEL_FREE == static_cast<int>(SlotKind::free));

const trowel_light* lend_light(const PieceKind& kind, Loan& loan) {
    return loan.optional(kind.light, [](const PieceLight& given) {
        return to_c(PlacedLight{given.light, given.offset, box_face_of(Solid(), given.light.face).normal});
    });
}

void add_look(const PieceKind& kind, const Grid& grid, Loan& loan, trowel_piece_kind& made) {
    made.variants = loan.list(kind.variants, [&](const Variant& variant) {
        return trowel_variant{loan.text(variant.name), variant.tint.rgb()};
    });
    made.variant_count = kind.variants.size();
    made.model = loan.optional(kind.model, [&](const Model& model) {
        return trowel_model{loan.text(model.path), model.turns, to_c(model.scale), to_c(model.offset),
                            loan.text(model.swinging_node)};
    });
    made.parts = loan.list(kind.parts, [](const LookPart& look) {
        return trowel_look_part{to_c(look.part), to_flag(look.tinted), to_flag(look.is_fixed)};
    });
    made.part_count = kind.parts.size();
    const std::vector<Solid> collider = grid.collider_of({.name = kind.name, .form = kind.form});
    made.collider = loan.list(collider, converted);
    made.collider_count = collider.size();
    made.hinge = loan.optional(kind.hinge, [](const Hinge& hinge) {
        return trowel_hinge{to_c(hinge.point), static_cast<std::uint32_t>(hinge.fixed_colliders)};
    });
    made.light = lend_light(kind, loan);
    made.sign = loan.optional(kind.sign, [&](const PieceSign& given) {
        return to_c(PlacedSign{given.sign, face_of(given.box, given.sign.face)}, loan);
    });
}

void add_placing(const PieceKind& kind, Loan& loan, trowel_piece_kind& made) {
    const auto rests_on = [&](RestFace face) { return to_flag(std::ranges::count(kind.rests_on, face) > 0); };
    made.slot = static_cast<std::int32_t>(kind.form.slot);
    made.footprint = {kind.form.size.x, kind.form.size.y, kind.form.size.z};
    made.is_grounded = to_flag(kind.grounded);
    made.sockets = loan.list(kind.sockets, [&](const PieceSocket& socket) {
        return trowel_socket{loan.text(socket.kind), to_c(socket.position), to_c(socket.facing),
                             loan.texts(socket.accepts), socket.accepts.size()};
    });
    made.socket_count = kind.sockets.size();
    made.tags = loan.texts(kind.tags);
    made.tag_count = kind.tags.size();
    made.needs = loan.texts(kind.needs);
    made.need_count = kind.needs.size();
    made.rests_on_floors = rests_on(RestFace::floor);
    made.rests_on_walls = rests_on(RestFace::wall);
    made.rests_on_ceilings = rests_on(RestFace::ceiling);
    made.overlap = kind.overlap;
    made.snap = kind.snap;
    made.turn_step = kind.turn_step;
}

void add_rules(const PieceKind& kind, const Economy& economy, Loan& loan, trowel_piece_kind& made) {
    const Price price = price_of(economy, kind.name);
    made.price = lend(price, loan);
    made.price_count = price.size();
    made.is_for_sale = to_flag(kind.for_sale);
    made.blocks_paths = to_flag(kind.blocks_paths);
    made.claim_radius = economy.claims.contains(kind.name) ? economy.claims.at(kind.name) : 0;
    made.traits = lend(kind.traits, loan);
    made.trait_count = kind.traits.size();
    made.verbs = loan.texts(kind.verbs);
    made.verb_count = kind.verbs.size();
    made.support = loan.optional(kind.support, [](const SupportMaterial& material) {
        return trowel_support_material{material.strength, material.loss_up, material.loss_across};
    });
    made.max_health = kind.max_health;
    made.decay_hours = kind.decay_hours;
    made.upgrades_to = loan.texts(kind.upgrades_to);
    made.upgrade_count = kind.upgrades_to.size();
}

void add_land(const Game& game, Loan& loan, trowel_game& made) {
    made.cell_size = game.grid.lattice.cell_size;
    made.level_height = game.grid.lattice.level_height;
    made.grid_origin = to_c(game.grid.lattice.origin);
    made.ground_height = game.ground.height;
    made.heights = loan.optional(game.ground.heights, [&](const Heights& heights) {
        return trowel_heights{heights.spacing, static_cast<std::uint32_t>(heights.columns),
                              loan.keep(heights.values)->data(), heights.values.size()};
    });
    made.ground_color = game.ground.color.rgb();
    made.sea_level = lend(game.ground.sea_level, loan);
    made.scenery = loan.list(game.scenery, converted);
    made.scenery_count = game.scenery.size();
}

void add_play(const Game& game, Loan& loan, trowel_game& made) {
    const auto [height, radius, speed, jump_height, step_height, max_slope] = game.character;
    made.character = {height, radius, speed, jump_height, step_height, max_slope};
    made.spawn = to_c(game.spawn);
    made.gravity = game.physics.gravity;
    made.reach = game.has_reach() ? game.rules.reach : unlimited;
    made.allows_parts = to_flag(game.parts.allowed);
    made.allows_demolishing = to_flag(game.economy.demolish != Demolishers::nobody);
    made.allows_undo = to_flag(game.rules.undo);
    made.teams =
        loan.list(game.teams, [&](const Team& team) { return trowel_team{loan.text(team.name), team.color.rgb()}; });
    made.team_count = game.teams.size();
    made.verbs = loan.list(game.verbs, [&](const Verb& verb) {
        return trowel_verb_info{loan.text(verb.name), loan.text(verb.label), to_flag(verb.who == VerbUsers::anyone),
                                to_flag(game.is_offered_by_pieces(verb.name))};
    });
    made.verb_count = game.verbs.size();
}

}  // namespace

trowel_status trowel_world_piece_kind(const trowel_world* world, size_t index, const trowel_piece_kind** kind) {
    const auto lend_kind = [&](const World& /*target*/, Loan& loan) {
        const Game& game = world->interpreter->game();
        if (index >= game.grid.palette.size()) {
            return answer(TROWEL_NOTHING);
        }
        const PieceKind& found = game.grid.palette[index];
        trowel_piece_kind made{};
        made.name = loan.text(found.name);
        made.label = loan.text(found.label);
        made.description = loan.text(found.description);
        made.category = loan.text(found.category);
        made.view = loan.text(found.view);
        add_look(found, game.grid, loan, made);
        add_placing(found, loan, made);
        add_rules(found, game.economy, loan, made);
        return give(kind, loan.keep(made));
    };
    return lending(world, lend_kind, index);
}

trowel_status trowel_world_game(const trowel_world* world, const trowel_game** game) {
    return lending(world, [&](const World& /*target*/, Loan& loan) {
        const Game& found = world->interpreter->game();
        trowel_game made{};
        made.name = loan.text(found.name);
        made.welcome = loan.text(found.welcome);
        made.palette_size = found.grid.palette.size();
        add_land(found, loan, made);
        add_play(found, loan, made);
        return give(game, loan.keep(made));
    });
}
