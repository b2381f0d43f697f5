#include "scenes/scenes.hpp"

#include "scenes/random.hpp"

#include <trowel/world/transaction.hpp>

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
                solids.push_back({Shape::block, to_grain(walls.center + facing.matrix() * place), brick, rotation});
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
        solids.push_back({.position = to_grain(center + up * (walls.courses * brick.y + 0.1)),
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

std::filesystem::path shared_folder() {
    const char* named = std::getenv("TROWEL_SHARED");
    return named != nullptr ? named : std::filesystem::path(TROWEL_SOURCE_DIR).parent_path() / "shared";
}

std::string read_bytes(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>()};
}

}  // namespace trowel::scenes
