#pragma once

#include <trowel/geometry/math.hpp>

#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace trowel {

using Quaternion = glm::dquat;

/// An orientation in 16 bytes, good to a few billionths of a radian.
///
/// It is a quaternion of integers whose length is 1 or the square root of 2, in units of 2^-30. Allowing the second
/// length makes a quarter turn the integer quaternion 1 + i, so quarter turns of any orientation never round.
class Rotation {
public:
    using Components = std::array<std::int32_t, 4>;  ///< The integer quaternion, as x, y, z, w.

    Rotation() = default;

    /// Takes a quaternion of any length; gives nothing if it is zero or not finite. One that is within a float's
    /// rounding of an axis-aligned orientation becomes exactly that.
    [[nodiscard]] static std::optional<Rotation> from_quaternion(const Quaternion& quaternion);
    /// Restores what `components` gave; nothing if no rotation could have given it.
    [[nodiscard]] static std::optional<Rotation> from_components(const Components& components);
    /// Turns anticlockwise as seen from the tip of a unit `axis`. `degrees` is finite.
    [[nodiscard]] static Rotation about(const Vec3& axis, double degrees);
    /// The least turn that takes +y to a unit `direction`.
    [[nodiscard]] static Rotation tilting_up_to(const Vec3& direction);

    /// Makes a rotation from finite Euler angles in degrees, as `angles` gives them.
    [[nodiscard]] static Rotation from_angles(const Vec3& degrees);

    [[nodiscard]] const Components& components() const { return components_; }
    [[nodiscard]] Quaternion quaternion() const;
    /// The rotation as a matrix, whose columns are the turned x, y and z axes.
    [[nodiscard]] Mat3 matrix() const;

    /// The Euler angles in degrees, to a millionth. They turn about z, then about x, and then about y.
    [[nodiscard]] Vec3 angles() const;
    [[nodiscard]] Rotation inverse() const;
    /// The rotation's exact mirror image across the world's x, y or z.
    [[nodiscard]] Rotation mirrored(int axis) const;
    [[nodiscard]] Rotation nearest_axis_aligned() const;

    [[nodiscard]] bool is_axis_aligned() const {
        return ((components_[0] | components_[1] | components_[2] | components_[3]) & (one / 2 - 1)) == 0;
    }

    /// The rotation that applies `first`, and then this one.
    [[nodiscard]] Rotation operator*(const Rotation& first) const;
    bool operator==(const Rotation&) const = default;

private:
    static constexpr std::int32_t one = 1 << 30;

    explicit Rotation(const Quaternion& whole_numbers);
    [[nodiscard]] Quaternion scaled() const;

    Components components_{0, 0, 0, one};
};

inline Mat3 Rotation::matrix() const {
    const double x = components_[0];
    const double y = components_[1];
    const double z = components_[2];
    const double w = components_[3];
    const double scale = 2 / (x * x + y * y + z * z + w * w);
    return {Vec3{1 - scale * (y * y + z * z), scale * (x * y + w * z), scale * (x * z - w * y)},
            Vec3{scale * (x * y - w * z), 1 - scale * (x * x + z * z), scale * (y * z + w * x)},
            Vec3{scale * (x * z + w * y), scale * (y * z - w * x), 1 - scale * (x * x + y * y)}};
}

}  // namespace trowel
