#include "net/room/motion_snapshotter.hpp"

#include "net/room/nearest.hpp"

#include <utility>

namespace trowel {
namespace {

constexpr double seconds_between_sketches = 0.3;

std::map<PlayerId, Vec3> characters_near(const CharacterList& list, PlayerId viewer, const Vec3& focus, double radius) {
    const auto same = std::ranges::equal_range(list.players, viewer);
    const auto own =
        static_cast<std::size_t>((same.empty() ? list.players.end() : same.begin()) - list.players.begin());
    std::map<PlayerId, Vec3> characters;
    for (const std::size_t index : nearest_others(list.feet, own, focus, radius)) {
        characters.emplace_hint(characters.end(), list.players[index], list.feet[index]);
    }
    return characters;
}

}  // namespace

CharacterList::CharacterList(const World& world) {
    for (const auto& [player, its_feet] : world.characters()) {
        players.push_back(player);
        feet.push_back(its_feet);
    }
}

bool MotionSnapshotter::look(const World& world, const Characters& characters, const CharacterList& list,
                             PlayerId viewer, const RelevantSet& relevant, double radius) {
    wire::MotionSnapshot snapshot{characters.state_of(viewer), inputs_taken,
                                  characters_near(list, viewer, focus, radius)};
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
