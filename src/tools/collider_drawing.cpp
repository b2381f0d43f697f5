#include "base/existing.hpp"
#include "rules/sockets.hpp"

#include <trowel/rules/structure.hpp>
#include <trowel/tools/drawing.hpp>

namespace trowel {
namespace {

constexpr std::size_t most_drawn_colliders = 500;
constexpr std::size_t most_drawn_supports = 2000;
constexpr double collider_range_in_cells = 16;
constexpr Color steady_color = Color::from_rgb(0x27D17F);
constexpr Color swinging_color = Color::from_rgb(0x2F9BFF);
constexpr Color socket_color = Color::from_rgb(0xFF8A00);

std::vector<ObjectId> nearest_pieces(const World& world, const Vec3& point, std::size_t most) {
    const PieceTable& pieces = WorldInternals::pieces(world);
    const Bounds range = Bounds{point, point}.grown(collider_range_in_cells * world.lattice().cell_size);
    std::vector<std::pair<double, ObjectId>> found;
    for (const std::uint32_t row : items_meeting(range, pieces.tree())) {
        found.emplace_back(glm::distance(pieces.pose_at(row).origin, point), pieces.id_at(row));
    }
    std::vector<ObjectId> ids(std::min(found.size(), most));
    const auto last = found.begin() + std::ssize(ids);
    std::partial_sort(found.begin(), last, found.end());
    std::transform(found.begin(), last, ids.begin(), [](const auto& entry) { return entry.second; });
    return ids;
}

void add_socket(const PlacedSocket& socket, double width, Drawing& drawing) {
    drawing.add(Part{.solid = {Shape::ball, socket.position, Vec3{width}}, .color = socket_color});
    drawing.add(Part{.solid = {Shape::block, socket.position + socket.facing * (1.5 * width), Vec3{0.3, 3, 0.3} * width,
                               Rotation::tilting_up_to(socket.facing)},
                     .color = socket_color});
}

}  // namespace

Drawing draw_colliders(const World& world, const Vec3& point) {
    Drawing drawing{point};
    for (const ObjectId id : nearest_pieces(world, point, most_drawn_colliders)) {
        const Body body = body_of(id, existing(world.object(id)), world.grid());
        for (std::size_t index = 0; index < body.solids.size(); ++index) {
            drawing.add(Part{.solid = body.solids[index],
                             .color = index < body.steady_solids ? steady_color : swinging_color,
                             .transparency = 0.75});
        }
        for (const PlacedSocket& socket : sockets_of(body)) {
            add_socket(socket, world.lattice().cell_size / 10, drawing);
        }
    }
    return drawing;
}

Color color_of_support(double share) {
    if (share >= 1) {
        return Color::from_rgb(0x3D8BFF);
    }
    const Vec3 middle{255, 214, 10};
    const Vec3 end = share > 0.5 ? Vec3{40, 200, 90} : Vec3{255, 80, 20};
    // A few steps are easier to tell apart than a gradient, and a renderer may make a material for each colour.
    const Vec3 mixed = glm::mix(middle, end, std::round(std::abs(std::max(share, 0.0) - 0.5) * 8) / 4);
    return {static_cast<std::uint8_t>(mixed.x), static_cast<std::uint8_t>(mixed.y), static_cast<std::uint8_t>(mixed.z)};
}

Drawing draw_support(const World& world, const Vec3& point) {
    Drawing drawing{point};
    for (const ObjectId id : nearest_pieces(world, point, most_drawn_supports)) {
        const std::optional<int> value = world.support_of(id);
        if (!value) {
            continue;
        }
        const Color color =
            color_of_support(BoundedValue{*value, existing(kind_of_piece(world, id)->support).strength}.share());
        for (Solid solid : world.solids_of(existing(world.object(id)))) {
            // A look may stand a little proud of its collider.
            solid.size += world.lattice().cell_size / 25;
            drawing.add(
                Part{.solid = solid, .material = Material::smooth_plastic, .color = color, .transparency = 0.2});
        }
    }
    return drawing;
}

}  // namespace trowel
