#include "rules/sites.hpp"
#include "support.hpp"

#include <trowel/world/transaction.hpp>

namespace trowel::test {
namespace {

std::pair<std::vector<ObjectId>, bool> summary_of(const Site& site) {
    std::vector<ObjectId> ids(site.areas.size());
    std::ranges::transform(site.areas, ids.begin(), &AreaEntry::id);
    return {ids, site.reaches_outside};
}

Area random_area(Random& random) {
    Area area{.position = random.vector(-300, 300)};
    if (random.chance(0.5)) {
        area.radius = random.between(5, 400);
    } else {
        area.half_size = {random.between(5, 400), random.between(5, 400)};
    }
    area.levels = random.chance(0.3) ? std::optional(Levels{-20, random.below(40)}) : std::nullopt;
    return area;
}

}  // namespace

TEST(SiteFinder, GivesEachPartOfALargeEditTheSiteThatItHasByItself) {
    Random random(1);
    World world;
    WorkMeter meter;
    const CommandState state{meter, {}};
    SiteFinder finder(world, state, 100'000);
    Vec3 position{0};
    for (int index = 0; index < cases(30'000); ++index) {
        if (index % 1000 == 0) {
            commit(world, {.areas = {{ObjectId{1 + random.index(5)}, random_area(random)}}});
        }
        position = random.chance(0.002) ? random.vector(-400, 400) : position + random.vector(-3, 3);
        const Edit edit{.after = Part{.solid = moved(random.solid(1), position)}};
        ASSERT_EQ(summary_of(finder.find(edit, *edit.after)), summary_of(site_of(world, *edit.after, {}))) << index;
    }
}

}  // namespace trowel::test
