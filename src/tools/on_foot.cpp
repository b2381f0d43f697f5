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

bool is_usable(const World& world, ObjectId id) {
    const std::optional<Piece> piece = world.piece(id);
    const PieceKind* kind = piece && !piece->storage ? world.grid().kind_named(piece->name) : nullptr;
    return kind != nullptr && (kind->hinge || !kind->verbs.empty() || kind->sign);
}

ObjectId wanted_at_hand(const Editor& editor, bool (*is_wanted)(const World&, ObjectId)) {
    const World& world = editor.world();
    const Game& game = editor.session().rules().game;
    const auto character = world.characters().find(editor.session().player());
    const bool has_character = character != world.characters().end();
    const ObjectId pointed = pointed_object(editor);
    if (is_wanted(world, pointed) &&
        (!has_character || distance_to(world.bounds(pointed), character->second) <= game.rules.reach)) {
        return pointed;
    }
    if (!has_character) {
        return ObjectId::none;
    }
    const Vec3 middle = character->second + up * (game.character.height / 2);
    std::pair nearest(game.character.height, ObjectId::none);
    for (const ObjectId id : world.objects_near(Bounds{middle, middle}.grown(nearest.first))) {
        if (is_wanted(world, id)) {
            nearest = std::min(nearest, {distance_to(world.bounds(id), middle), id});
        }
    }
    return nearest.second;
}

}  // namespace

ObjectId pointed_object(const Editor& editor) {
    const auto& selected = editor.selection().ids();
    return !editor.aimed_pixel() && selected.size() == 1 ? selected.front() : editor.hovered();
}

ObjectId door_at_hand(const Editor& editor) {
    return wanted_at_hand(editor, is_door);
}

ObjectId usable_at_hand(const Editor& editor) {
    return wanted_at_hand(editor, is_usable);
}

std::vector<Command> uses_of(const World& world, ObjectId id) {
    std::vector<Command> uses;
    if (!is_usable(world, id)) {
        return uses;
    }
    const Piece piece = existing(world.piece(id));
    const PieceKind& kind = *world.grid().kind_named(piece.name);
    if (kind.hinge) {
        // It says which, so that two who open a door at once do not shut it again.
        uses.emplace_back(Use{id, piece.swing == 0});
    }
    for (const std::string& verb : kind.verbs) {
        uses.emplace_back(Act{verb, id});
    }
    return uses;
}

std::optional<Refusal> check_may_write(const EditSession& session, ObjectId id) {
    return session.check(SetProperties{{id}, {{"sign.text", std::string()}}});
}

std::optional<Refusal> use_at_hand(Editor& editor, std::size_t index) {
    const ObjectId id = usable_at_hand(editor);
    std::vector<Command> uses = uses_of(editor.world(), id);
    if (const std::optional<Piece> piece = editor.world().piece(id);
        piece && index == uses.size() && editor.world().grid().sign_on(*piece)) {
        const std::optional<Refusal> refusal = check_may_write(editor.session(), id);
        editor.start_writing(refusal ? ObjectId::none : id);
        return refusal;
    }
    return index < uses.size() ? editor.submit(std::move(uses[index])) : std::nullopt;
}

std::optional<Refusal> use_door(Editor& editor) {
    std::vector<Command> uses = uses_of(editor.world(), door_at_hand(editor));
    return uses.empty() ? std::nullopt : editor.submit(std::move(uses.front()));
}

double room_for_camera(const World& world, const Ray& ray, double wanted, double margin) {
    const Cluster camera({{.size = Vec3{2 * margin}}});
    const auto contact = Surroundings(world).sweep(camera, ray.origin, ray.direction, wanted);
    return contact ? contact->distance : wanted;
}

}  // namespace trowel
