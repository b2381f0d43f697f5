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

/// The pieces that the player can take out of storage, by name and then variant.
[[nodiscard]] std::vector<StoredGroup> stored_pieces(const EditSession& session);

/// The payer's balance of each numeric trait that the game starts the player with or charges in.
[[nodiscard]] Price balances(const EditSession& session);

/// What a player may do at all, so that a HUD offers nothing else. Each edit is still judged by itself.
struct Permissions {
    bool build = false;   ///< Build beyond adding to add-only areas. A visitor may once they are a guest.
    bool share = false;   ///< Import and export files, keep blueprints, and trust others with their parts.
    bool manage = false;  ///< Invite players, change their roles, and export the whole world's script.
};

[[nodiscard]] Permissions permissions_of(const EditSession& session);

/// A refusal as a player should read it.
struct Explanation {
    std::string title;
    std::string advice{};  ///< More about the cause, or what to do next. It may be empty.
};

/// Words a refusal for a player. A detail that is a whole sentence replaces the usual line, which might contradict it.
[[nodiscard]] Explanation explain_refusal(const Game& game, const Refusal& refusal);

/// What an area is to a player.
enum class Standing : std::uint8_t {
    closed,    ///< Nobody builds. It is drawn red.
    add_only,  ///< Anyone adds. It is drawn blue.
    admitted,  ///< The player builds. It is drawn green.
    excluded,  ///< Others build, and the player may not. It is drawn grey.
};

[[nodiscard]] Standing standing_in(const World& world, const Area& area, PlayerId player);
/// The same in a game that has no teams.
[[nodiscard]] Standing standing_in(const Area& area, PlayerId player);

}  // namespace trowel
