#include "net/room/motion_snapshotter.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr std::size_t most_characters_shown = 32;
constexpr double seconds_between_sketches = 0.3;

std::map<PlayerId, Vec3> characters_near(const World& world, PlayerId viewer, const Vec3& focus, double radius) {
    std::vector<std::pair<double, PlayerId>> near;
    for (const auto& [player, feet] : world.characters()) {
        const double distance = glm::length((feet - focus) * Vec3{1, 0, 1});
        if (player != viewer && distance <= radius) {
            near.emplace_back(distance, player);
        }
    }
    if (near.size() > most_characters_shown) {
        std::ranges::nth_element(near, near.begin() + most_characters_shown);
        near.resize(most_characters_shown);
    }
    std::map<PlayerId, Vec3> characters;
    for (const auto& [distance, player] : near) {
        characters.emplace(player, world.characters().at(player));
    }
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
