#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/brute_force.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"
#include "searching_dragger.hpp"

#include <trowel/world/surroundings.hpp>

#include <format>
#include <functional>

// At 200 places across the town: how far does a castle fall, from above everything, to first contact?
namespace trowel::bench {
namespace {

constexpr int place_count = 200;
constexpr int drop_rounds = 9;

struct Drop {
    Vec3 offset;
    double right_answer;
};

struct Method {
    std::function<double(const Vec3& offset)> drop;
    double tolerance;
    Samples samples{};
    int wrong = 0;

    void run_round(std::span<const Drop> drops) {
        // Each method is timed after a pass of its own, not in the caches that the one before it has left.
        Samples warm_up;
        for (Samples* kept : {&warm_up, &samples}) {
            wrong = 0;
            for (const Drop& each : drops) {
                const double answer = kept->time([&] { return drop(each.offset); });
                wrong += std::abs(answer - each.right_answer) > tolerance ? 1 : 0;
            }
        }
    }

    [[nodiscard]] Figure figure() const { return {samples.median(), wrong, place_count}; }
};

std::vector<Drop> choose_drops(const std::vector<Solid>& town, const Cluster& castle, double height) {
    const oracle::BruteForce brute_force(town);
    const double spread = (scenes::bounds_of_all(town).size().x - castle.bounds().size().x) / 2 - 40;
    scenes::Random random(3);
    std::vector<Drop> drops;
    for (int place = 0; place < place_count; ++place) {
        Vec3 offset = random.vector(-spread, spread);
        offset.y = height - castle.bounds().low.y;
        drops.push_back(
            {offset, brute_force.sweep(castle, offset, -up, unlimited).value_or(Contact{unlimited}).distance});
    }
    return drops;
}

struct Targets {
    int castle_side;
    double over_searching;
    double over_jolt;
};

}  // namespace

void measure_drops(Report& report) {
    const std::vector<Solid> town = scenes::town(100'000);
    const double height = scenes::bounds_of_all(town).high.y + 10;
    const double max_distance = height + 1;
    World world;
    scenes::place(world, town);
    const Surroundings surroundings(world);
    JoltWorld jolt_world(town);

    for (const Targets& targets : {Targets{16, 30, 5}, Targets{64, 100, 20}}) {
        const std::vector<Solid> bricks = scenes::castle(targets.castle_side);
        const Cluster castle(bricks);
        const SearchingDragger searching_dragger(town, bricks);
        jolt_world.grab(bricks);
        const std::vector<Drop> drops = choose_drops(town, castle, height);

        const auto sweep = [&](const Vec3& offset) {
            return surroundings.sweep(castle, offset, -up, max_distance).value_or(Contact{max_distance}).distance;
        };
        const auto search = [&](SearchingDragger::Parts tested) {
            return [&, tested](const Vec3& offset) { return searching_dragger.drop(offset, max_distance, tested); };
        };
        // The peers get ten times our tolerance, since one stops its search early and the other works in floats.
        Method ours{sweep, touch_tolerance};
        Method searching{search(SearchingDragger::Parts::all), 10 * touch_tolerance};
        Method skyline{search(SearchingDragger::Parts::below_skyline), 10 * touch_tolerance};
        Method jolt{[&](const Vec3& offset) { return jolt_world.drop(offset, max_distance); }, 10 * touch_tolerance};
        for (int round = 0; round < drop_rounds; ++round) {
            for (Method* method : {&ours, &searching, &skyline, &jolt}) {
                method->run_round(drops);
            }
        }
        const std::string what = std::format("Drop {} parts on the town, median", bricks.size());
        report.add({what, "µs", ours.figure(), "binary search", searching.figure(), targets.over_searching});
        report.add({what, "µs", ours.figure(), "search below the skyline", skyline.figure()});
        report.add({what, "µs", ours.figure(), "Jolt", jolt.figure(), targets.over_jolt});
    }
}

}  // namespace trowel::bench
