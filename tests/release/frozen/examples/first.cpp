// The smallest use: aim a ghost, judge it, place it, and drag it onto another part.
#include <trowel/net/room.hpp>
#include <trowel/tools/dragger.hpp>
#include <trowel/tools/ghost.hpp>

#include <iostream>

using namespace trowel;

namespace {

void print(const char* what, const Vec3& point) {
    std::cout << what << ' ' << point.x << ' ' << point.y << ' ' << point.z << '\n';
}

}  // namespace

int main() try {
    Room room{World()};
    const Part table{.solid = {.position = {10, 2, 0}, .size = {8, 4, 8}}};
    room.submit(Actor::game(), PlaceParts{{table}}, {});

    // Each frame: your camera gives the ray, and you draw the ghost, in red if it is refused.
    const Ray pointer{.origin = {0.3, 20, 0.3}, .direction = {0, -1, 0}};
    const std::optional<Hit> hit = Surroundings(room.world()).cast_ray(pointer, 1000);
    if (!hit) {
        return 1;
    }
    const Part ghost{.solid = place_ghost({.size = {4, 1, 2}}, *hit), .material = Material::brick};
    const std::optional<Refusal> refusal = room.check(Actor::game(), PlaceParts{{ghost}});
    print(refusal ? "red ghost at" : "ghost at", ghost.solid.position);

    // On a click.
    ObjectId brick = ObjectId::none;
    room.submit(Actor::game(), PlaceParts{{ghost}}, [&](const Answer& answer) { brick = answer.created.first; });

    // A drag changes nothing until it ends, in one command.
    std::optional<Dragger> dragger = Dragger::grab(room.world(), {brick}, ghost.solid.position);
    if (!dragger) {
        return 1;
    }
    const Vec3 offset = dragger->follow({.origin = {10, 20, 0}, .direction = {0, -1, 0}});
    room.submit(Actor::game(), Translate{{brick}, offset}, {});
    print("brick at", room.world().bounds(brick).center());
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
