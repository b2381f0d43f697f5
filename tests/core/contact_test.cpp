#include "scenes/oracle.hpp"
#include "support.hpp"

#include <trowel/geometry/contact.hpp>

namespace trowel::test {
namespace {

/// Where the oracle's depth is this close to the tolerance, either answer will do.
constexpr double doubt = 1e-5;

class EveryPair : public testing::TestWithParam<std::tuple<int, int>> {
protected:
    Solid mover(double spread) { return random.solid(static_cast<Shape>(std::get<0>(GetParam())), spread); }
    Solid obstacle() { return random.solid(static_cast<Shape>(std::get<1>(GetParam())), 0); }

    /// A direction in which the mover will probably meet an obstacle at the origin.
    Vec3 heading(const Solid& solid) {
        return random.chance(0.3) ? random.axis()
                                  : direction_of(random.vector(-1.5, 1.5) - solid.position).value_or(up);
    }

    Random random{static_cast<std::uint64_t>(std::get<0>(GetParam()) * shape_count + std::get<1>(GetParam()))};
};

void check_sweep(const Solid& mover, const Vec3& direction, const Solid& obstacle, double tolerance, int& hits) {
    SCOPED_TRACE(testing::Message() << mover << "\n"
                                    << obstacle << "\n"
                                    << direction.x << ' ' << direction.y << ' ' << direction.z);
    // The oracle's own rounding would grow with the distance from the origin.
    const oracle::Pair pair(moved(mover, -obstacle.position), moved(obstacle, -obstacle.position));
    const oracle::Crossing crossing = pair.cross(direction);
    const double depth = pair.depth();
    if (std::abs(crossing.deepest - touch_tolerance) < doubt || std::abs(depth - touch_tolerance) < doubt) {
        return;
    }
    const auto contact = sweep(mover, direction, unlimited, obstacle);
    const auto way_out = distance_to_leave(mover, direction, obstacle);
    ASSERT_EQ(contact.has_value(), crossing.deepest > touch_tolerance) << crossing.deepest;
    ASSERT_EQ(way_out.has_value(), depth > touch_tolerance) << depth;
    if (contact) {
        ++hits;
        EXPECT_EQ(contact->overlapping, depth > touch_tolerance);
        EXPECT_NEAR(contact->distance, crossing.first_touch, tolerance);
        EXPECT_EQ(sweep(mover, direction, std::max(contact->distance - 0.01, 0.0), obstacle).has_value(),
                  contact->distance == 0);
    }
    if (way_out) {
        EXPECT_NEAR(*way_out, crossing.last_touch, tolerance);
    }
}

}  // namespace

TEST_P(EveryPair, OverlapAgreesWithTheOracle) {
    int overlapping = 0;
    for (int index = 0; index < cases(300); ++index) {
        const Solid first = mover(2.5);
        const Solid second = obstacle();
        const double depth = oracle::Pair(first, second).depth();
        if (std::abs(depth - touch_tolerance) > doubt) {
            ASSERT_EQ(overlaps(first, second), depth > touch_tolerance) << first << '\n' << second << '\n' << depth;
        }
        overlapping += depth > touch_tolerance ? 1 : 0;
    }
    EXPECT_GT(overlapping, cases(10));
}

TEST_P(EveryPair, SweepAgreesWithTheOracleNearAndFarFromTheOrigin) {
    int hits = 0;
    for (int index = 0; index < cases(60); ++index) {
        const Solid solid = mover(3.5);
        const Vec3 far_out = index % 2 == 0 ? Vec3{0} : Vec3{99'990, -99'990, 99'990};
        check_sweep(moved(solid, far_out), heading(solid), moved(obstacle(), far_out), 1e-5, hits);
    }
    EXPECT_GT(hits, cases(8));
}

TEST_P(EveryPair, SweepHoldsForNeedlesAndSlabs) {
    int hits = 0;
    for (int index = 0; index < cases(30); ++index) {
        Solid first = mover(30);
        Solid second = obstacle();
        for (Solid* solid : {&first, &second}) {
            solid->size = glm::clamp(glm::exp(random.vector(-6, 9)), 0.004, max_part_size);
        }
        check_sweep(first, direction_of(-first.position).value_or(up), second, touch_tolerance, hits);
    }
    EXPECT_GT(hits, cases(5));
}

TEST_P(EveryPair, TouchingEndsAtTheTolerance) {
    int tried = 0;
    for (int index = 0; index < cases(40); ++index) {
        const Solid first = mover(8);
        const Solid second = obstacle();
        const Vec3 direction = heading(first);
        const auto contact = sweep(first, direction, unlimited, second);
        if (!contact || contact->distance == 0) {
            continue;
        }
        const oracle::Pair pair(first, second);
        for (const double further : {0.0, 0.0007, 0.0011, 0.0013, 0.0016, 0.002, 0.003}) {
            const Vec3 offset = direction * (contact->distance + further);
            const double depth = pair.depth(offset);
            if (std::abs(depth - touch_tolerance) > doubt) {
                ++tried;
                ASSERT_EQ(overlaps(moved(first, offset), second), depth > touch_tolerance)
                    << moved(first, offset) << '\n'
                    << second << '\n'
                    << depth;
            }
        }
        EXPECT_FALSE(sweep(moved(first, direction * contact->distance), -direction, unlimited, second));
    }
    EXPECT_GT(tried, cases(20));
}

INSTANTIATE_TEST_SUITE_P(Shapes, EveryPair,
                         testing::Combine(testing::Range(0, shape_count), testing::Range(0, shape_count)),
                         [](const auto& named) {
                             return std::string(name_of(static_cast<Shape>(std::get<0>(named.param)))) + "_on_" +
                                    std::string(name_of(static_cast<Shape>(std::get<1>(named.param))));
                         });

TEST(Contact, ExactlyTheToleranceStillTouches) {
    for (const Shape shape : {Shape::block, Shape::ball, Shape::cylinder}) {
        EXPECT_FALSE(overlaps({shape, {0, 1.999, 0}}, {shape}));
        EXPECT_TRUE(overlaps({shape, {0, 1.99899, 0}}, {shape}));
    }
}

TEST(Contact, AThinWallIsNotTunnelled) {
    const auto contact = sweep(block({0, 0, 0}, Vec3{1}), {1, 0, 0}, 10, block({5.025, 0, 0}, {0.05, 9, 9}));
    EXPECT_NEAR(contact.value().distance, 4.5, 1e-12);
}

TEST(Contact, SheetsThatCanJustOverlapStopEachOther) {
    for (const Shape shape : {Shape::block, Shape::cylinder}) {
        const Solid sheet{shape, Vec3{0}, {0.001, 5, 5}};
        const auto contact = sweep({shape, {-3, 0, 0}, {0.0011, 5, 5}}, {1, 0, 0}, 10, sheet);
        EXPECT_NEAR(contact.value().distance, 2.99895, 1e-9);
    }
}

TEST(Contact, ABallFallsPastAWedgesBoxToItsSlope) {
    const Solid wedge{Shape::wedge, Vec3{0}, Vec3{8}};
    const auto contact = sweep({Shape::ball, {0, 10, -2}}, -up, unlimited, wedge);
    EXPECT_NEAR(contact.value().distance, 12 - std::sqrt(2.0), 1e-8);
}

TEST(Contact, RoundShapesPassWhereTheirBoxesWouldMeet) {
    EXPECT_FALSE(sweep({Shape::ball, {1.5, 9, 1.5}}, -up, unlimited, {Shape::ball}));
    EXPECT_FALSE(sweep({Shape::cylinder, {-9, 1.5, 1.5}}, {1, 0, 0}, unlimited, {Shape::cylinder}));
}

}  // namespace trowel::test
