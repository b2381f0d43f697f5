#pragma once

#include <arm_neon.h>

#include <array>
#include <cmath>
#include <cstdint>

namespace trowel {

class Lanes {
public:
    static constexpr const char* instructions = "neon";

    Lanes() = default;
    explicit Lanes(float value) : low_(vdupq_n_f32(value)), high_(low_) {}
    explicit Lanes(const std::array<float, 8>& values) : low_(vld1q_f32(values.data())), high_(vld1q_f32(&values[4])) {}

    void store(std::array<float, 8>& values) const {
        vst1q_f32(values.data(), low_);
        vst1q_f32(&values[4], high_);
    }

    friend Lanes operator+(Lanes left, Lanes right) {
        return {vaddq_f32(left.low_, right.low_), vaddq_f32(left.high_, right.high_)};
    }

    friend Lanes operator-(Lanes left, Lanes right) {
        return {vsubq_f32(left.low_, right.low_), vsubq_f32(left.high_, right.high_)};
    }

    friend Lanes operator*(Lanes left, Lanes right) {
        return {vmulq_f32(left.low_, right.low_), vmulq_f32(left.high_, right.high_)};
    }

    friend Lanes min(Lanes left, Lanes right) {
        return {lesser(left.low_, right.low_), lesser(left.high_, right.high_)};
    }

    friend Lanes max(Lanes left, Lanes right) {
        return {greater(left.low_, right.low_), greater(left.high_, right.high_)};
    }

    /// One bit for each lane in which `left <= right`.
    friend unsigned at_most(Lanes left, Lanes right) {
        const uint32x4_t low = vandq_u32(vcleq_f32(left.low_, right.low_), four(1, 2, 4, 8));
        const uint32x4_t high = vandq_u32(vcleq_f32(left.high_, right.high_), four(16, 32, 64, 128));
        return vaddvq_u32(vorrq_u32(low, high));
    }

    /// Infinity in the lanes whose bits are not set.
    friend Lanes only(Lanes lanes, unsigned chosen) {
        const auto keep = [&](float32x4_t values, uint32x4_t own_bits) {
            return vbslq_f32(vtstq_u32(vdupq_n_u32(chosen), own_bits), values, vdupq_n_f32(INFINITY));
        };
        return {keep(lanes.low_, four(1, 2, 4, 8)), keep(lanes.high_, four(16, 32, 64, 128))};
    }

    /// Puts `first_tag` plus the lane's number in place of each value's bits under the mask.
    friend Lanes tagged(Lanes lanes, unsigned mask, unsigned first_tag) {
        const auto tag = [&](float32x4_t values, unsigned first) {
            const uint32x4_t tags = vaddq_u32(vdupq_n_u32(first), four(0, 1, 2, 3));
            return vbslq_f32(vdupq_n_u32(mask), vreinterpretq_f32_u32(tags), values);
        };
        return {tag(lanes.low_, first_tag), tag(lanes.high_, first_tag + 4)};
    }

    friend float least_of(Lanes lanes) { return vminvq_f32(lesser(lanes.low_, lanes.high_)); }

private:
    Lanes(float32x4_t low, float32x4_t high) : low_(low), high_(high) {}

    // NEON's own minimum and maximum pass on a NaN from either side, where x86 gives the second operand.
    static float32x4_t lesser(float32x4_t left, float32x4_t right) {
        return vbslq_f32(vcltq_f32(left, right), left, right);
    }

    static float32x4_t greater(float32x4_t left, float32x4_t right) {
        return vbslq_f32(vcgtq_f32(left, right), left, right);
    }

    /// MSVC has no literals for vectors.
    static uint32x4_t four(std::uint32_t first, std::uint32_t second, std::uint32_t third, std::uint32_t fourth) {
        return vld1q_u32(std::array{first, second, third, fourth}.data());
    }

    float32x4_t low_;
    float32x4_t high_;
};

}  // namespace trowel
