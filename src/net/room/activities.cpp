#include "net/room/activities.hpp"

#include <trowel/world/walker.hpp>

#include <iterator>

namespace trowel {
namespace {

constexpr double most_ticks_behind = 4;

}  // namespace

void Activities::pass(double seconds) {
    ticks_due_ = std::max(ticks_due_, std::min(ticks_due_ + seconds * ticks_per_second, most_ticks_behind));
}

void Activities::notice(std::span<const Changes> changes) {
    for (const Changes& each : changes) {
        for (const auto& activity : all_) {
            activity->notice(world_, each);
        }
    }
    if (has_shown_parts_) {
        show();
    }
}

std::vector<Command> Activities::run() {
    std::vector<Command> commands;
    const bool is_due = ticks_due_ >= 1;
    while (ticks_due_ >= 1 && commands.empty()) {
        ticks_due_ -= 1;
        for (const auto& activity : all_) {
            if (std::optional<Command> command = activity->step(world_)) {
                commands.push_back(std::move(*command));
            }
        }
    }
    if (is_due) {
        show();
    }
    return commands;
}

std::vector<Triangle> Activities::sketch(const Vec3& focus) {
    std::vector<Triangle> triangles;
    for (const auto& activity : all_) {
        std::ranges::copy(activity->sketch(focus), std::back_inserter(triangles));
    }
    return triangles;
}

void Activities::show() {
    MotionState motion_state;
    for (const auto& activity : all_) {
        activity->show(motion_state);
    }
    has_shown_parts_ = !motion_state.parts.empty();
    world_.set_motion_state(std::move(motion_state));
}

}  // namespace trowel
