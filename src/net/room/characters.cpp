#include "net/room/characters.hpp"

#include "world/internals.hpp"
#include "world/metered_walker.hpp"

#include <utility>

namespace trowel {
namespace {

// In ticks. A page's inputs may arrive in bursts, but it cannot save up more time than this.
constexpr double most_due_at_rest = 45;
constexpr double most_due_in_air = 90;
/// For a page whose clock runs fast.
constexpr double clock_allowance = 1.01;

// In steps of work. However many characters walk in crowded spots, they take about a seventh of the room's time.
constexpr std::uint64_t usual_walking_work = 4'000;
constexpr double spare_work_a_second = 10e6;
constexpr double most_spare_work = 2e6;

}  // namespace

Characters::Characters(World& world, const Game& game, bool walks, const std::optional<CharacterPositions>& saved)
    : world_(world),
      game_(game),
      walks_(walks),
      has_store_(saved),
      saves_positions_(has_store_ && game.has_reach()),
      walker_(game.character, game.physics.gravity),
      void_height_(game.void_height()) {
    for (const auto& [player, feet] : saved.value_or(CharacterPositions())) {
        if (feet && is_within_limits(*feet)) {
            left_at_.emplace(player, *feet);
        }
    }
}

void Characters::place(PlayerId player, const std::optional<Vec3>& feet) {
    if (feet) {
        put(player, {*feet});
        characters_.at(player).is_games = true;
    } else {
        remove(player);
    }
}

void Characters::follow_game() {
    saves_positions_ = has_store_ && game_.has_reach();
    walker_ = Walker(game_.character, game_.physics.gravity);
    void_height_ = game_.void_height();
}

void Characters::note_connection(PlayerId player) {
    WorldInternals::connected(world_).insert(player);
}

void Characters::welcome(PlayerId player) {
    if (walks_ && game_.has_reach() && !characters_.contains(player)) {
        const auto last = left_at_.extract(player);
        put(player, last ? CharacterState{last.mapped()} : at_spawn(player));
    }
}

void Characters::appear(PlayerId player, const std::optional<Vec3>& feet) {
    if (walks_ && feet) {
        move(player, game_.has_reach() ? at_spawn(player) : stand_at(player, *feet));
    } else if (walks_ && !game_.has_reach()) {
        remove(player);
    }
}

void Characters::walk(PlayerId player, std::span<const MoveInput> inputs) {
    const auto found = characters_.find(player);
    if (!walks_ || found == characters_.end()) {
        return;
    }
    Character& character = found->second;
    character.has_walked = true;
    for (const MoveInput& input : inputs) {
        if (character.ticks_due >= 1) {
            character.ticks_due -= 1;
            step(player, input);
        }
    }
}

void Characters::pass(double seconds) {
    if (!walks_) {
        return;
    }
    repay_debts(std::max(seconds, 0.0));
    for (auto& [player, character] : characters_) {
        character.ticks_due += std::min(seconds, 1.0) * ticks_per_second * clock_allowance;
        // Nothing comes of that step unless the world has changed round it.
        if (!std::exchange(character.has_walked, false) && character.state.footing != Footing::air) {
            step(player, {});
        }
        while (character.state.footing == Footing::air && character.ticks_due > most_due_in_air) {
            character.ticks_due -= 1;
            step(player, {});
        }
        if (character.state.footing != Footing::air) {
            character.ticks_due = std::min(character.ticks_due, most_due_at_rest);
        }
    }
}

void Characters::keep_only(const std::set<PlayerId>& players) {
    std::erase_if(WorldInternals::connected(world_), [&](PlayerId player) { return !players.contains(player); });
    for (auto entry = characters_.begin(); entry != characters_.end();) {
        const auto& [player, character] = *entry++;
        if (!character.is_games && !players.contains(player)) {
            left_at_[player] = character.state.feet;
            remove(player);
        }
    }
}

std::optional<CharacterState> Characters::state_of(PlayerId player) const {
    const auto found = characters_.find(player);
    return found == characters_.end() ? std::nullopt : std::optional(found->second.state);
}

CharacterPositions Characters::take_unsaved() {
    CharacterPositions positions;
    for (const PlayerId player : std::exchange(unsaved_, {})) {
        if (const std::optional<CharacterState> state = state_of(player)) {
            positions.push_back({player, state->feet});
        } else if (const auto last = left_at_.find(player); last != left_at_.end()) {
            positions.push_back({player, last->second});
        }
    }
    return positions;
}

void Characters::mark_unsaved(const CharacterPositions& positions) {
    for (const auto& position : positions) {
        unsaved_.insert(position.id);
    }
}

/// The first player stands on it, and the others in a ring round them.
CharacterState Characters::at_spawn(PlayerId player) {
    constexpr double golden_angle = 137.5;
    const auto number = static_cast<double>(player);
    const Vec3 aside = Rotation::about(up, golden_angle * number).matrix()[0] * (4 * game_.character.radius);
    return stand_at(player, number > 1 ? game_.spawn + aside : game_.spawn);
}

CharacterState Characters::stand_at(PlayerId player, const Vec3& feet) {
    WorkMeter meter = meter_for(player, steps_of_standing);
    const CharacterState state = MeteredWalker::stand_at(walker_, world_, feet, meter);
    charge(player, meter);
    return state;
}

bool Characters::has_spent_share(PlayerId player) const {
    const auto debt = debts_.find(player);
    return debt != debts_.end() && debt->second * static_cast<double>(debts_.size()) >= most_spare_work;
}

WorkMeter Characters::meter_for(PlayerId player, std::uint64_t steps) const {
    return WorkMeter(has_spent_share(player) ? usual_walking_work : steps);
}

void Characters::charge(PlayerId player, const WorkMeter& meter) {
    if (meter.spent() > usual_walking_work + 1) {
        debts_[player] += static_cast<double>(meter.spent());
    }
}

void Characters::repay_debts(double seconds) {
    for (auto& [player, debt] : debts_) {
        debt -= seconds * spare_work_a_second / static_cast<double>(debts_.size());
    }
    std::erase_if(debts_, [](const auto& entry) { return entry.second <= 0; });
}

void Characters::move(PlayerId player, const CharacterState& state) {
    const std::optional<CharacterState> last = state_of(player);
    if (saves_positions_ && (!last || last->feet != state.feet) && is_within_limits(state.feet)) {
        unsaved_.insert(player);
    }
    put(player, state);
}

void Characters::put(PlayerId player, const CharacterState& state) {
    world_.set_character(player, state.feet);
    characters_.try_emplace(player, Character{state, most_due_at_rest}).first->second.state = state;
}

void Characters::remove(PlayerId player) {
    world_.set_character(player, std::nullopt);
    characters_.erase(player);
}

void Characters::step(PlayerId player, const MoveInput& input) {
    const bool is_short_of_time = has_spent_share(player);
    WorkMeter meter = meter_for(player, max_walking_work);
    const CharacterState state = MeteredWalker::step(walker_, world_, characters_.at(player).state, input, meter);
    charge(player, meter);
    // Such an input is dropped, since it would not end where the page's own did.
    if (!(is_short_of_time && meter.is_exhausted())) {
        move(player, state.feet.y >= void_height_ && is_within_limits(state.feet) ? state : at_spawn(player));
    }
}

}  // namespace trowel
