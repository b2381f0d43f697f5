#include "support.hpp"
#include "world/slot_map.hpp"

#include <map>

namespace trowel::test {

TEST(SlotMap, AgreesWithAPlainMapAcrossBlocksAndAtTheEndsOfTheGrid) {
    Random random(1);
    SlotMap slots;
    std::map<std::array<int, 4>, std::uint32_t> expected;
    const std::array centers{Cell{0}, furthest_cell, -furthest_cell};
    for (int step = 0; step < cases(30'000); ++step) {
        const int side = random.below(4);
        const Slot slot{centers[random.index(3)] + Cell(random.vector(-4, 4)), static_cast<Slot::Side>(side)};
        const std::array key{slot.cell.x, slot.cell.y, slot.cell.z, side};
        const auto record = static_cast<std::uint32_t>(random.below(2)) * 0xFFFF'FFFEU;
        if (random.chance(step % 10'000 < 5000 ? 0.7 : 0.1)) {
            ASSERT_EQ(slots.add(slot, record), expected.emplace(key, record).second);
        } else {
            slots.erase(slot, record);
            if (expected.contains(key) && expected.at(key) == record) {
                expected.erase(key);
            }
        }
        ASSERT_EQ(slots.find(slot), expected.contains(key) ? std::optional(expected.at(key)) : std::nullopt);
    }
}

}  // namespace trowel::test
