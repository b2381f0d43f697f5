#pragma once

#include <trowel/rules/edit_session.hpp>

// What a game's HUD lists for one player. The palette is `session.world().grid().palette`, and `price_of` has its
// prices.
namespace trowel {

struct StoredGroup {
    std::string name;
    std::string variant;
    std::vector<ObjectId> ids;
};

/// What the player can take out, by name and then variant.
[[nodiscard]] std::vector<StoredGroup> stored_pieces(const EditSession& session);

/// How much the player's payer has of each number that the game starts them with or charges in.
[[nodiscard]] Price balances(const EditSession& session);

/// What an area is to a player.
enum class Standing : std::uint8_t {
    closed,    ///< Nobody builds. It is drawn red.
    add_only,  ///< Anyone adds: blue.
    admitted,  ///< The player builds: green.
    excluded,  ///< Others do, and the player may not: grey.
};

[[nodiscard]] Standing standing_in(const Area& area, PlayerId player);

}  // namespace trowel
