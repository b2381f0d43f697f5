#include <trowel/rules/import.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {
namespace {

/// Left free on each side of a dropped build. It also takes up the rounding of its place.
constexpr double margin = 4;

}  // namespace

void land(std::vector<Part>& parts, const World& world, const Landing& landing) {
    Bounds bounds;
    for (const Part& part : parts) {
        bounds.include(bounds_of(part.solid));
    }
    if (bounds.empty()) {
        return;
    }
    const Cluster outline(
        {Solid{.position = bounds.center(), .size = bounds.size() + Vec3{2 * margin, 0, 2 * margin}}});
    Vec3 offset = landing.point - bounds.center();
    offset.y = -max_coordinate - bounds.high.y;
    offset.y += world.ground().distance_to_free(outline, offset, up, unlimited).value_or(0);

    const Vec3 away = direction_of({landing.away.x, 0, landing.away.z}).value_or(Landing().away);
    offset += away * Surroundings(world).distance_to_free(outline, offset, away, max_coordinate).value_or(0);
    for (Part& part : parts) {
        part.solid.position += Vec3{std::round(offset.x), offset.y, std::round(offset.z)};
    }
}

}  // namespace trowel
