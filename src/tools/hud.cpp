#include "base/existing.hpp"
#include "rules/access.hpp"
#include "rules/targets.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/hud.hpp>

namespace trowel {

std::vector<StoredGroup> stored_pieces(const EditSession& session) {
    const World& world = session.world();
    std::map<std::pair<std::string, std::string>, std::vector<ObjectId>> ids_by_look;
    const auto add_storage = [&](const std::vector<ObjectId>& stored) {
        for (const ObjectId id : stored) {
            const Piece piece = existing(world.piece(id));
            ids_by_look[{piece.name, piece.variant}].push_back(id);
        }
    };
    add_storage(world.stored_in(session.player()));
    add_storage(world.stored_for_team(world.team_of(session.player())));
    if (session.rules().game.rules.storage == OwnerScope::world && session.player() != PlayerId::none) {
        add_storage(world.stored_in(PlayerId::none));
    }
    std::vector<StoredGroup> groups;
    groups.reserve(ids_by_look.size());
    for (auto& [look, ids] : ids_by_look) {
        groups.push_back({look.first, look.second, std::move(ids)});
    }
    return groups;
}

Price balances(const EditSession& session) {
    const Economy& economy = session.rules().game.economy;
    const std::optional<Holder> payer = payer_for(economy, session.world(), session.player());
    Price amounts;
    const auto add = [&](const std::string& name) {
        amounts[name] = payer ? session.world().number({*payer, name}) : 0;
    };
    for (const auto& [name, value] : economy.start) {
        if (std::holds_alternative<std::int64_t>(value)) {
            add(name);
        }
    }
    for (const auto& cost : economy.costs) {
        for (const auto& amount : cost.second) {
            add(amount.first);
        }
    }
    return amounts;
}

Permissions permissions_of(const EditSession& session) {
    const World& world = session.world();
    const auto player = world.players().find(session.player());
    if (player == world.players().end() || player->second.is_removed) {
        return {};
    }
    const Role role = session.rules().held ? player->second.role : Role::member;
    const auto admits = [&](const auto& entry) {
        return entry.second.access == Access::reserved && lets_place(world, entry.second, session.player());
    };
    return {.build = role != Role::visitor || session.rules().game.rules.outside == Access::add_only ||
                     std::ranges::any_of(world.areas(), admits),
            .share = role != Role::visitor,
            .manage = role == Role::owner};
}

Explanation explain_refusal(const Game& game, const Refusal& refusal) {
    const auto& [reason, detail] = refusal;
    if (detail.empty()) {
        return {std::string(game.line_for(reason)), reason == Reason::out_of_range ? "Walk closer" : ""};
    }
    // The details of these only complete their lines, as the name of what is lacking does.
    const bool needs_line = reason == Reason::no_resource || reason == Reason::not_saved ||
                            reason == Reason::world_full || reason == Reason::player_full ||
                            reason == Reason::not_stored;
    if (needs_line || game.lines.contains(reason)) {
        return {std::string(game.line_for(reason)), detail};
    }
    if (detail.starts_with(missing_object_detail)) {
        return {"That is no longer there"};
    }
    // A last sentence is advice. It starts with a capital, unlike what follows the stop in "Max. 3 beds".
    const std::size_t stop = detail.rfind(". ");
    const bool has_advice = stop != std::string::npos && detail[stop + 2] >= 'A' && detail[stop + 2] <= 'Z';
    return has_advice ? Explanation{detail.substr(0, stop), detail.substr(stop + 2)} : Explanation{detail};
}

Standing standing_in(const Area& area, PlayerId player) {
    return standing_in(World(), area, player);
}

Standing standing_in(const World& world, const Area& area, PlayerId player) {
    if (area.access != Access::reserved) {
        return area.access == Access::closed ? Standing::closed : Standing::add_only;
    }
    return lets_place(world, area, player) ? Standing::admitted : Standing::excluded;
}

}  // namespace trowel
