#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/tools/ghost.hpp>
#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/surroundings.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>

// What a page does whenever the pointer moves: cast a ray, snap a ghost to what it meets, and judge that ghost.
namespace trowel::bench {
namespace {

constexpr PlayerId builder{1};
constexpr PlayerId neighbour{2};
constexpr int plots_a_side = 100;
constexpr std::size_t rounds = 41;
constexpr std::size_t rays_a_round = 500;

/// 10,000 private plots with lanes between them. Every other one is the builder's.
void divide_into_plots(World& world, const Bounds& land) {
    Writes writes{
        .players = {{builder, Player{"builder", Role::member}}, {neighbour, Player{"neighbour", Role::member}}}};
    const Vec3 plot = land.size() / double{plots_a_side} * Vec3{1, 0, 1};
    const IdRange ids{world.next_id(), plots_a_side * plots_a_side};
    CellRange{{0, 0, 0}, {plots_a_side - 1, 0, plots_a_side - 1}}.for_each([&](const Cell& cell) {
        const Area area{.position = glm::round(land.center() + (Vec3(cell) - (plots_a_side - 1) / 2.0) * plot),
                        .half_size = {plot.x * 0.4, plot.z * 0.4},
                        .owner = (cell.x + cell.z) % 2 == 0 ? builder : neighbour};
        writes.areas.push_back({ids[writes.areas.size()], area});
    });
    commit(world, writes);
}

class BuildingSite {
public:
    /// The plots cover the same land however much of it is built on.
    BuildingSite(World world, const Bounds& built, const Bounds& land)
        : world_(std::move(world)), rays_(scenes::rays_toward(built, rounds * rays_a_round)) {
        world_.set_up(rules_.game.setting());
        divide_into_plots(world_, land);
    }

    /// Each round has new rays. Aiming along them again finds the caches as a pointer that moves smoothly does.
    void time_round(std::size_t round) {
        const Surroundings surroundings(world_);
        for (Samples* kept : {&jumping, &lingering}) {
            for (const Ray& ray : std::span(rays_).subspan(round * rays_a_round, rays_a_round)) {
                kept->time(
                    [&] { return find_refusal(rules_, world_, Actor::as(builder), ghost_along(ray, surroundings)); });
            }
        }
    }

    /// Who may build where is checked by going through every area.
    [[nodiscard]] Figure figure() const {
        Figure figure{lingering.median(), 0, rays_a_round};
        for (const Ray& ray : std::span(rays_).first(rays_a_round)) {
            const Command ghost = ghost_along(ray, Surroundings(world_));
            const auto trespasses = [&](const auto& entry) {
                return entry.second.owner == neighbour && is_in(entry.second, ghost);
            };
            const std::optional<Refusal> refusal = find_refusal(rules_, world_, Actor::as(builder), ghost);
            const bool is_kept_out = refusal && refusal->reason == Reason::not_allowed;
            figure.wrong += is_kept_out != std::ranges::any_of(world_.areas(), trespasses) ? 1 : 0;
        }
        return figure;
    }

    Samples jumping;
    Samples lingering;

private:
    [[nodiscard]] Command ghost_along(const Ray& ray, const Surroundings& surroundings) const {
        const Hit hit = surroundings.cast_ray(ray, unlimited).value_or(Hit());
        if (world_.piece_count() == 0) {
            return PlaceParts{{Part{.solid = place_ghost({.size = {4, 1.2, 2}}, hit)}}};
        }
        const PieceKind& floor = world_.grid().palette.front();
        return PlacePieces{floor.name, {aim_piece(rules_.game, world_, floor, hit, 0)}};
    }

    [[nodiscard]] bool is_in(const Area& area, const Command& ghost) const {
        const auto* pieces = std::get_if<PlacePieces>(&ghost);
        return pieces != nullptr
                   ? area.holds(pieces->placements.front().cell, world_.lattice())
                   : area.meets(bounds_of(std::get<PlaceParts>(ghost).parts.front().solid), world_.lattice());
    }

    Rules rules_{scenes::grid_game(), true};
    World world_;
    std::vector<Ray> rays_;
};

constexpr Bounds all_land{{-1550, 0, -1550}, {1550, 0, 1550}};

BuildingSite site_of_parts(std::size_t count) {
    const std::vector<Solid> town = scenes::town(count);
    return {scenes::load(town), scenes::built_up_part(town), all_land};
}

BuildingSite site_of_pieces(std::size_t count) {
    const std::vector<Piece> estate = scenes::estate(count);
    const Lattice lattice = scenes::grid_game().grid.lattice;
    const Bounds built{lattice.point_at(estate.front().placement.cell), lattice.point_at(estate.back().placement.cell)};
    return {scenes::load({}, estate), built, all_land};
}

struct Size {
    std::size_t count;
    std::string name;
};

void compare_sizes(Report& report, const std::string& kind, BuildingSite (*site_of_size)(std::size_t),
                   const Size& lesser, const Size& greater) {
    BuildingSite small = site_of_size(lesser.count);
    BuildingSite large = site_of_size(greater.count);
    for (std::size_t round = 0; round < rounds; ++round) {
        small.time_round(round);
        large.time_round(round);
    }
    report.add({"Aim and judge a ghost among " + greater.name + " " + kind + ", median", "µs", large.figure(),
                "among " + lesser.name, small.figure(), 0.5, 5});
    report.add({"The same, where it has not aimed before",
                "µs",
                {large.jumping.median()},
                "among " + lesser.name,
                {small.jumping.median()},
                0.5,
                5});
}

void compare_sizes(Report& report, const Size& lesser, const Size& greater) {
    compare_sizes(report, "parts", site_of_parts, lesser, greater);
    compare_sizes(report, "pieces", site_of_pieces, lesser, greater);
}

}  // namespace

void measure_ghosts(Report& report) {
    compare_sizes(report, {10'000, "10000"}, {1'000'000, "a million"});
}

void measure_ghosts_among_ten_million(Report& report) {
    compare_sizes(report, {1'000'000, "a million"}, {10'000'000, "ten million"});
}

}  // namespace trowel::bench
