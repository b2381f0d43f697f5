#include "../core/support_session.hpp"
#include "../core/yard_game.hpp"
#include "geometry/lanes.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/dragger.hpp>
#include <trowel/tools/ghost.hpp>
#include <trowel/tools/slot_aim.hpp>

#include <bit>
#include <iostream>

namespace {

using namespace trowel;

struct Digest {
    std::uint64_t hash = 0;

    void add(std::uint64_t bits) { hash = std::rotl(hash ^ bits, 29) * 0x9E3779B97F4A7C15U; }

    void add(const Solid& solid) {
        for (int axis = 0; axis < 3; ++axis) {
            add(std::bit_cast<std::uint64_t>(solid.position[axis]));
        }
        for (const std::int32_t component : solid.rotation.components()) {
            add(static_cast<std::uint64_t>(component));
        }
    }
};

/// So that every build is seen to survive a hook that throws.
class FussyHooks final : public ReadyMadeHooks {
public:
    [[nodiscard]] std::optional<Refusal> check_place(const Context& context) const override {
        if (context.piece() != nullptr && context.piece()->name == "bench") {
            throw std::runtime_error("no benches");
        }
        return ReadyMadeHooks::check_place(context);
    }
};

/// Builds with either ghost, or drags, turns, reshapes or demolishes a few parts.
Command next_command(const Game& game, const World& world, scenes::Random& random) {
    const Vec3 target = random.vector(-20, 20);
    const Ray ray{target + up * 40.0, glm::normalize(random.vector(-0.5, 0.5) - up)};
    const std::vector<ObjectId> all = world.part_ids();
    const auto first = all.begin() + random.below(static_cast<int>(all.size()) - 12);
    const std::vector<ObjectId> ids(first, first + 1 + random.below(12));
    const int choice = random.below(20);
    if (choice == 0) {
        return Demolish{ids};
    }
    if (choice == 1) {
        return Turn{ids, random.axis(), 15.0 * random.below(24), target};
    }
    if (choice == 2) {
        return SetProperties{ids, {{"orientation", Triple{std::nullopt, target.x, std::nullopt}}}};
    }
    if (choice == 3) {
        return random.chance(0.5) ? Command(Mirror{ids, {random.below(3), target.x}}) : Resize{ids, ray.direction, 0.3};
    }
    if (auto dragger = Dragger::grab(world, ids, target); dragger && choice < 10) {
        return Translate{ids, dragger->follow(ray)};
    }
    const Hit hit = Surroundings(world).cast_ray(ray, unlimited).value_or(Hit());
    if (choice > 15) {
        const PieceKind& kind = game.grid.palette.at(random.index(9));
        return PlacePieces{kind.name, {aim_piece(game, world, kind, hit, choice % 4)}};
    }
    return PlaceParts{{Part{.solid = place_ghost(random.solid(1), hit)}}};
}

}  // namespace

/// With any argument, it plays the session of support instead.
// NOLINTNEXTLINE(bugprone-exception-escape): an exception is a failure, and ends the program as one.
int main(int count, char** /*words*/) {
    if (count > 1) {
        const auto [wrong, collapsed, refused, hash] = test::SupportSession(20).run(1500);
        std::cout << Lanes::instructions << ' ' << wrong << ' ' << collapsed << ' ' << refused << ' ' << hash << '\n';
        return 0;
    }
    scenes::Random random(7);
    Rules rules{test::yard(), false, std::make_shared<FussyHooks>()};
    rules.game.ground.heights = test::hillside();
    World world;
    world.set_up(rules.game.setting());
    std::vector<Solid> solids(600);
    for (Solid& solid : solids) {
        solid = random.solid(25);
    }
    scenes::place(world, solids);
    Digest digest;
    int allowed = 0;
    for (int step = 0; step < 3000; ++step) {
        allowed += execute(rules, world, Actor::game(), next_command(rules.game, world, random)) ? 1 : 0;
    }
    for (const ObjectId id : world.part_ids()) {
        digest.add(static_cast<std::uint64_t>(id));
        digest.add(world.solid(id).value_or(Solid()));
    }
    for (const ObjectId id : world.piece_ids()) {
        digest.add(world.solids_of(world.piece(id).value_or(Piece())).at(0));
    }
    // A page predicts its character with these bits.
    const Walker walker(rules.game.character, rules.game.physics.gravity);
    for (int start = 0; start < 30; ++start) {
        CharacterState state = walker.stand_at(world, random.vector(-15, 15));
        const MoveInput input = MoveInput::along(random.direction(), start % 3 == 0);
        for (int tick = 0; tick < 100; ++tick) {
            state = walker.step(world, state, input);
        }
        digest.add(Solid{.position = state.feet});
    }
    std::cout << Lanes::instructions << ' ' << allowed << ' ' << world.object_count() << ' ' << digest.hash << '\n';
}
