#include "net/room/motion_snapshotter.hpp"

#include "net/room/nearest.hpp"
#include "world/internals.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double seconds_between_sketches = 0.3;

std::vector<std::pair<PlayerId, Vec3>> characters_near(const World& world, PlayerId viewer, const Vec3& focus,
                                                       double radius) {
    const CharacterList& list = WorldInternals::characters(world);
    const std::vector<std::size_t> near = nearest_others(list.feet, list.index_of(viewer), focus, radius);
    std::vector<std::pair<PlayerId, Vec3>> characters(near.size());
    std::ranges::transform(near, characters.begin(),
                           [&](std::size_t index) { return std::pair(list.players[index], list.feet[index]); });
    return characters;
}

}  // namespace

bool MotionSnapshotter::look(const World& world, const Characters& characters, PlayerId viewer,
                             const RelevantSet& relevant, double radius) {
    wire::MotionSnapshot snapshot{characters.state_of(viewer), inputs_taken,
                                  characters_near(world, viewer, focus, radius)};
    snapshot.motion_state.villagers = world.motion_state().villagers;
    for (const auto& moving : world.motion_state().parts) {
        if (relevant.contains(moving.first)) {
            snapshot.motion_state.parts.insert(snapshot.motion_state.parts.end(), moving);
        }
    }
    const bool has_changed = snapshot != shown;
    shown = std::move(snapshot);
    return has_changed;
}

bool MotionSnapshotter::sketch(Activities& activities, double now) {
    if (now < sketched_at + seconds_between_sketches) {
        return false;
    }
    sketched_at = now;
    const std::vector<Triangle> last =
        std::exchange(sketched, wants_sketch ? activities.sketch(focus) : std::vector<Triangle>());
    return sketched != last;
}

}  // namespace trowel
