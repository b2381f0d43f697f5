#include "rules/access.hpp"
#include "world/trait_writes.hpp"

#include <trowel/rules/visibility.hpp>

namespace trowel {
namespace {

bool is_builder_of_object(const Rules& rules, const World& world, PlayerId player, ObjectId id) {
    if (const auto area = world.areas().find(id); area != world.areas().end()) {
        return lets_place(world, area->second, player);
    }
    if (const std::optional<Piece> piece = world.piece(id); piece && piece->storage) {
        return may_open_storage(world, player, *piece);
    }
    WorkMeter meter(steps_allowed_for(1, 0));
    return world.contains(id) && !check_may_place_at(rules, world, player, id, meter);
}

std::optional<SeenBy> declared_audience(const Game& game, const std::string& name) {
    const auto found = game.traits.find(name);
    return found == game.traits.end() ? std::nullopt : found->second.seen_by;
}

}  // namespace

bool is_builder_of(const Rules& rules, const World& world, PlayerId player, const Holder& holder) {
    if (!world.players().contains(player)) {
        return false;
    }
    switch (holder.kind) {
    case Holder::Kind::world:
        return !rules.held || world.players().at(player).role != Role::visitor;
    case Holder::Kind::player:
        return holder == Holder::of(player) || world.are_teammates(player, static_cast<PlayerId>(holder.id));
    case Holder::Kind::team:
        return holder == Holder::of(world.team_of(player));
    default:
        return is_builder_of_object(rules, world, player, ObjectId{holder.id});
    }
}

SeenBy seen_by_of(const Game& game, const TraitKey& key) {
    const SeenBy undeclared = key.holder.kind == Holder::Kind::team ? SeenBy::builders : SeenBy::everyone;
    return declared_audience(game, key.name).value_or(undeclared);
}

bool is_shown_to(const Game& game, const TraitKey& key, PlayerId audience, PlayerId player) {
    return seen_by_of(game, key) == SeenBy::everyone &&
           (audience == PlayerId::none || audience == player || declared_audience(game, key.name));
}

bool may_see(const Rules& rules, const World& world, PlayerId player, const TraitKey& key) {
    const std::optional<Piece> piece =
        key.holder.kind == Holder::Kind::object ? world.piece(ObjectId{key.holder.id}) : std::nullopt;
    if (piece && piece->storage && !may_open_storage(world, player, *piece)) {
        return false;
    }
    return seen_by_of(rules.game, key) == SeenBy::builders
               ? is_builder_of(rules, world, player, key.holder)
               : is_shown_to(rules.game, key, audience_of(world, key.holder), player);
}

Traits visible_traits(const Rules& rules, const World& world, PlayerId player, const Holder& holder) {
    Traits traits = world.traits_of(holder);
    std::erase_if(traits, [&](const auto& trait) { return !may_see(rules, world, player, {holder, trait.first}); });
    return traits;
}

}  // namespace trowel
