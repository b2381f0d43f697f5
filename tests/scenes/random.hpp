#pragma once

#include <trowel/geometry/solid.hpp>

#include <random>

namespace trowel::scenes {

/// Seeded, and the same on every platform, which the standard's distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    int below(int end) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(end)); }
    std::size_t index(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
    bool chance(double share) { return between(0, 1) < share; }

    Vec3 vector(double low, double high) { return Vec3{between(low, high), between(low, high), between(low, high)}; }
    Vec3 direction() { return direction_of(vector(-1, 1)).value_or(up); }
    Shape shape() { return static_cast<Shape>(below(shape_count)); }

    Vec3 axis() {
        Vec3 axis{0};
        const int index = below(3);
        axis[index] = chance(0.5) ? 1 : -1;
        return axis;
    }

    Rotation rotation() {
        const double w = between(-1, 1);
        return Rotation::from_quaternion({w, vector(-1, 1)}).value_or(Rotation());
    }

    Rotation axis_aligned_rotation() {
        Rotation rotation;
        for (int turn = below(5); turn > 0; --turn) {
            rotation = Rotation::about(axis(), 90) * rotation;
        }
        return rotation;
    }

    /// Within `spread` of the origin. Half are on a grid and square to the axes, where faces meet exactly.
    Solid solid(Shape of_shape, double spread) {
        if (chance(0.5)) {
            return {of_shape, vector(-spread, spread), vector(0.2, 5), rotation()};
        }
        return {of_shape, glm::round(vector(-spread, spread) * 2.0) / 2.0, glm::round(vector(1, 4)),
                axis_aligned_rotation()};
    }

    Solid solid(double spread) { return solid(shape(), spread); }

private:
    std::mt19937_64 engine_;
};

}  // namespace trowel::scenes
