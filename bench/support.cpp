// Support on a million pieces, beside a full solve by Boost.Graph.

#include "memory.hpp"
#include "report.hpp"
#include "saved_world.hpp"
#include "scenes/random.hpp"

#include <trowel/net/room.hpp>
#include <trowel/rules/judge.hpp>
#include <trowel/rules/structure.hpp>
#include <trowel/tools/queries.hpp>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace trowel::bench {
namespace {

constexpr SupportMaterial masonry{200, 2, 3};
/// A hall is a shell of blocks: four walls of 8 by 4, and a roof.
constexpr Cell hall_size{8, 5, 8};
constexpr int hall_spacing = 10;
constexpr int blocks_in_hall = 28 * 4 + 64;

Game masonry_game(bool has_support) {
    Game game;
    game.grid.palette = {{.name = "block", .support = has_support ? std::optional(masonry) : std::nullopt}};
    game.rules.max_objects = game.rules.max_objects_per_player = 2'000'000;
    return game;
}

int halls_across(int pieces) {
    return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(pieces) / blocks_in_hall)));
}

World town_of(int pieces, bool has_support = true) {
    WorldLoader loader;
    std::uint64_t id = 0;
    CellRange{Cell{0}, Cell{1, 0, 1} * (halls_across(pieces) - 1)}.for_each([&](const Cell& hall) {
        CellRange{Cell{0}, hall_size - 1}.for_each([&](const Cell& cell) {
            if (cell.y == hall_size.y - 1 || cell.x % (hall_size.x - 1) == 0 || cell.z % (hall_size.z - 1) == 0) {
                loader.add(ObjectId{++id}, Piece{.name = "block", .placement = {hall * hall_spacing + cell}});
            }
        });
    });
    World world = std::move(loader).finish(ObjectId::none);
    world.set_up(masonry_game(has_support).setting());
    return world;
}

/// With one material, a piece's support is its strength less the shortest path from the ground. The graph comes from
/// the cells, so it shares no geometry with the world.
class GraphSolver {
public:
    explicit GraphSolver(const World& world) : ids_(world.piece_ids()) {
        std::vector<std::pair<std::size_t, std::size_t>> edges;
        std::vector<Loss> losses;
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            const Cell cell = world.piece(ids_[index]).value_or(Piece()).placement.cell;
            if (cell.y == 0) {
                edges.emplace_back(ids_.size(), index);
                losses.push_back({0});
            }
            CellRange{cell - 1, cell + 1}.for_each([&](const Cell& near) {
                const ObjectId giver = world.piece_at(Slot::at(near, SlotKind::inside, 0));
                if (giver != ObjectId::none && near != cell) {
                    edges.emplace_back(std::ranges::lower_bound(ids_, giver) - ids_.begin(), index);
                    losses.push_back({near == cell - Cell{0, 1, 0} ? masonry.loss_up : masonry.loss_across});
                }
            });
        }
        graph_ =
            Graph(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), losses.begin(), ids_.size() + 1);
    }

    /// Microseconds for the search alone, with how many of the world's values differ from its.
    [[nodiscard]] Figure solve_and_check(const World& world) const {
        std::vector<int> distances(ids_.size() + 1);
        Samples samples;
        samples.time([&] {
            boost::dijkstra_shortest_paths(graph_, ids_.size(),
                                           boost::weight_map(boost::get(&Loss::amount, graph_))
                                               .distance_map(boost::make_iterator_property_map(
                                                   distances.begin(), boost::get(boost::vertex_index, graph_))));
            return 0;
        });
        Figure figure{samples.median(), 0, static_cast<int>(ids_.size())};
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            figure.wrong += world.support_of(ids_[index]) == std::max(masonry.strength - distances[index], 0) ? 0 : 1;
        }
        return figure;
    }

private:
    struct Loss {
        int amount;
    };
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Loss>;

    std::vector<ObjectId> ids_;
    Graph graph_;
};

class MasonryTown {
public:
    explicit MasonryTown(int pieces) : across_(halls_across(pieces)), world_(town_of(pieces)) {}

    [[nodiscard]] const World& world() const { return world_; }

