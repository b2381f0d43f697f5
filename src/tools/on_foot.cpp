#include "base/existing.hpp"

#include <trowel/tools/on_foot.hpp>
#include <trowel/world/surroundings.hpp>

namespace trowel {
namespace {

bool is_door(const World& world, ObjectId id) {
    return world.stands(id) && is_door(existing(world.object(id)), world.grid());
}

double distance_to(const Bounds& bounds, const Vec3& point) {
    return glm::distance(point, glm::clamp(point, bounds.low, bounds.high));
}

}  // namespace

ObjectId door_at_hand(const Editor& editor) {
    const World& world = editor.world();
    const Game& game = editor.session().rules().game;
    const auto character = world.characters().find(editor.session().player());
    const bool has_character = character != world.characters().end();
    if (is_door(world, editor.hovered()) &&
        (!has_character || distance_to(world.bounds(editor.hovered()), character->second) <= game.rules.reach)) {
        return editor.hovered();
    }
    if (!has_character) {
        return ObjectId::none;
    }
    const Vec3 middle = character->second + up * (game.character.height / 2);
    std::pair nearest(game.character.height, ObjectId::none);
    for (const ObjectId id : world.objects_near(Bounds{middle, middle}.grown(nearest.first))) {
        if (is_door(world, id)) {
            nearest = std::min(nearest, {distance_to(world.bounds(id), middle), id});
        }
    }
    return nearest.second;
}

std::optional<Refusal> use_door(Editor& editor) {
    const ObjectId id = door_at_hand(editor);
    const std::optional<Piece> door = editor.world().piece(id);
    // It says which, so that two who open a door at once do not shut it again.
    return door ? editor.submit(Use{id, door->swing == 0}) : std::nullopt;
}

double room_for_camera(const World& world, const Ray& ray, double wanted, double margin) {
    const Cluster camera({{.size = Vec3{2 * margin}}});
    const auto contact = Surroundings(world).sweep(camera, ray.origin, ray.direction, wanted);
    return contact ? contact->distance : wanted;
}

}  // namespace trowel
