#pragma once

#include "any_edit.hpp"

#include <trowel/rules/ready_made_hooks.hpp>

// The yard with teams, verbs, hidden traits and consequences. Timber is only ever moved, and never made or lost.
namespace trowel::test {

inline constexpr TeamId red = team_id("red");
inline constexpr TeamId blue = team_id("blue");

inline Game with_own_rules(Game game, OwnerScope scope) {
    game.economy.refund = 1;
    game.economy.payer = game.rules.storage = scope;
    game.teams = {{"red"}, {"blue"}};
    game.verbs = {{"deposit"}, {"knock", "Knock", VerbUsers::anyone}};
    game.traits = {{"hoard", {SeenBy::builders}}, {"knocks", {SeenBy::nobody}}, {"dye", {.copied = true}}};
    std::ranges::find(game.grid.palette, "chest", &PieceKind::name)->verbs = {"deposit", "knock"};
    game.grid.palette.push_back({.name = "rubble", .for_sale = false});
    return game;
}

/// A table has rubble put on it, a bench leaves rubble behind, and a chest pays out its hoard.
class OwnRules final : public ReadyMadeHooks {
public:
    std::optional<Refusal> on_place(const Context& context, Transaction& transaction) const override {
        if (context.edit.action == Action::place && is(context, "table")) {
            const Cell above = context.piece()->placement.cell + Cell{0, 1, 0};
            if (auto refusal = context.consequences->submit(Actor::game(), piece("rubble", above)).refusal) {
                return refusal;
            }
        }
        return ReadyMadeHooks::on_place(context, transaction);
    }

    std::optional<Refusal> on_remove(const Context& context, Transaction& transaction) const override {
        Consequences& game = *context.consequences;
        if (is(context, "bench")) {
            game.defer({[cell = context.piece()->placement.cell](Consequences& later) {
                std::ignore = later.submit(Actor::game(), piece("rubble", cell));
                return std::nullopt;
            }});
        }
        const std::int64_t hoard = context.world.number({Holder::of(context.edit.id), "hoard"});
        if (context.edit.action == Action::demolish && hoard > 0) {
            std::ignore = game.submit(Actor::game(), AddToTrait{purse_of(context.player, game), hoard});
        }
        return ReadyMadeHooks::on_remove(context, transaction);
    }

    std::optional<Refusal> on_act(PlayerId player, const Act& act, Consequences& game) const override {
        if (act.verb == "knock") {
            return game
                .submit(Actor::game(),
                        CommandBatch{{AddToTrait{{Holder::of(act.id), "knocks"}, 1},
                                      AddToTrait{{Holder::of(act.id), "dye"}, 1}, Tell{player, "Hollow"}}})
                .refusal;
        }
        // It writes before it looks, so that a refusal has something to take back.
        std::ignore = game.submit(Actor::game(), CommandBatch{{AddToTrait{{Holder::of(act.id), "hoard"}, 30},
                                                               AddToTrait{purse_of(player, game), -30}}});
        return game.world().number(purse_of(player, game)) < 0 ? std::optional(Refusal(Reason::no_resource))
                                                               : std::nullopt;
    }

private:
    static bool is(const Context& context, std::string_view name) {
        return context.piece() != nullptr && context.piece()->name == name;
    }

    static TraitKey purse_of(PlayerId player, const Consequences& game) {
        return {payer_for(game.rules().game.economy, game.world(), player).value(), "timber"};
    }
};

/// What the players, the teams, the chests and the pieces have between them, less what they started with.
inline std::int64_t timber_made(const World& world, const Game& game) {
    std::int64_t timber = 0;
    for (const auto& [key, trait] : world.contents().traits) {
        timber += key.name == "timber" ? world.number(key) - 100 : 0;
        timber += key.name == "hoard" ? world.number(key) : 0;
    }
    for (const ObjectId id : world.piece_ids()) {
        timber += price_of(game.economy, world.piece(id).value().name)["timber"];
    }
    return timber;
}

/// One of the commands that only such a game has, or one that has consequences in it.
inline Command any_use_of_rules(const World& world, Random& random) {
    std::vector<ObjectId> chests = world.piece_ids();
    std::erase_if(chests, [&](ObjectId id) { return world.piece(id).value().name != "chest"; });
    const ObjectId chest = chests.empty() ? ObjectId::none : chests[random.index(chests.size())];
    const Cell cell = random.vector(-9, 9) * Vec3{1, 0, 1};
    const PlayerId player{static_cast<std::uint32_t>(1 + random.below(3))};
    const TeamId team = std::array{red, blue, TeamId::none}.at(random.index(3));
    const std::vector<Command> commands{
        Act{"deposit", chest}, Act{"deposit", chest},
        Act{"knock", chest},   CommandBatch{{Act{"knock", chest}, piece("wall", cell)}},
        SetTeam{player, team}, SetArea{.area = {.position = Vec3(cell), .radius = 6, .owner = player, .team = team}},
        piece("chest", cell),  piece("table", cell),
        piece("bench", cell),
    };
    return commands[random.index(commands.size())];
}

}  // namespace trowel::test
