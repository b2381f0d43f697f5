#pragma once

#include <trowel/rules/hooks.hpp>

namespace trowel {

/// Enforces a game's `Economy`: prices, refunds, who demolishes, claims, and what an add-only area takes. It uses
/// nothing that a game's own hooks could not, and they may derive from it.
class ReadyMadeHooks : public Hooks {
public:
    [[nodiscard]] std::optional<Refusal> check_access(const Context& context) const override;
    [[nodiscard]] std::optional<Refusal> check_place(const Context& context) const override;
    [[nodiscard]] std::optional<Refusal> on_place(const Context& context, Transaction& transaction) const override;
    [[nodiscard]] std::optional<Refusal> on_remove(const Context& context, Transaction& transaction) const override;
};

/// Whose traits pay for a player. Nothing if players pay and no player is given, as when the game acts for nobody.
[[nodiscard]] std::optional<Holder> payer_for(const Economy& economy, PlayerId player);
/// The same, and allowing for the player's team. Use this one in a game that has teams.
[[nodiscard]] std::optional<Holder> payer_for(const Economy& economy, const World& world, PlayerId player);

/// What this many of a piece cost.
[[nodiscard]] Price price_of(const Economy& economy, const std::string& piece, std::size_t count = 1);
[[nodiscard]] Price price_of(const Economy& economy, const Build& build);
/// What demolishing the objects gives back.
[[nodiscard]] Price refund_of(const Economy& economy, const Build& build);
/// The same for objects of a world, where a damaged piece gives back less in proportion.
[[nodiscard]] Price refund_of(const Economy& economy, const World& world, std::span<const ObjectId> ids);
/// The missing share of a piece's price, rounded up.
[[nodiscard]] Price repair_price_of(const Economy& economy, const World& world, ObjectId piece);

/// The circle that a piece would claim for `owner`; nothing if it claims none.
[[nodiscard]] std::optional<Area> claim_of(const Game& game, const Piece& piece, PlayerId owner);

}  // namespace trowel
