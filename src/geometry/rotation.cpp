#include <trowel/geometry/rotation.hpp>

#include <algorithm>
#include <numbers>

namespace trowel {
namespace {

/// A few roundings of a float. Snapping by this much moves no corner of the largest part by `touch_tolerance`.
constexpr double snap_tolerance = 2e-7;

/// Within a quarter turn of zero. The last bit of `std::sin` differs between platforms, and a Taylor series' does not.
double sine_of(double angle) {
    double sum = 1;
    for (int power = 23; power > 1; power -= 2) {
        sum = 1 - sum * angle * angle / (power * (power - 1));
    }
    return angle * sum;
}

/// As `std::atan2`, in degrees to a millionth, and likewise the same on every platform.
double angle_toward(double y, double x) {
    const double length = std::sqrt(x * x + y * y);
    // The tangent of a quarter of the angle from the nearer end of the x axis, where the series is quick.
    const double half = y / (length + std::abs(x));
    const double quarter = half / (1 + std::sqrt(1 + half * half));
    double sum = 0;
    for (int power = 41; power > 0; power -= 2) {
        sum = 1.0 / power - sum * quarter * quarter;
    }
    const double acute = 4 * quarter * sum * 180 / std::numbers::pi;
    const double degrees = std::nearbyint((x >= 0 ? acute : std::copysign(180, y) - acute) * 1e6) / 1e6;
    return degrees == -180 ? 180 : degrees + 0.0;
}

Quaternion rounded(const Quaternion& quaternion) {
    return {std::nearbyint(quaternion.w), std::nearbyint(quaternion.x), std::nearbyint(quaternion.y),
            std::nearbyint(quaternion.z)};
}

double largest_component(const Quaternion& quaternion) {
    return std::max({std::abs(quaternion.w), std::abs(quaternion.x), std::abs(quaternion.y), std::abs(quaternion.z)});
}

/// At length 1 or the square root of 2, the 24 axis-aligned orientations are the quaternions made of halves.
std::optional<Quaternion> nearby_axis_aligned(const Quaternion& unit) {
    for (const double length : {1.0, std::numbers::sqrt2}) {
        const Quaternion halves = unit * (2 * length);
        if (largest_component(halves - rounded(halves)) < 2 * snap_tolerance) {
            return rounded(halves) * 0.5;
        }
    }
    return std::nullopt;
}

}  // namespace

Rotation::Rotation(const Quaternion& whole_numbers) {
    // A quaternion and its negation are one orientation; keep the one that leads with a positive number.
    const std::array ordered{whole_numbers.w, whole_numbers.x, whole_numbers.y, whole_numbers.z};
    const double leading = *std::ranges::find_if(ordered, [](double value) { return value != 0; });
    const Quaternion kept = leading < 0 ? -whole_numbers : whole_numbers;
    components_ = {static_cast<std::int32_t>(kept.x), static_cast<std::int32_t>(kept.y),
                   static_cast<std::int32_t>(kept.z), static_cast<std::int32_t>(kept.w)};
}

std::optional<Rotation> Rotation::from_quaternion(const Quaternion& quaternion) {
    const double largest = largest_component(quaternion);
    if (!is_finite({quaternion.x, quaternion.y, quaternion.z}) || !std::isfinite(quaternion.w) || largest == 0) {
        return std::nullopt;
    }
    const Quaternion unit = glm::normalize(quaternion / largest);
    if (const auto aligned = nearby_axis_aligned(unit)) {
        return Rotation(*aligned * double{one});
    }
    // Even numbers stay whole under every product with an axis-aligned orientation, whose components can be halves.
    return Rotation(rounded(unit * (one / 2.0)) * 2.0);
}

std::optional<Rotation> Rotation::from_components(const Components& components) {
    Rotation rotation;
    rotation.components_ = components;
    const Quaternion quaternion = rotation.scaled() / double{one};
    const double length_squared = glm::dot(quaternion, quaternion);
    if (std::abs(length_squared - 1) > 1e-7 && std::abs(length_squared - 2) > 1e-7) {
        return std::nullopt;
    }
    return Rotation(rotation.scaled());
}

Rotation Rotation::about(const Vec3& axis, double degrees) {
    const double half_angle = std::remainder(degrees, 360) * std::numbers::pi / 360;
    const double cosine = sine_of(std::numbers::pi / 2 - std::abs(half_angle));
    return from_quaternion({cosine, axis * sine_of(half_angle)}).value_or(Rotation());
}

Rotation Rotation::tilting_up_to(const Vec3& direction) {
    // Every axis is as short a way to straight down; x keeps a cylinder's own axis in place.
    if (direction.y < -1 + 1e-12) {
        return about({1, 0, 0}, 180);
    }
    return from_quaternion({1 + direction.y, glm::cross(up, direction)}).value_or(Rotation());
}

Rotation Rotation::from_angles(const Vec3& degrees) {
    return about(up, degrees.y) * about({1, 0, 0}, degrees.x) * about({0, 0, 1}, degrees.z);
}

Vec3 Rotation::angles() const {
    const Mat3 axes = matrix();
    const double level = std::sqrt(axes[2].x * axes[2].x + axes[2].z * axes[2].z);
    const double pitch = angle_toward(-axes[2].y, level);
    // With its z upright, the first turn and the last are about one line.
    if (level < 1e-6) {
        return {pitch, angle_toward(-axes[0].z, axes[0].x), 0};
    }
    return {pitch, angle_toward(axes[2].x, axes[2].z), angle_toward(axes[0].y, axes[1].y)};
}

Rotation Rotation::inverse() const {
    return Rotation(glm::conjugate(scaled()));
}

Rotation Rotation::mirrored(int axis) const {
    const Quaternion turn = scaled();
    Vec3 about_axis = -Vec3{turn.x, turn.y, turn.z};
    about_axis[axis] = -about_axis[axis];
    return Rotation(Quaternion(turn.w, about_axis));
}

Rotation Rotation::nearest_axis_aligned() const {
    const Quaternion unit = quaternion();
    const auto closeness = [&](const Rotation& other) { return std::abs(glm::dot(unit, other.quaternion())); };
    Rotation nearest;
    for (const Vec3& top : {up, -up, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        const Rotation tilt = tilting_up_to(top);
        for (int turns = 0; turns < 4; ++turns) {
            const Rotation other = tilt * about(up, 90 * turns);
            nearest = closeness(other) > closeness(nearest) + 1e-9 ? other : nearest;
        }
    }
    return nearest;
}

Quaternion Rotation::scaled() const {
    return {static_cast<double>(components_[3]), static_cast<double>(components_[0]),
            static_cast<double>(components_[1]), static_cast<double>(components_[2])};
}

Quaternion Rotation::quaternion() const {
    return glm::normalize(scaled());
}

Rotation Rotation::operator*(const Rotation& first) const {
    const Quaternion product = scaled() * first.scaled() / double{one};
    if (!is_axis_aligned() && !first.is_axis_aligned()) {
        return from_quaternion(product).value_or(Rotation());
    }
    // One factor holds only zeros and powers of two, so the doubles above have not rounded.
    const bool has_length_two = glm::length(product) > 1.7 * one;
    const Rotation exact(rounded(has_length_two ? product * 0.5 : product));
    // One that came from outside may be at the very edge of what `from_components` takes, and a turn can tip it over.
    return from_components(exact.components_) ? exact : from_quaternion(product).value_or(Rotation());
}

}  // namespace trowel
