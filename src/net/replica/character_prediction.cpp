#include "net/replica/character_prediction.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double longest_frame_seconds = 0.5;
constexpr double lag_seconds = 0.07;
/// It stands still once the room is this far behind, rather than be pulled back a long way.
constexpr std::size_t most_untaken = wire::most_strides;

}  // namespace

void CharacterPrediction::begin(const Game& game) {
    walker_.emplace(game.character, game.physics.gravity);
    height_ = game.character.height;
    untaken_.clear();
    unsent_.clear();
    taken_ = 0;
}

void CharacterPrediction::walk(const World& world, const Stride& stride, double seconds) {
    const double passed = seconds > 0 ? std::min(seconds, longest_frame_seconds) : 0;
    owes_jump_ = owes_jump_ || stride.jumps;
    spare_seconds_ += passed;
    while (spare_seconds_ >= tick_seconds) {
        spare_seconds_ -= tick_seconds;
        take_tick(world, {stride.x, stride.z, std::exchange(owes_jump_, false) || stride.jumps});
        lag_ = glm::length(lag_) > touch_tolerance ? lag_ * (1 - tick_seconds / lag_seconds) : Vec3{0};
    }
}

void CharacterPrediction::take_tick(const World& world, const Stride& stride) {
    last_step_ = Vec3{0};
    if (!gait_ || !walker_ || untaken_.size() >= most_untaken) {
        return;
    }
    const Gait next = walker_->step(world, *gait_, stride);
    // Standing still is not worth a message.
    if (next == *gait_ && stride == Stride()) {
        return;
    }
    last_step_ = next.feet - gait_->feet;
    if (next.footing == Footing::ground && gait_->footing == Footing::ground) {
        lag_.y -= std::exchange(last_step_.y, 0);
    }
    gait_ = next;
    untaken_.push_back(stride);
    unsent_.push_back(stride);
}

void CharacterPrediction::hear(const World& world, const wire::MotionSnapshot& snapshot) {
    for (; taken_ != snapshot.strides_taken && !untaken_.empty(); ++taken_) {
        untaken_.pop_front();
    }
    const std::optional<Gait> predicted = std::exchange(gait_, snapshot.gait);
    if (!gait_ || !walker_) {
        return;
    }
    Gait gait = *gait_;
    for (const Stride& stride : untaken_) {
        gait = walker_->step(world, gait, stride);
    }
    lag_ += predicted.value_or(gait).feet - gait.feet;
    // A long way is a new start, and no correction.
    if (glm::length(lag_) > 2 * height_) {
        lag_ = Vec3{0};
    }
    gait_ = gait;
}

void CharacterPrediction::send_news(ReplicaHost& host) {
    if (!unsent_.empty()) {
        host.send(wire::encode(wire::Walk{std::exchange(unsent_, {})}));
    }
}

bool CharacterPrediction::is_still() const {
    return !gait_ || (gait_->footing != Footing::air && !owes_jump_ && last_step_ == Vec3{0} && lag_ == Vec3{0});
}

std::optional<Vec3> CharacterPrediction::drawn_feet() const {
    return gait_ ? std::optional(gait_->feet - last_step_ * (1 - spare_seconds_ / tick_seconds) + lag_) : std::nullopt;
}

}  // namespace trowel
