#include "rules/access.hpp"
#include "rules/clearance.hpp"
#include "rules/request.hpp"

#include <trowel/rules/hooks.hpp>
#include <trowel/rules/visibility.hpp>

namespace trowel {
namespace {

std::optional<Refusal> check_offered(const Request& request, const Act& command) {
    if (command.id == ObjectId::none) {
        return request.game.is_offered_by_pieces(command.verb)
                   ? std::optional(invalid("That verb needs the id of a piece that offers it"))
                   : std::nullopt;
    }
    if (!request.world.stands(command.id)) {
        return not_standing(request.world, command.id);
    }
    const std::optional<Piece> piece = request.world.piece(command.id);
    const PieceKind* kind = piece ? request.world.grid().kind_named(piece->name) : nullptr;
    if (kind == nullptr || std::ranges::count(kind->verbs, command.verb) == 0) {
        return invalid("That does not offer the verb " + command.verb);
    }
    return std::nullopt;
}

}  // namespace

Result<Plan> plan(const Request& request, const Act& command) {
    if (request.actor.player() == PlayerId::none) {
        return invalid("A verb needs a player");
    }
    if (request.game.verb_named(command.verb) == nullptr) {
        return invalid("No such verb: " + command.verb);
    }
    if (command.args.size() > max_args_bytes) {
        return invalid("A verb's args must fit 1 KiB");
    }
    const std::optional<Refusal> refusal = check_offered(request, command);
    return refusal ? Result<Plan>(*refusal) : Plan();
}

std::optional<Refusal> check_may_act(const Rules& rules, const World& world, PlayerId player, const Act& command,
                                     WorkMeter& meter) {
    const bool is_for_anyone = rules.game.verb_named(command.verb)->who == VerbUsers::anyone;
    if (command.id == ObjectId::none) {
        return is_for_anyone || is_builder_of(rules, world, player, Holder())
                   ? std::nullopt
                   : std::optional(Refusal(Reason::not_allowed, "Visitors may not do that"));
    }
    const Edit touch{Action::use, command.id, world.object(command.id)};
    if (auto refusal = check_reach(rules.game, world, player, {&touch, 1})) {
        return refusal;
    }
    return is_for_anyone ? std::nullopt : check_may_place_at(rules, world, player, command.id, meter);
}

std::optional<Refusal> Hooks::on_act(PlayerId /*player*/, const Act& act, Consequences& /*consequences*/) const {
    return Refusal(Reason::invalid, "The game has no rule for the verb " + act.verb);
}

}  // namespace trowel
