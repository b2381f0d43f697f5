#include "c/values.hpp"

#include <numbers>

using namespace trowel;
using namespace trowel::c;

namespace {

using Mesh = std::vector<trowel_vertex>;

constexpr int sides_of_circle = 24;
constexpr double truss_bar_width = 0.14;

trowel_vertex vertex_at(const glm::vec3& position, const glm::vec3& normal) {
    return {{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}};
}

/// Adds a quad whose corners go anticlockwise as seen from outside. Two of them may coincide. A flat quad needs no
/// normals.
void add_quad(const std::array<Vec3, 4>& corners, const std::optional<std::array<Vec3, 4>>& normals, Mesh& mesh) {
    for (const auto& triangle : {std::array<std::size_t, 3>{0, 1, 2}, std::array<std::size_t, 3>{0, 2, 3}}) {
        const Vec3 cross = glm::cross(corners[triangle[1]] - corners[0], corners[triangle[2]] - corners[0]);
        for (std::size_t corner = 0; corner < 3 && glm::length(cross) > 1e-9; ++corner) {
            const std::size_t index = triangle[corner];
            mesh.push_back(vertex_at(corners[index], normals ? (*normals)[index] : glm::normalize(cross)));
        }
    }
}

/// A wedge is a block whose top is drawn to an edge, and a corner wedge one whose top is drawn to a point.
void add_polyhedron(const Solid& solid, Mesh& mesh) {
    const auto place = [&](const Vec3& signs) {
        return solid.position + solid.rotation.matrix() * (signs * solid.size / 2.0);
    };
    const std::array<Vec3, 4> base{Vec3{-1, -1, -1}, Vec3{1, -1, -1}, Vec3{1, -1, 1}, Vec3{-1, -1, 1}};
    std::array<Vec3, 4> low{};
    std::array<Vec3, 4> high{};
    for (std::size_t index = 0; index < 4; ++index) {
        const Vec3 top{base[index].x, 1, solid.shape == Shape::wedge ? 1 : base[index].z};
        low[index] = place(base[index]);
        high[index] = place(solid.shape == Shape::corner_wedge ? Vec3{1, 1, -1} : top);
    }
    add_quad(low, std::nullopt, mesh);
    add_quad({high[3], high[2], high[1], high[0]}, std::nullopt, mesh);
    for (std::size_t side = 0; side < 4; ++side) {
        add_quad({low[side], high[side], high[(side + 1) % 4], low[(side + 1) % 4]}, std::nullopt, mesh);
    }
}

/// Turns a line about x. Its ends and their normals are each a distance along that axis, and one from it.
void add_band(const std::array<glm::dvec2, 2>& ends, const std::array<glm::dvec2, 2>& normals, Mesh& mesh) {
    for (int side = 0; side < sides_of_circle; ++side) {
        const auto quad_of = [&](const std::array<glm::dvec2, 2>& pair) {
            const auto turned = [&](const glm::dvec2& point, int step) {
                const double angle = 2 * std::numbers::pi * ((side + step) % sides_of_circle) / sides_of_circle;
                return Vec3{point.x, point.y * std::cos(angle), point.y * std::sin(angle)};
            };
            return std::array{turned(pair[0], 0), turned(pair[0], 1), turned(pair[1], 1), turned(pair[1], 0)};
        };
        add_quad(quad_of(ends), quad_of(normals), mesh);
    }
}

void add_ball(Mesh& mesh) {
    constexpr int bands = 16;
    const auto outward = [](int band) {
        const double angle = std::numbers::pi * band / bands;
        return glm::dvec2{-std::cos(angle), std::sin(angle)};
    };
    for (int band = 0; band < bands; ++band) {
        add_band({outward(band) / 2.0, outward(band + 1) / 2.0}, {outward(band), outward(band + 1)}, mesh);
    }
}

void add_cylinder(Mesh& mesh) {
    add_band({{{-0.5, 0}, {-0.5, 0.5}}}, {{{-1, 0}, {-1, 0}}}, mesh);
    add_band({{{-0.5, 0.5}, {0.5, 0.5}}}, {{{0, 1}, {0, 1}}}, mesh);
    add_band({{{0.5, 0.5}, {0.5, 0}}}, {{{1, 0}, {1, 0}}}, mesh);
}

/// One bay, running along y: on each side a post, a rung at either end and a brace.
void add_truss(Mesh& mesh) {
    constexpr double width = truss_bar_width;
    constexpr double inset = 0.5 - width / 2;
    const Vec3 rung{1 - 2 * width, width / 2, width};
    const std::array bars{Solid{.position = {inset, 0, inset}, .size = {width, 1, width}},
                          Solid{.position = {0, 0.5 - width / 4, inset}, .size = rung},
                          Solid{.position = {0, width / 4 - 0.5, inset}, .size = rung},
                          Solid{.position = {0, 0, inset},
                                .size = {0.6 * width, 2 * std::numbers::sqrt2 * inset, 0.6 * width},
                                .rotation = Rotation::about({0, 0, 1}, -45)}};
    for (int side = 0; side < 4; ++side) {
        const Rotation turn = Rotation::about(up, 90.0 * side);
        for (const Solid& bar : bars) {
            add_polyhedron(bar.at({turn.matrix() * bar.position, turn * bar.rotation}), mesh);
        }
    }
}

std::array<Mesh, shape_count> make_models() {
    std::array<Mesh, shape_count> models;
    for (const Shape shape : {Shape::block, Shape::wedge, Shape::corner_wedge}) {
        add_polyhedron({.shape = shape, .size = Vec3{1}}, models[static_cast<std::size_t>(shape)]);
    }
    add_ball(models[TROWEL_BALL]);
    add_cylinder(models[TROWEL_CYLINDER]);
    add_truss(models[TROWEL_TRUSS]);
    return models;
}

}  // namespace

trowel_status trowel_shape_model(int32_t shape, const trowel_vertex** vertices, size_t* count) {
    return guarded([&] {
        static const std::array<Mesh, shape_count> models = make_models();
        const Mesh& mesh = models[given_choice<std::size_t>(shape, shape_count, "shape")];
        static_cast<void>(give(vertices, mesh.data()));
        return give(count, mesh.size());
    });
}
