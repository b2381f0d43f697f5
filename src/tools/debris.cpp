#include <trowel/rules/free_pieces.hpp>
#include <trowel/tools/debris.hpp>
#include <trowel/world/ground.hpp>

#include <glm/gtc/type_ptr.hpp>

namespace trowel {
namespace {

constexpr std::size_t most_fragments = 2000;
constexpr double fade_start = 1.5;
constexpr double fade_seconds = 0.9;
/// The share of its speed that a fragment keeps when it hits the ground.
constexpr double bounce = 0.3;

/// Three numbers from -1 to 1, which vary from one seed to the next.
Vec3 scatter_of(std::uint32_t seed) {
    const Vec3 steps = Vec3{0.8191725, 0.6710436, 0.5497005} * static_cast<double>(seed);
    return 2.0 * (steps - glm::floor(steps)) - 1.0;
}

}  // namespace

void Debris::add(std::span<const Piece> pieces, const World& world, double gravity) {
    for (const Piece& piece : pieces.first(std::min(pieces.size(), most_fragments - fragments_.size()))) {
        const Bounds bounds = bounds_of(Build{piece}, world.grid());
        const Vec3 size = bounds.size();
        const Vec3 scatter = scatter_of(++added_);
        Fragment fragment{.drawing = {bounds.center()},
                          .position = bounds.center(),
                          .velocity = scatter * Vec3{1, 0.3, 1} * (gravity / 12),
                          .axis = direction_of({scatter.z, 0.3 * scatter.y, -scatter.x}).value_or(up),
                          .degrees_a_second = 70 + 40 * scatter.y,
                          .gravity = gravity};
        fragment.drawing.add(piece, world.grid());
        if (const std::optional<Hit> ground = ground_under(world.ground(), bounds.center())) {
            fragment.floor = std::min(ground->point.y + std::min({size.x, size.y, size.z}) / 2, fragment.position.y);
        }
        fragments_.push_back(std::move(fragment));
    }
}

bool Debris::advance(double seconds) {
    const bool had_any = !fragments_.empty();
    for (Fragment& fragment : fragments_) {
        fragment.age += seconds;
        fragment.velocity.y -= fragment.gravity * seconds;
        fragment.position += fragment.velocity * seconds;
        // It has fallen over by a quarter turn, and then lies still if it is on the ground.
        const bool is_down = fragment.position.y <= fragment.floor;
        fragment.degrees += is_down && fragment.degrees >= 90 ? 0 : fragment.degrees_a_second * seconds;
        if (is_down) {
            fragment.position.y = fragment.floor;
            fragment.velocity *= Vec3{0.6, -bounce, 0.6};
        }
    }
    std::erase_if(fragments_, [](const Fragment& fragment) { return fragment.age >= fade_start + fade_seconds; });
    return had_any;
}

void Debris::add_to(Drawing& drawing) const {
    for (const Fragment& fragment : fragments_) {
        const double left = std::min(1 - (fragment.age - fade_start) / fade_seconds, 1.0);
        for (const auto& [look, instances] : fragment.drawing.instances) {
            // A model keeps its own materials, and so shrinks away instead.
            const bool fades = look.model.empty();
            glm::mat4 motion{glm::mat3(Rotation::about(fragment.axis, fragment.degrees).matrix() * (fades ? 1 : left))};
            motion[3] = glm::vec4(fragment.position - drawing.origin, 1);
            Look shown = look;
            shown.translucent = look.translucent || (fades && left < 1);
            for (Instance instance : instances) {
                const glm::mat4 transform = motion * glm::make_mat4(instance.transform.data());
                std::copy_n(glm::value_ptr(transform), instance.transform.size(), instance.transform.begin());
                instance.color[3] *= static_cast<float>(left);
                drawing.instances[shown].push_back(instance);
            }
        }
    }
}

}  // namespace trowel
