#include "scenes/scenes.hpp"

#include "scenes/random.hpp"
#include "world/quantization.hpp"

#include <trowel/world/transaction.hpp>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

namespace trowel::scenes {
namespace {

constexpr Vec3 brick{4, 1.2, 2};

struct Walls {
    Vec3 center;
    int side;  ///< In bricks.
    int courses;
    double turned_share;

    [[nodiscard]] double width() const { return side * brick.x + brick.z; }
};

void add_walls(std::vector<Solid>& solids, const Walls& walls, Random& random) {
    for (int course = 0; course < walls.courses; ++course) {
        for (int wall = 0; wall < 4; ++wall) {
            const Rotation facing = Rotation::about(up, 90.0 * wall);
            for (int index = 0; index < walls.side; ++index) {
                const Vec3 place{(index + 0.5) * brick.x - walls.width() / 2, (course + 0.5) * brick.y,
                                 (walls.width() - brick.z) / 2};
                const Rotation rotation = random.chance(walls.turned_share) ? random.rotation() : facing;
                solids.push_back({Shape::block, quantize(walls.center + facing.matrix() * place), brick, rotation});
            }
        }
    }
}

}  // namespace

std::vector<Solid> town(std::size_t part_count) {
    constexpr double plot = 32;
    constexpr double parts_per_house = 110;
    Random random(1);
    const int plots = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(part_count) / parts_per_house)));
    const double width = std::min(plots * plot + plot, max_part_size);
    std::vector<Solid> solids{{.position = {0, -1, 0}, .size = {width, 2, width}}};
    for (int house = 0; solids.size() < part_count; ++house) {
        const int row = house / plots;
        const Vec3 center = Vec3{house % plots - (plots - 1) / 2.0, 0, row - (plots - 1) / 2.0} * plot;
        const Walls walls{center, 3 + random.below(3), 4 + random.below(7), 0.2};
        add_walls(solids, walls, random);
        solids.push_back({.position = quantize(center + up * (walls.courses * brick.y + 0.1)),
                          .size = {walls.width() + 2, 0.2, walls.width() + 2}});
    }
    solids.resize(part_count);
    return solids;
}

std::vector<Solid> castle(int side) {
    Random random(2);
    std::vector<Solid> solids;
    add_walls(solids, {Vec3{0}, side, side, 0.1}, random);
    return solids;
}

std::vector<Solid> in_every_shape(std::vector<Solid> solids) {
    Random random(5);
    for (Solid& solid : solids) {
        solid.shape = solid.size == brick ? random.shape() : solid.shape;
    }
    return solids;
}

Snug tiled_slope(int side) {
    const Rotation slope = Rotation::about(up, 30) * Rotation::about({1, 0, 0}, 25);
    const auto tile_at = [&](const Vec3& place) {
        return Solid{Shape::block, quantize(slope.matrix() * (place * brick) + up * (side * brick.z)), brick, slope};
    };
    Snug snug;
    CellRange{{0, 0, 0}, {side - 1, 0, side - 1}}.for_each([&](const Cell& cell) {
        snug.fixed.push_back(tile_at(cell));
        snug.moving.push_back(tile_at(Vec3(cell) + up));
    });
    return snug;
}

Snug interleaved(int side) {
    const Rotation turn = Rotation::about(up, 30);
    Snug snug;
    CellRange{{0, 0, 0}, {2 * side - 1, 15, side - 1}}.for_each([&](const Cell& cell) {
        const Vec3 position = quantize(turn.matrix() * ((Vec3(cell) + up * 0.5) * brick));
        ((cell.x + cell.z) % 2 == 0 ? snug.moving : snug.fixed).push_back({Shape::block, position, brick, turn});
    });
    return snug;
}

Game grid_game() {
    return {.grid = {
                .lattice = {.cell_size = 4, .level_height = 4},
                .palette = {{.name = "floor", .form = {SlotKind::floor}}, {.name = "wall", .form = {SlotKind::wall}}}}};
}

std::vector<Piece> estate(std::size_t piece_count) {
    constexpr int plot = 14;
    constexpr CellRange house{{0, 0, 0}, {9, 1, 9}};
    constexpr double pieces_per_house = 400;
    const int plots = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(piece_count) / pieces_per_house)));
    Random random(6);
    std::vector<Piece> pieces;
    for (int index = 0; pieces.size() < piece_count; ++index) {
        const Cell corner = Cell{index % plots - plots / 2, 0, index / plots - plots / 2} * plot;
        house.for_each([&](const Cell& cell) {
            pieces.push_back({.name = "floor", .form = {SlotKind::floor}, .placement = {corner + cell}});
        });
        house.for_each([&](const Cell& cell) {
            const int turns = random.chance(0.5) ? 0 : 3;
            pieces.push_back({.name = "wall", .form = {SlotKind::wall}, .placement = {corner + cell, turns}});
        });
    }
    pieces.resize(piece_count);
    return pieces;
}

World load(std::span<const Solid> solids, std::span<const Piece> pieces) {
    WorldLoader loader;
    std::uint64_t id = 0;
    for (const Solid& solid : solids) {
        loader.add(ObjectId{++id}, Part{.solid = solid});
    }
    for (const Piece& piece : pieces) {
        loader.add(ObjectId{++id}, piece);
    }
    return std::move(loader).finish(ObjectId{id});
}

std::vector<ObjectId> place(World& world, std::span<const Solid> solids) {
    const IdRange ids{world.next_id(), static_cast<std::uint32_t>(solids.size())};
    Writes writes;
    for (const Solid& solid : solids) {
        writes.parts.push_back({ids[writes.parts.size()], Part{.solid = solid}});
    }
    commit(world, writes);
    return ids.ids();
}

Bounds bounds_of_all(std::span<const Solid> solids) {
    Bounds bounds;
    for (const Solid& solid : solids) {
        bounds.include(bounds_of(solid));
    }
    return bounds;
}

Bounds built_up_part(std::vector<Solid> solids) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(solids, {}, [&](const Solid& solid) { return solid.position[axis]; });
        bounds.low[axis] = solids[solids.size() / 20].position[axis];
        bounds.high[axis] = solids[solids.size() - 1 - solids.size() / 20].position[axis];
    }
    return bounds;
}

std::vector<Ray> rays_toward(const Bounds& bounds, std::size_t count) {
    Random random(4);
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const Vec3 target = bounds.low + bounds.size() * random.vector(0, 1);
        const Vec3 direction = glm::normalize(random.vector(-1, 1) * Vec3{1, 0.4, 1} - up * 0.8);
        rays.push_back({target - direction * 300.0, direction});
    }
    return rays;
}

std::filesystem::path shared_folder() {
    const char* named = std::getenv("TROWEL_SHARED");
    return named != nullptr ? named : std::filesystem::path(TROWEL_SOURCE_DIR).parent_path() / "shared";
}

std::string read_bytes(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>()};
}

}  // namespace trowel::scenes
