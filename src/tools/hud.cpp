#include "rules/access.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/hud.hpp>

namespace trowel {

std::vector<StoredGroup> stored_pieces(const EditSession& session) {
    const World& world = session.world();
    std::map<std::pair<std::string, std::string>, std::vector<ObjectId>> ids_by_look;
    const auto add_storage = [&](PlayerId storage) {
        for (const ObjectId id : world.stored_in(storage)) {
            const Piece piece = world.piece(id).value_or(Piece());
            ids_by_look[{piece.name, piece.variant}].push_back(id);
        }
    };
    add_storage(session.player());
    if (session.rules().game.rules.storage == Keeper::world && session.player() != PlayerId::none) {
        add_storage(PlayerId::none);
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
    const std::optional<Holder> payer = payer_for(economy, session.player());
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

Standing standing_in(const Area& area, PlayerId player) {
    if (area.access != Access::reserved) {
        return area.access == Access::closed ? Standing::closed : Standing::add_only;
    }
    return lets_place(area, player) ? Standing::admitted : Standing::excluded;
}

}  // namespace trowel
