#include "contest.hpp"
#include "jolt_world.hpp"
#include "real_builds.hpp"
#include "scenes/brute_force.hpp"
#include "scenes/random.hpp"
#include "searching_dragger.hpp"

#include <trowel/world/surroundings.hpp>

#include <algorithm>
#include <format>

// From 200 places: how far does a selection travel to its first contact?
namespace trowel::bench {
namespace {

constexpr std::size_t place_count = 200;
/// One peer stops its search early, and the other works in floats.
constexpr double peers_tolerance = 10 * touch_tolerance;

struct Course {
    std::vector<Ray> starts{};  ///< An origin is the selection's offset.
    double length = 0;
};

/// From above everything, with the selection's middle somewhere over `area`.
Course downward(const Bounds& obstacles, const Bounds& selection, const Bounds& area, const Vec3& middle) {
    Course course{.length = obstacles.size().y + 11};
    scenes::Random random(3);
    while (course.starts.size() < place_count) {
        Vec3 offset = area.low + area.size() * random.vector(0, 1) - middle;
        offset.y = obstacles.high.y + 10 - selection.low.y;
        course.starts.push_back({offset, -up});
    }
    return course;
}

Course down_on_town(const Bounds& town, const Bounds& castle) {
    const Vec3 spread((town.size().x - castle.size().x) / 2 - 40);
    return downward(town, castle, {-spread, spread}, Vec3{0});
}

/// From beyond each of the town's edges, just clear of its baseplate, and up to 45 degrees off the way straight in.
Course sideways_into_town(const Bounds& town, const Bounds& castle) {
    Course course{.length = 150};
    scenes::Random random(3);
    while (course.starts.size() < place_count) {
        const int turns = random.below(4);
        const double along = random.between(-1, 1) * (town.high.x - castle.high.x - 100);
        const Vec3 offset{along, 0.5 - castle.low.y, town.high.z + castle.high.z};
        course.starts.push_back(
            {turned(offset, turns), turned(glm::normalize(Vec3{random.between(-1, 1), 0, -1}), turns)});
    }
    return course;
}

/// The same obstacles in our world, in Jolt's, and for brute force.
class Track {
public:
    explicit Track(const std::vector<Solid>& solids)
        : bounds(scenes::bounds_of_all(solids)),
          world_(scenes::load(solids)),
          surroundings_(world_, {}, Surroundings::Land::ignored),
          jolt_(solids),
          brute_force_(solids) {}

    [[nodiscard]] std::vector<double> right_answers(const Cluster& selection, const Course& course) const {
        std::vector<double> answers(course.starts.size());
        std::ranges::transform(course.starts, answers.begin(), [&](const Ray& start) {
            // Brute force is slow over a long way. Just past our answer is far enough to refute it.
            const double ours = distance_in(surroundings_, selection, start, course.length);
            return distance_in(brute_force_, selection, start, std::min(course.length, ours + 1));
        });
        return answers;
    }

    [[nodiscard]] Contender ours(const Cluster& selection, const Course& course) const {
        return {[&](std::size_t place) {
                    return distance_in(surroundings_, selection, course.starts[place], course.length);
                },
                touch_tolerance};
    }

    [[nodiscard]] Contender jolts(const Cluster& selection, const Course& course) {
        jolt_.grab(selection.solids());
        return {[&](std::size_t place) {
                    return jolt_.sweep(course.starts[place].origin, course.starts[place].direction, course.length);
                },
                peers_tolerance};
    }

    /// Ours and Jolt's.
    [[nodiscard]] std::array<Contender, 2> race(const Cluster& selection, const Course& course) {
        std::array contenders{ours(selection, course), jolts(selection, course)};
        hold_contest({&contenders.front(), &contenders.back()}, right_answers(selection, course));
        return contenders;
    }

    const Bounds bounds;

private:
    static double distance_in(const Obstacles& obstacles, const Cluster& selection, const Ray& start, double length) {
        return obstacles.sweep(selection, start.origin, start.direction, length).value_or(Contact{length}).distance;
    }

    World world_;
    Surroundings surroundings_;
    JoltWorld jolt_;
    oracle::BruteForce brute_force_;
};

struct Targets {
    int castle_side;
    double over_searching;
    double over_jolt;
    double over_jolt_sideways;
};

constexpr std::array drop_targets{Targets{16, 30, 5, 5}, Targets{64, 100, 30, 8}};

struct RealDrop {
    std::string pair;
    Figure ours;
    Figure jolts;

