#pragma once

#include <trowel/rules/refusal.hpp>
#include <trowel/world/world.hpp>

#include <variant>
#include <vector>

namespace trowel {

inline constexpr std::size_t max_objects_per_command = 100'000;

/// The parts get ids in their order. Their `placed_by` is set to whoever is credited with the command.
struct PlaceParts {
    std::vector<Part> parts;
};

struct Translate {
    std::vector<ObjectId> ids;
    Vec3 offset{0};
};

/// Anticlockwise as seen from the tip of `axis`. Quarter turns about a world axis are exact.
struct Turn {
    std::vector<ObjectId> ids;
    Vec3 axis = up;  ///< Of any length above zero.
    double degrees = 90;
    Vec3 pivot{0};
};

struct Demolish {
    std::vector<ObjectId> ids;
};

/// Adds a player, or gives the player of that name a new role. Only the game may ask for this.
struct Join {
    Player player;
};

/// Every edit is one of these. An id given twice counts once.
using Command = std::variant<PlaceParts, Translate, Turn, Demolish, Join>;

/// The objects that a command edits; null if it names none.
[[nodiscard]] std::vector<ObjectId>* targets_of(Command& command);

/// The ids in ascending order, each once; `invalid` if there are none, too many, or one names nothing.
[[nodiscard]] Result<std::vector<ObjectId>> checked_targets(const World& world, std::vector<ObjectId> ids);

[[nodiscard]] Refusal no_such_object(ObjectId id);
[[nodiscard]] Refusal past_coordinate_limit();

/// Who asks for a command.
class Actor {
public:
    [[nodiscard]] static Actor game() { return {PlayerId::none, true}; }
    /// The game, crediting a player. A machine that a player sets off should act `as` them instead.
    [[nodiscard]] static Actor game_for(PlayerId player) { return {player, true}; }
    /// A player, judged in full.
    [[nodiscard]] static Actor as(PlayerId player) { return {player, false}; }

    /// Who is credited.
    [[nodiscard]] PlayerId player() const { return player_; }
    /// The game skips the checks of access.
    [[nodiscard]] bool is_game() const { return is_game_; }

private:
    Actor(PlayerId player, bool is_game) : player_(player), is_game_(is_game) {}

    PlayerId player_;
    bool is_game_;
};

}  // namespace trowel
