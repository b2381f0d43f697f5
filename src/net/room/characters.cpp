#include "net/room/characters.hpp"

#include <utility>

namespace trowel {
namespace {

// In ticks. A page's strides may arrive in bursts, but it cannot save up more time than this.
constexpr double most_due_at_rest = 45;
constexpr double most_due_in_air = 90;
/// For a page whose clock runs fast.
constexpr double clock_allowance = 1.01;

}  // namespace

Characters::Characters(World& world, const Game& game, bool walks)
    : world_(world),
      game_(game),
      walks_(walks),
      walker_(game.character, game.physics.gravity),
      void_height_(game.void_height()) {}

void Characters::place(PlayerId player, const std::optional<Vec3>& feet) {
    if (feet) {
        put(player, {*feet});
        characters_.at(player).is_games = true;
    } else {
        remove(player);
    }
}

void Characters::welcome(PlayerId player) {
    if (walks_ && game_.has_reach() && !characters_.contains(player)) {
        const auto last = left_at_.extract(player);
        put(player, last ? Gait{last.mapped()} : at_spawn(player));
    }
}

void Characters::appear(PlayerId player, const std::optional<Vec3>& feet) {
    if (walks_ && feet) {
        put(player, game_.has_reach() ? at_spawn(player) : walker_.stand_at(world_, *feet));
    } else if (walks_ && !game_.has_reach()) {
        remove(player);
    }
}

void Characters::walk(PlayerId player, std::span<const Stride> strides) {
    const auto found = characters_.find(player);
    if (!walks_ || found == characters_.end()) {
        return;
    }
    Character& character = found->second;
    character.has_walked = true;
    for (const Stride& stride : strides) {
        if (character.ticks_due >= 1) {
            character.ticks_due -= 1;
            step(player, stride);
        }
    }
}

void Characters::pass(double seconds) {
    if (!walks_) {
        return;
    }
    for (auto& [player, character] : characters_) {
        character.ticks_due += std::min(seconds, 1.0) * ticks_per_second * clock_allowance;
        // Nothing comes of that step unless the world has changed round it.
        if (!std::exchange(character.has_walked, false) && character.gait.footing != Footing::air) {
            step(player, {});
        }
        while (character.gait.footing == Footing::air && character.ticks_due > most_due_in_air) {
            character.ticks_due -= 1;
            step(player, {});
        }
        if (character.gait.footing != Footing::air) {
            character.ticks_due = std::min(character.ticks_due, most_due_at_rest);
        }
    }
}

void Characters::keep_only(const std::set<PlayerId>& players) {
    for (auto entry = characters_.begin(); entry != characters_.end();) {
        const auto& [player, character] = *entry++;
        if (!character.is_games && !players.contains(player)) {
            left_at_[player] = character.gait.feet;
            remove(player);
        }
    }
}

std::optional<Gait> Characters::gait_of(PlayerId player) const {
    const auto found = characters_.find(player);
    return found == characters_.end() ? std::nullopt : std::optional(found->second.gait);
}

/// The first player stands on it, and the others in a ring round them.
Gait Characters::at_spawn(PlayerId player) const {
    constexpr double golden_angle = 137.5;
    const auto number = static_cast<double>(player);
    const Vec3 aside = Rotation::about(up, golden_angle * number).matrix()[0] * (4 * game_.character.radius);
    return walker_.stand_at(world_, number > 1 ? game_.spawn + aside : game_.spawn);
}

void Characters::put(PlayerId player, const Gait& gait) {
    characters_.try_emplace(player, Character{gait, most_due_at_rest}).first->second.gait = gait;
    world_.set_character(player, gait.feet);
}

void Characters::remove(PlayerId player) {
    world_.set_character(player, std::nullopt);
    characters_.erase(player);
}

void Characters::step(PlayerId player, const Stride& stride) {
    const Gait gait = walker_.step(world_, characters_.at(player).gait, stride);
    put(player, gait.feet.y >= void_height_ && is_within_limits(gait.feet) ? gait : at_spawn(player));
}

}  // namespace trowel
