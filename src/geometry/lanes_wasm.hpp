#pragma once

#include <wasm_simd128.h>

#include <array>
#include <cmath>

namespace trowel {

class Lanes {
public:
    static constexpr const char* instructions = "simd128";

    Lanes() = default;
    explicit Lanes(float value) : low_(wasm_f32x4_splat(value)), high_(low_) {}
    explicit Lanes(const std::array<float, 8>& values)
        : low_(wasm_v128_load(values.data())), high_(wasm_v128_load(&values[4])) {}

    void store(std::array<float, 8>& values) const {
        wasm_v128_store(values.data(), low_);
        wasm_v128_store(&values[4], high_);
    }

    friend Lanes operator+(Lanes left, Lanes right) { return each<wasm_f32x4_add>(left, right); }
    friend Lanes operator-(Lanes left, Lanes right) { return each<wasm_f32x4_sub>(left, right); }
    friend Lanes operator*(Lanes left, Lanes right) { return each<wasm_f32x4_mul>(left, right); }
    // These break ties the other way from x86, so the operands change places.
    friend Lanes min(Lanes left, Lanes right) { return each<wasm_f32x4_pmin>(right, left); }
    friend Lanes max(Lanes left, Lanes right) { return each<wasm_f32x4_pmax>(right, left); }

    /// One bit for each lane in which `left <= right`.
    friend unsigned at_most(Lanes left, Lanes right) {
        const Lanes answers = each<wasm_f32x4_le>(left, right);
        return wasm_i32x4_bitmask(answers.low_) | (wasm_i32x4_bitmask(answers.high_) << 4U);
    }

    /// Infinity in the lanes whose bits are not set.
    friend Lanes only(Lanes lanes, unsigned chosen) {
        const auto keep = [](v128_t values, unsigned bits) {
            const v128_t own_bit = wasm_v128_and(wasm_u32x4_splat(bits), wasm_u32x4_const(1, 2, 4, 8));
            return wasm_v128_bitselect(values, wasm_f32x4_splat(INFINITY), wasm_i32x4_ne(own_bit, wasm_u32x4_splat(0)));
        };
        return {keep(lanes.low_, chosen), keep(lanes.high_, chosen >> 4U)};
    }

    /// Puts `first_tag` plus the lane's number in place of each value's bits under the mask.
    friend Lanes tagged(Lanes lanes, unsigned mask, unsigned first_tag) {
        const auto tag = [&](v128_t values, unsigned first) {
            const v128_t tags = wasm_i32x4_add(wasm_u32x4_splat(first), wasm_u32x4_const(0, 1, 2, 3));
            return wasm_v128_bitselect(tags, values, wasm_u32x4_splat(mask));
        };
        return {tag(lanes.low_, first_tag), tag(lanes.high_, first_tag + 4)};
    }

    friend float least_of(Lanes lanes) {
        v128_t least = wasm_f32x4_pmin(lanes.low_, lanes.high_);
        least = wasm_f32x4_pmin(least, wasm_i32x4_shuffle(least, least, 2, 3, 0, 1));
        least = wasm_f32x4_pmin(least, wasm_i32x4_shuffle(least, least, 1, 0, 3, 2));
        return wasm_f32x4_extract_lane(least, 0);
    }

private:
    Lanes(v128_t low, v128_t high) : low_(low), high_(high) {}

    template <v128_t operation(v128_t, v128_t)>
    static Lanes each(Lanes first, Lanes second) {
        return {operation(first.low_, second.low_), operation(first.high_, second.high_)};
    }

    v128_t low_;
    v128_t high_;
};

}  // namespace trowel
