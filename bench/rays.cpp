#include "embree_scene.hpp"
#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/brute_force.hpp"
#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/world/surroundings.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>
#include <functional>

// Closest-hit rays in the town, before and after 100,000 edits.
namespace trowel::bench {
namespace {

constexpr double ray_length = 1000;
constexpr int random_edit_count = 100'000;

using Caster = std::function<double(const Ray&)>;

Caster caster_among(const Obstacles& obstacles) {
    return [&](const Ray& ray) {
        const std::optional<Hit> hit = obstacles.cast_ray(ray, ray_length);
        return hit ? hit->distance : ray_length;
    };
}

/// In nanoseconds a ray. One ray is too quick to time, so they are timed a pass at a time, by turns.
std::array<Figure, 2> time_rays(const std::array<Caster, 2>& casters, const std::vector<Solid>& solids) {
    constexpr int passes = 21;
    constexpr int checked = 200;
    const std::vector<Ray> rays = scenes::rays_toward(scenes::built_up_part(solids), 50'000);
    std::array<Samples, 2> samples;
    std::array<std::vector<double>, 2> answers{std::vector<double>(rays.size()), std::vector<double>(rays.size())};
    for (std::size_t turn = 0; turn < std::size_t{2} * passes; ++turn) {
        samples[turn % 2].time(
            [&] { return std::ranges::transform(rays, answers[turn % 2].begin(), casters[turn % 2]); });
    }
    const oracle::BruteForce brute_force(solids);
    std::array<Figure, 2> figures;
    for (std::size_t side = 0; side < 2; ++side) {
        figures[side] = {samples[side].median() * 1000 / static_cast<double>(rays.size()), 0, checked};
        for (std::size_t ray = 0; ray < checked; ++ray) {
            figures[side].wrong +=
                std::abs(answers[side][ray] - caster_among(brute_force)(rays[ray])) > touch_tolerance ? 1 : 0;
        }
    }
    return figures;
}

/// Half of them add a brick beside another, three tenths move one there, and the rest remove one. So the town grows.
std::vector<Writes> random_edits(std::vector<Solid>& solids) {
    scenes::Random random(7);
    std::vector<ObjectId> ids(solids.size());
    std::uint64_t last_id = 0;
    std::ranges::generate(ids, [&] { return ObjectId{++last_id}; });
    const auto any_but_baseplate = [&] { return 1 + random.index(solids.size() - 1); };
    std::vector<Writes> edits;
    while (edits.size() < random_edit_count) {
        const Solid beside = moved(solids[any_but_baseplate()], glm::round(random.vector(-4, 4)));
        const double choice = random.between(0, 1);
        const std::size_t index = choice < 0.5 ? solids.size() : any_but_baseplate();
        if (index == solids.size()) {
            solids.emplace_back();
            ids.push_back(ObjectId{++last_id});
        }
        solids[index] = beside;
        edits.push_back({.parts = {{ids[index], choice < 0.8 ? std::optional(Part{.solid = beside}) : std::nullopt}}});
        if (choice >= 0.8) {
            solids[index] = solids.back();
            ids[index] = ids.back();
            solids.pop_back();
            ids.pop_back();
        }
    }
    return edits;
}

}  // namespace

void measure_rays(Report& report) {
    const std::vector<Solid> town = scenes::town(100'000);
    World world = scenes::load(town);
    const Surroundings ours(world, {}, Surroundings::Land::ignored);
    const JoltWorld jolt(town);
    const auto fresh =
        time_rays({caster_among(ours), [&](const Ray& ray) { return jolt.cast_ray(ray, ray_length); }}, town);
    report.add({"Closest-hit ray in the town", "ns", fresh[0], "Jolt", fresh[1], 3});
    const EmbreeScene embree(town);
    const auto traced =
        time_rays({caster_among(ours), [&](const Ray& ray) { return embree.cast_ray(ray, ray_length); }}, town);
    report.add({"Closest-hit ray in the town", "ns", traced[0], "Embree", traced[1], 1});

    std::vector<Solid> edited = town;
    const std::vector<Writes> edits = random_edits(edited);
    const Samples times = steadiest_times(
        edits.size(), [&] { world = scenes::load(town); },
        [&](std::size_t edit) { return commit(world, edits[edit]); });
    const World rebuilt = scenes::load(edited);
    const Surroundings worn(world, {}, Surroundings::Land::ignored);
    const Surroundings renewed(rebuilt, {}, Surroundings::Land::ignored);
    const auto after = time_rays({caster_among(worn), caster_among(renewed)}, edited);
    report.add({"The same after 100000 random edits", "ns", after[0], "a fresh rebuild", after[1], 0.83});
    report.add({.what = "One of those edits, median", .unit = "µs", .ours = {times.median()}});
    report.add({.what = "The longest of them", .unit = "µs", .ours = {times.percentile(1)}, .most = 2000});
}

}  // namespace trowel::bench
