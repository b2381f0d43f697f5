#pragma once

#include <emmintrin.h>

#include <array>
#include <cmath>

namespace trowel {

/// For a library that must run on every x86-64 processor.
class Lanes {
public:
    static constexpr const char* instructions = "sse2";

    Lanes() = default;
    explicit Lanes(float value) : low_(_mm_set1_ps(value)), high_(low_) {}
    explicit Lanes(const std::array<float, 8>& values)
        : low_(_mm_loadu_ps(values.data())), high_(_mm_loadu_ps(&values[4])) {}

    void store(std::array<float, 8>& values) const {
        _mm_storeu_ps(values.data(), low_);
        _mm_storeu_ps(&values[4], high_);
    }

    friend Lanes operator+(Lanes left, Lanes right) {
        return {_mm_add_ps(left.low_, right.low_), _mm_add_ps(left.high_, right.high_)};
    }

    friend Lanes operator-(Lanes left, Lanes right) {
        return {_mm_sub_ps(left.low_, right.low_), _mm_sub_ps(left.high_, right.high_)};
    }

    friend Lanes operator*(Lanes left, Lanes right) {
        return {_mm_mul_ps(left.low_, right.low_), _mm_mul_ps(left.high_, right.high_)};
    }

    friend Lanes min(Lanes left, Lanes right) {
        return {_mm_min_ps(left.low_, right.low_), _mm_min_ps(left.high_, right.high_)};
    }

    friend Lanes max(Lanes left, Lanes right) {
        return {_mm_max_ps(left.low_, right.low_), _mm_max_ps(left.high_, right.high_)};
    }

    /// One bit for each lane in which `left <= right`.
    friend unsigned at_most(Lanes left, Lanes right) {
        const auto low = static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(left.low_, right.low_)));
        const auto high = static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(left.high_, right.high_)));
        return low | high << 4U;
    }

    /// Infinity in the lanes whose bits are not set.
    friend Lanes only(Lanes lanes, unsigned chosen) {
        const auto keep = [&](__m128 values, __m128i own_bits) {
            const __m128 is_chosen = _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(four(chosen), own_bits), own_bits));
            return _mm_or_ps(_mm_and_ps(is_chosen, values), _mm_andnot_ps(is_chosen, _mm_set1_ps(INFINITY)));
        };
        return {keep(lanes.low_, _mm_setr_epi32(1, 2, 4, 8)), keep(lanes.high_, _mm_setr_epi32(16, 32, 64, 128))};
    }

    /// Puts `first_tag` plus the lane's number in place of each value's bits under the mask.
    friend Lanes tagged(Lanes lanes, unsigned mask, unsigned first_tag) {
        const auto tag = [&](__m128 values, unsigned first) {
            const __m128i tags = _mm_add_epi32(four(first), _mm_setr_epi32(0, 1, 2, 3));
            return _mm_or_ps(_mm_andnot_ps(_mm_castsi128_ps(four(mask)), values), _mm_castsi128_ps(tags));
        };
        return {tag(lanes.low_, first_tag), tag(lanes.high_, first_tag + 4)};
    }

    friend float least_of(Lanes lanes) {
        __m128 least = _mm_min_ps(lanes.low_, lanes.high_);
        least = _mm_min_ps(least, _mm_movehl_ps(least, least));
        return _mm_cvtss_f32(_mm_min_ps(least, _mm_shuffle_ps(least, least, 1)));
    }

private:
    Lanes(__m128 low, __m128 high) : low_(low), high_(high) {}

    static __m128i four(unsigned value) { return _mm_set1_epi32(static_cast<int>(value)); }

    __m128 low_;
    __m128 high_;
};

}  // namespace trowel
