#include "net/replica/character_prediction.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double longest_frame_seconds = 0.5;
constexpr double lag_seconds = 0.07;
/// It stands still once the room is this far behind, rather than be pulled back a long way.
constexpr std::size_t most_untaken = wire::most_inputs;

}  // namespace

void CharacterPrediction::begin(const Game& game) {
    walker_.emplace(game.character, game.physics.gravity);
    height_ = game.character.height;
    untaken_.clear();
    unsent_.clear();
    taken_ = 0;
}

void CharacterPrediction::walk(const World& world, const MoveInput& input, double seconds) {
    const double passed = seconds > 0 ? std::min(seconds, longest_frame_seconds) : 0;
    owes_jump_ = owes_jump_ || input.jumps;
    spare_seconds_ += passed;
    while (spare_seconds_ >= tick_seconds) {
        spare_seconds_ -= tick_seconds;
        take_tick(world, {input.x, input.z, std::exchange(owes_jump_, false) || input.jumps});
        lag_ = glm::length(lag_) > touch_tolerance ? lag_ * (1 - tick_seconds / lag_seconds) : Vec3{0};
    }
}

void CharacterPrediction::take_tick(const World& world, const MoveInput& input) {
    last_step_ = Vec3{0};
    if (!state_ || !walker_ || untaken_.size() >= most_untaken) {
        return;
    }
    const CharacterState next = walker_->step(world, *state_, input);
    // Standing still is not worth a message.
    if (next == *state_ && input == MoveInput()) {
        return;
    }
    last_step_ = next.feet - state_->feet;
    if (next.footing == Footing::ground && state_->footing == Footing::ground) {
        lag_.y -= std::exchange(last_step_.y, 0);
    }
    state_ = next;
    untaken_.push_back(input);
    unsent_.push_back(input);
}

void CharacterPrediction::hear(const World& world, const wire::MotionSnapshot& snapshot) {
    for (; taken_ != snapshot.inputs_taken && !untaken_.empty(); ++taken_) {
        untaken_.pop_front();
    }
    const std::optional<CharacterState> predicted = std::exchange(state_, snapshot.state);
    if (!state_ || !walker_) {
        return;
    }
    CharacterState state = *state_;
    for (const MoveInput& input : untaken_) {
        state = walker_->step(world, state, input);
    }
    lag_ += predicted.value_or(state).feet - state.feet;
    // A long way is a new start, and no correction.
    if (glm::length(lag_) > 2 * height_) {
        lag_ = Vec3{0};
    }
    state_ = state;
}

void CharacterPrediction::send_changes(ReplicaHost& host) {
    if (!unsent_.empty()) {
        host.send(wire::encode(wire::Walk{std::exchange(unsent_, {})}));
    }
}

bool CharacterPrediction::is_still() const {
    return !state_ || (state_->footing != Footing::air && !owes_jump_ && last_step_ == Vec3{0} && lag_ == Vec3{0});
}

std::optional<Vec3> CharacterPrediction::drawn_feet() const {
    return state_ ? std::optional(state_->feet - last_step_ * (1 - spare_seconds_ / tick_seconds) + lag_)
                  : std::nullopt;
}

}  // namespace trowel