    [[nodiscard]] double ratio() const { return jolts.value / ours.value; }
};

/// The worst pair's row carries the wrong answers of all.
void report_real(Report& report, std::vector<RealDrop> drops, const std::string& percentile, double least_in_middle) {
    constexpr double least_ratio = 1;
    std::ranges::sort(drops, {}, &RealDrop::ratio);
    RealDrop worst = drops.front();
    for (const RealDrop& other : std::span(drops).subspan(1)) {
        worst.ours.count_checks_of(other.ours);
        worst.jolts.count_checks_of(other.jolts);
    }
    const RealDrop& middle = drops[drops.size() / 2];
    const auto add = [&](const char* rank, const RealDrop& drop, double least) {
        const std::string what = std::format("Real drop, {}, {} pair ({})", percentile, rank, drop.pair);
        report.add({what, "µs", drop.ours, "Jolt", drop.jolts, least});
    };
    add("middle", middle, least_in_middle);
    add("worst", worst, least_ratio);
    std::erase_if(drops, [&](const RealDrop& drop) { return drop.ratio() >= least_ratio; });
    if (!drops.empty()) {
        const RealDrop slowest = std::ranges::max(drops, {}, [](const RealDrop& drop) { return drop.ours.value; });
        const std::string what = std::format("The slowest of the {} pairs that miss ({})", drops.size(), slowest.pair);
        report.add({what, "µs", slowest.ours, "Jolt", slowest.jolts});
    }
}

}  // namespace

void measure_drops_of_blocks(Report& report) {
    const std::vector<Solid> town = scenes::town(100'000);
    Track track(town);
    for (const Targets& targets : drop_targets) {
        const std::vector<Solid> bricks = scenes::castle(targets.castle_side);
        const Cluster castle(bricks);
        const Course course = down_on_town(track.bounds, castle.bounds());
        const SearchingDragger dragger(town, bricks);
        const auto search = [&](SearchingDragger::Parts tested) {
            return [&, tested](std::size_t place) {
                return dragger.drop(course.starts[place].origin, course.length, tested);
            };
        };
        Contender ours = track.ours(castle, course);
        Contender searching{search(SearchingDragger::Parts::all), peers_tolerance};
        Contender skyline{search(SearchingDragger::Parts::below_skyline), peers_tolerance};
        Contender jolt = track.jolts(castle, course);
        hold_contest({&ours, &searching, &skyline, &jolt}, track.right_answers(castle, course));

        const std::string what = std::format("Drop {} blocks on the town, median", bricks.size());
        report.add({what, "µs", ours.at(0.5), "binary search", searching.at(0.5), targets.over_searching});
        report.add({what, "µs", ours.at(0.5), "search below the skyline", skyline.at(0.5)});
        report.add({what, "µs", ours.at(0.5), "Jolt", jolt.at(0.5), targets.over_jolt});
    }
}

void measure_drops_of_shapes(Report& report) {
    Track track(scenes::in_every_shape(scenes::town(100'000)));
    for (const Targets& targets : drop_targets) {
        const Cluster castle(scenes::in_every_shape(scenes::castle(targets.castle_side)));
        for (const auto& [way, course] : {std::pair("down", down_on_town(track.bounds, castle.bounds())),
                                          std::pair("sideways", sideways_into_town(track.bounds, castle.bounds()))}) {
            const auto [ours, jolt] = track.race(castle, course);
            const std::string what =
                std::format("Drop {} parts of six shapes, {}, median", castle.solids().size(), way);
            const bool is_down = course.starts.front().direction == -up;
            report.add({what, "µs", ours.at(0.5), "Jolt", jolt.at(0.5),
                        is_down ? targets.over_jolt : targets.over_jolt_sideways});
        }
    }
}

void measure_real_drops(Report& report) {
    std::map<std::string, std::vector<Solid>> builds;
    for (const std::filesystem::path name : {"dodge-stuff.rbxl", "eagles-castle.rbxl", "game-area.rbxm",
                                             "happy-home.rbxl", "lobby.rbxmx", "longest-yard.rbxl"}) {
        builds[name.stem()] = read_build(name);
        if (builds[name.stem()].empty()) {
            Report::skip("Drop, real builds", no_real_builds);
            return;
        }
    }
    std::vector<RealDrop> medians;
    std::vector<RealDrop> tails;
    for (const auto& [lower_name, lower] : builds) {
        Track track(lower);
        for (const auto& [upper_name, upper] : builds) {
            if (upper_name != lower_name) {
                const Cluster selection(upper);
                const Course course = downward(track.bounds, selection.bounds(), scenes::built_up_part(lower),
                                               scenes::built_up_part(upper).center());
                const auto [ours, jolt] = track.race(selection, course);
                const std::string pair = std::format("{} on {}", upper_name, lower_name);
                medians.push_back({pair, ours.at(0.5), jolt.at(0.5)});
                tails.push_back({pair, ours.at(0.99), jolt.at(0.99)});
            }
        }
    }
    report_real(report, medians, "median", 1);
    report_real(report, tails, "p99", 10);
}

}  // namespace trowel::bench
