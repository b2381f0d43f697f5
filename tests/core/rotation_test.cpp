#include "support.hpp"

#include <set>

namespace trowel::test {

TEST(Rotation, AQuarterTurnAboutYTakesXToMinusZExactly) {
    EXPECT_EQ(Rotation::about(up, 90).matrix() * Vec3(1, 2, 3), Vec3(3, 2, -1));
    EXPECT_EQ(Rotation::about(up, -270), Rotation::about(up, 90));
    EXPECT_EQ(Rotation::about(up, 3600), Rotation());
}

TEST(Rotation, QuarterTurnsOfAnyOrientationNeverDrift) {
    Random random(1);
    for (int index = 0; index < cases(50); ++index) {
        const Rotation start = random.rotation();
        Rotation turned = start;
        std::set<Rotation::Components> seen;
        for (int turn = 0; turn < 1000; ++turn) {
            turned = Rotation::about(random.axis(), 90) * turned;
            seen.insert(turned.components());
        }
        EXPECT_EQ(seen.size(), 24U);
        EXPECT_TRUE(seen.contains(start.components()));
    }
}

TEST(Rotation, ProductsAgreeWithMatrices) {
    Random random(2);
    for (int index = 0; index < cases(500); ++index) {
        const Rotation first = random.solid(1).rotation;
        const Rotation second = random.solid(1).rotation;
        const Vec3 point = random.direction();
        EXPECT_TRUE(
            is_near((second * first).matrix() * point, second.quaternion() * (first.quaternion() * point), 1e-8));
        EXPECT_EQ(Rotation::from_components((second * first).components()), second * first);
    }
}

TEST(Rotation, AFloatsWorthOfAQuarterTurnIsExact) {
    EXPECT_EQ(Rotation::from_quaternion({0.70710677, 0, 0.70710683, 1e-8}), Rotation::about(up, 90));
    EXPECT_EQ(Rotation::from_quaternion({-1e300, 0, -1e300, 0}), Rotation::about(up, 90));
    EXPECT_FALSE(Rotation::about(up, 90.001).is_axis_aligned());
}

TEST(Rotation, WhatIsNoRotationGivesNothing) {
    EXPECT_FALSE(Rotation::from_quaternion({0, 0, 0, 0}));
    EXPECT_FALSE(Rotation::from_quaternion({1, NAN, 0, 0}));
    EXPECT_FALSE(Rotation::from_quaternion({unlimited, 0, 0, 0}));
    EXPECT_FALSE(Rotation::from_components({0, 0, 0, 1}));
}

}  // namespace trowel::test