    [[nodiscard]] Figure time_ghost() {
        Samples samples;
        Figure figure;
        for (; figure.checked < 20'000; ++figure.checked) {
            const Ray ray{world_.lattice().point_at(Vec3{random_cell()} + 0.5) + up * 20.0, -up};
            figure.wrong += samples.time([&] {
                const Command command = PlacePieces{
                    "block",
                    {(*query::aim_piece(rules_.game, world_, ray, {.name = "block"})).value_or(Piece()).placement}};
                const bool is_refused = find_refusal(rules_, world_, Actor::game(), command).has_value();
                return is_refused || !preview_support(rules_, world_, Actor::game(), command).weakest ? 1 : 0;
            });
        }
        figure.value = samples.median();
        return figure;
    }

    /// Takes out a block of a wall or a roof, and mostly puts it back, so that some holes stay to be checked.
    [[nodiscard]] Figure time_edits() {
        Samples samples;
        for (int count = 0; count < 40'000; ++count) {
            const Cell cell = random_cell();
            const ObjectId id = world_.piece_at(Slot::at(cell, SlotKind::inside, 0));
            if (id != ObjectId::none && samples.time([&] { return run(Demolish{{id}}); }) && !random_.chance(0.02)) {
                static_cast<void>(samples.time([&] { return run(PlacePieces{"block", {{cell}}}); }));
            }
        }
        return {samples.percentile(0.99)};
    }

    /// A deck of 100 by 100 stands on one block. In milliseconds.
    [[nodiscard]] Figure time_collapse() {
        PlacePieces deck{"block", {{{-70, 0, 0}}}};
        CellRange{{-119, 1, -49}, {-20, 1, 50}}.for_each([&](const Cell& cell) { deck.placements.push_back({cell}); });
        Samples samples;
        Figure figure;
        for (; figure.checked < 9; ++figure.checked) {
            const ObjectId pillar = (*run(deck)).created.first;
            figure.wrong += (*samples.time([&] { return run(Demolish{{pillar}}); })).collapsed.size() == 10'000 ? 0 : 1;
        }
        figure.value = samples.median() / 1000;
        return figure;
    }

private:
    Result<Outcome> run(const Command& command) { return execute(rules_, world_, Actor::game(), command); }

    Cell random_cell() {
        const Cell hall{random_.below(across_), 0, random_.below(across_)};
        return hall * hall_spacing +
               Cell{random_.below(hall_size.x), random_.below(hall_size.y), random_.below(hall_size.z)};
    }

    Rules rules_{masonry_game(true)};
    scenes::Random random_{20};
    int across_;
    World world_;
};

void measure_opening_with_support(Report& report) {
    const SavedWorld saved(town_of(1'000'000, false));
    std::array<Samples, 2> times;
    Figure figure;
    for (std::size_t round = 0; round < 10; ++round) {
        const std::unique_ptr<Room> room = times[round % 2].time([&] {
            return std::make_unique<Room>(WorldFile(saved.path).load(),
                                          RoomOptions{.game = masonry_game(round % 2 == 0)});
        });
        figure.count_checks_of({0, room->world().object_count() == saved.count ? 0 : 1, 1});
    }
    figure.value = times[0].median() / 1000;
    report.add(
        {"Open a million supported pieces, median", "ms", figure, "without support", {times[1].median() / 1000}, 0.5});
    const auto bytes_with = [&](bool has_support) {
        return bytes_held_by([&] { return town_of(1'000'000, has_support); }) / static_cast<double>(saved.count);
    };
    report.add({.what = "More memory a piece, for support",
                .unit = "bytes",
                .ours = {bytes_with(true) - bytes_with(false)},
                .most = 8});
}

}  // namespace

void measure_support(Report& report) {
    measure_opening_with_support(report);
    MasonryTown small(10'000);
    MasonryTown large(1'000'000);
    report.add({"Aim and judge a ghost with its support, among a million, median", "µs", large.time_ghost(),
                "among 10000", small.time_ghost(), 0, 20});
    Figure edits = large.time_edits();
    report.add({"Place or remove one supported piece among a million, p99", "µs", edits, "among 10000",
                small.time_edits(), 0.5, 100});
    const Figure collapse = large.time_collapse();
    const Figure solve = GraphSolver(large.world()).solve_and_check(large.world());
    edits.count_checks_of(solve);
    report.add(
        {"The same, with every value checked afterward", "µs", edits, "Boost.Graph, a full solve", {solve.value}});
    report.add({"A collapse of 10000 pieces among a million, in memory",
                "ms",
                collapse,
                "Boost.Graph, a full solve",
                {solve.value / 1000},
                0,
                50});
}

}  // namespace trowel::bench
