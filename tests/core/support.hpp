#pragma once

#include "scenes/random.hpp"
#include "scenes/scenes.hpp"

#include <trowel/rules/refusal.hpp>
#include <trowel/world/names.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <ostream>

namespace trowel {

inline std::ostream& operator<<(std::ostream& stream, const Solid& solid) {
    const auto& [shape, position, size, rotation] = solid;
    const Quaternion turn = rotation.quaternion();
    stream.precision(12);
    return stream << name_of(shape) << " at " << position.x << ' ' << position.y << ' ' << position.z << " sized "
                  << size.x << ' ' << size.y << ' ' << size.z << " turned " << turn.x << ' ' << turn.y << ' ' << turn.z
                  << ' ' << turn.w;
}

inline std::ostream& operator<<(std::ostream& stream, const Refusal& refusal) {
    return stream << name_of(refusal.reason) << ": " << refusal.detail;
}

namespace test {

inline constexpr Vec3 east{1, 0, 0};

using scenes::Random;

/// How many cases a property test tries. The slow suite multiplies it with `TROWEL_EFFORT`.
inline int cases(int usual) {
    const char* effort = std::getenv("TROWEL_EFFORT");
    return usual * (effort != nullptr ? std::stoi(effort) : 1);
}

inline testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, double tolerance = 1e-6) {
    if (glm::distance(actual, expected) <= tolerance) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual.x << ' ' << actual.y << ' ' << actual.z << " is not " << expected.x
                                       << ' ' << expected.y << ' ' << expected.z;
}

inline Solid block(const Vec3& position, const Vec3& size = Vec3{2}, const Rotation& rotation = {}) {
    return {Shape::block, position, size, rotation};
}

inline ObjectId add(World& world, const Solid& solid) {
    return scenes::place(world, {&solid, 1}).front();
}

inline Ray ray_toward(const Vec3& origin, const Vec3& target) {
    return {origin, glm::normalize(target - origin)};
}

inline Ray down_onto(double x, double z) {
    return {{x, 500, z}, -up};
}

inline std::vector<Solid> random_solids(Random& random, std::size_t count, double spread,
                                        const Vec3& center = Vec3{0}) {
    std::vector<Solid> solids(count);
    for (Solid& solid : solids) {
        solid = moved(random.solid(spread), center);
    }
    return solids;
}

inline std::vector<std::pair<ObjectId, Part>> contents(const World& world) {
    std::vector<std::pair<ObjectId, Part>> parts;
    for (const ObjectId id : world.part_ids()) {
        parts.emplace_back(id, world.part(id).value());
    }
    return parts;
}

}  // namespace test
}  // namespace trowel
