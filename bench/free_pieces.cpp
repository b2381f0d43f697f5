#include "report.hpp"
#include "samples.hpp"
#include "scenes/random.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/tools/queries.hpp>

namespace trowel::bench {
namespace {

constexpr double square_side = 3;
constexpr int pieces_on_a_square = 4;

Game furnishing_game() {
    PieceKind square{.name = "square", .form = {SlotKind::free}, .collider = {{Shape::block, up * 0.5, {3, 1, 3}}}};
    PieceKind table{.name = "table", .form = {SlotKind::free}, .collider = {{Shape::block, up * 0.95, {2, 0.1, 1}}}};
    for (int turns = 0; turns < 4; ++turns) {
        const Vec3 facing = turned(Vec3{1, 0, 0}, turns);
        square.sockets.push_back({"edge", facing * (square_side / 2) + up, facing});
        table.collider.push_back({Shape::block, turned(Vec3{1, 0.45, 1}, turns) * Vec3{0.9, 1, 0.4}, {0.1, 0.9, 0.1}});
    }
    Game game;
    game.grid.palette = {
        square,
        table,
        {.name = "candle", .form = {SlotKind::free}, .collider = {{Shape::block, up * 0.15, {0.1, 0.3, 0.1}}}}};
    game.rules.max_objects = game.rules.max_objects_per_player = 2'000'000;
    return game;
}

/// Rows of foundations that are turned by 30 degrees, with a free row between them. Each has a table with two candles.
class FurnishedBase {
public:
    explicit FurnishedBase(int pieces) : side_(static_cast<int>(std::sqrt(pieces / pieces_on_a_square))) {
        WorldLoader loader;
        std::uint64_t id = 0;
        const auto add = [&](const char* name, const Vec3& position) {
            loader.add(ObjectId{++id}, Piece{name, {SlotKind::free}, {.spot = Spot{turn_.matrix() * position, turn_}}});
        };
        for (int index = 0; index < side_ * side_; ++index) {
            const Vec3 middle = middle_of(index);
            add("square", middle);
            add("table", middle + up);
            add("candle", middle + Vec3{0.7, 2, 0});
            add("candle", middle + Vec3{-0.7, 2, 0});
        }
        world_ = std::move(loader).finish(ObjectId::none);
        world_.set_up(rules_.game.setting());
    }

    /// The ghost is aimed at this offset from the middle of one square after another, and is to be allowed there.
    [[nodiscard]] Figure time_ghost(const char* name, const Vec3& offset) const {
        scenes::Random random(19);
        Samples samples;
        Figure figure;
        for (int count = 0; count < 20'000; ++count) {
            const Ray ray{turn_.matrix() * (middle_of(random.below(side_ * side_)) + offset) + up * 9.0, -up};
            const bool is_refused = samples.time([&] {
                const Placement aimed{.spot = *query::aim_free_piece(rules_.game, world_, ray, name, {})};
                return find_refusal(rules_, world_, Actor::game(), PlacePieces{name, {aimed}}).has_value();
            });
            ++figure.checked;
            figure.wrong += is_refused ? 1 : 0;
        }
        figure.value = samples.median();
        return figure;
    }

    /// Turns every foundation, in milliseconds. The furniture is to be carried.
    [[nodiscard]] Figure time_turn() {
        Turn turn{.ids = {}, .degrees = 30};
        std::ranges::copy_if(world_.piece_ids(), std::back_inserter(turn.ids),
                             [](ObjectId id) { return static_cast<std::uint64_t>(id) % pieces_on_a_square == 1; });
        Samples samples;
        Figure figure;
        for (int count = 0; count < 5; ++count) {
            const Result<Outcome> outcome = samples.time([&] { return execute(rules_, world_, Actor::game(), turn); });
            ++figure.checked;
            figure.wrong += outcome && outcome->edits.size() == world_.piece_count() ? 0 : 1;
        }
        figure.value = samples.median() / 1000;
        return figure;
    }

private:
    [[nodiscard]] Vec3 middle_of(int index) const {
        return Vec3{Cell{index % side_, 0, 2 * (index / side_)}} * square_side;
    }

    Rules rules_{furnishing_game()};
    Rotation turn_ = Rotation::about(up, 30);
    int side_;
    World world_;
};

}  // namespace

void measure_free_pieces(Report& report) {
    FurnishedBase small(10'000);
    const FurnishedBase large(1'000'000);
    for (const auto& [what, name, offset] : {std::tuple("a candle on a table", "candle", Vec3{0}),
                                             std::tuple("a foundation at a socket", "square", Vec3{0, 0, 1.3})}) {
        report.add({std::string("Aim and judge ") + what + ", among a million free pieces, median", "µs",
                    large.time_ghost(name, offset), "among 10000", small.time_ghost(name, offset)});
    }
    report.add({"Turn 2500 foundations that carry 7500 pieces, in memory", "ms", small.time_turn()});
}

}  // namespace trowel::bench
