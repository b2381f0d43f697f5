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

/// What a player may do at all, so that a HUD offers nothing else. Each edit is still judged by itself.
struct Permissions {
    bool build = false;   ///< Besides adding to add-only areas. A visitor may once they are a guest.
    bool share = false;   ///< Import and export files, keep blueprints, and trust others with their parts.
    bool manage = false;  ///< Invite players, change their roles, and export the whole world's script.
};

[[nodiscard]] Permissions permissions_of(const EditSession& session);

/// A refusal as a player should read it.
struct Explanation {
    std::string title;
    std::string advice{};  ///< More about the cause, or what to do next. It may be empty.
};

/// A detail that is a sentence of its own stands in place of the reason's usual line, which might contradict it.
[[nodiscard]] Explanation explain_refusal(const Game& game, const Refusal& refusal);

/// What an area is to a player.
enum class Standing : std::uint8_t {
    closed,    ///< Nobody builds. It is drawn red.
    add_only,  ///< Anyone adds: blue.
    admitted,  ///< The player builds: green.
    excluded,  ///< Others do, and the player may not: grey.
};

[[nodiscard]] Standing standing_in(const Area& area, PlayerId player);

}  // namespace trowel
