#include "client.hpp"

#include <trowel/tools/on_foot.hpp>

#include <utility>

namespace trowel::wasm {
namespace {

void appear(Client& client, const val& feet) {
    client.replica.appear(feet.isArray() ? std::optional(vector_from_js(feet)) : std::nullopt);
}

bool advance(Client& client, double seconds, const val& way, bool jumps) {
    Replica& replica = client.replica;
    const bool is_walking = replica.walk(Stride::along(vector_from_js(way), jumps), seconds);
    const bool has_moved = client.animator.advance(replica.world(), seconds, replica.player(), replica.drawn_feet());
    client.has_new_stir = client.has_new_stir || has_moved;
    client.batches.leave_out(client.animator.objects());
    // A ghost's reach and clearance go by where the characters are.
    if (std::exchange(client.judged_characters, replica.world().characters()) != replica.world().characters()) {
        client.editor.notice({});
    }
    return is_walking || has_moved;
}

val feet(const Client& client) {
    return to_js(client.replica.drawn_feet());
}

val figure_to_js(const Figure& figure) {
    return object_of({{"player", to_js(figure.player)},
                      {"number", val(figure.number)},
                      {"feet", to_js(figure.feet)},
                      {"facing", to_js(figure.facing)},
                      {"walked", val(figure.walked)},
                      {"speed", val(figure.speed)}});
}

val take_stir(Client& client) {
    if (!std::exchange(client.has_new_stir, false)) {
        return val::null();
    }
    const auto drawing = [&](bool selected) {
        return to_js(client.animator.drawing(client.replica.world(), client.editor.selection(), selected));
    };
    return object_of({{"figures", array_of(client.animator.figures(), figure_to_js)},
                      {"objects", drawing(false)},
                      {"selectedObjects", drawing(true)}});
}

val take_paths(Client& client) {
    if (client.replica.sketch() == client.shown_paths) {
        return val::null();
    }
    client.shown_paths = client.replica.sketch();
    std::vector<double> numbers;
    for (const Triangle& triangle : client.shown_paths) {
        for (const Vec3& corner : triangle) {
            numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
        }
    }
    return copy_to_js(numbers.data(), numbers.size());
}

val door(const Client& client) {
    const World& world = client.replica.world();
    const ObjectId id = door_at_hand(client.editor);
    const std::optional<Piece> piece = world.piece(id);
    if (!piece) {
        return val::null();
    }
    const Solid space = pose_of(*piece, world.lattice()).place(space_of(piece->form, world.lattice()));
    const std::optional<Refusal> refusal = client.replica.check(Use{id});
    return object_of({{"isOpen", val(piece->swing != 0)},
                      {"isAllowed", val(!refusal || refusal->reason != Reason::not_allowed)},
                      {"middle", to_js(space.position)},
                      {"top", to_js(space.position + up * (space.size.y / 2))}});
}

double camera_room(const Client& client, const val& from, const val& offset, double margin) {
    const std::optional<Vec3> direction = direction_of(vector_from_js(offset));
    const double wanted = glm::length(vector_from_js(offset));
    const Ray ray{vector_from_js(from), direction.value_or(up)};
    const bool is_sound = direction && is_finite(ray.origin) && margin >= min_part_size && margin <= max_part_size;
    return is_sound ? room_for_camera(client.replica.world(), ray, wanted, margin) / wanted : 1;
}

}  // namespace

void bind_motion(const ClientClass& client) {
    client.function("appear", &appear)
        .function(
            "respawn", +[](Client& client) { client.replica.respawn(); })
        .function("advance", &advance)
        .function("feet", &feet)
        .function("takeStir", &take_stir)
        .function("takePaths", &take_paths)
        .function("doorAtHand", &door)
        .function("roomForCamera", &camera_room);
}

}  // namespace trowel::wasm
