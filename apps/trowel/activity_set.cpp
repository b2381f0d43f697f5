#include "activity_set.hpp"

#include <trowel/nav/villagers.hpp>
#include <trowel/physics/physics.hpp>

#include <algorithm>
#include <thread>

namespace trowel::app {

ActivitySet::ActivitySet([[maybe_unused]] const Game& game, [[maybe_unused]] Audience audience,
                         [[maybe_unused]] Cores cores) {
#ifdef TROWEL_HAS_PHYSICS
    const unsigned threads = cores == Cores::all ? std::clamp(std::thread::hardware_concurrency(), 1U, 4U) : 1;
    const auto physics = std::make_shared<Physics>(game, threads - 1);
    all.push_back(physics);
    count_waiting = [physics] { return physics->load().waiting; };
#endif
#ifdef TROWEL_HAS_NAV
    const auto navmesh = std::make_shared<Navmesh>(game);
    all.push_back(navmesh);
    if (audience == Audience::pages) {
        all.push_back(std::make_shared<Villagers>(game, navmesh));
    }
    find_path = std::bind_front(&Navmesh::path, navmesh);
#endif
}

Result<Path> ActivitySet::path(const World& world, const Vec3& from, const Vec3& to) const {
    if (!find_path) {
        return Refusal(Reason::invalid, "This program was built without Recast");
    }
    return find_path(world, from, to).value_or(Path());
}

}  // namespace trowel::app
