#pragma once

#include <immintrin.h>

#include <array>
#include <cmath>

namespace trowel {

class Lanes {
public:
    static constexpr const char* instructions = "avx2";

    Lanes() = default;
    explicit Lanes(float value) : values_(_mm256_set1_ps(value)) {}
    explicit Lanes(const std::array<float, 8>& values) : values_(_mm256_loadu_ps(values.data())) {}

    void store(std::array<float, 8>& values) const { _mm256_storeu_ps(values.data(), values_); }

    friend Lanes operator+(Lanes left, Lanes right) { return Lanes(_mm256_add_ps(left.values_, right.values_)); }
    friend Lanes operator-(Lanes left, Lanes right) { return Lanes(_mm256_sub_ps(left.values_, right.values_)); }
    friend Lanes operator*(Lanes left, Lanes right) { return Lanes(_mm256_mul_ps(left.values_, right.values_)); }
    friend Lanes min(Lanes left, Lanes right) { return Lanes(_mm256_min_ps(left.values_, right.values_)); }
    friend Lanes max(Lanes left, Lanes right) { return Lanes(_mm256_max_ps(left.values_, right.values_)); }

    /// One bit for each lane in which `left <= right`.
    friend unsigned at_most(Lanes left, Lanes right) {
        return static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(left.values_, right.values_, _CMP_LE_OQ)));
    }

    /// Infinity in the lanes whose bits are not set.
    friend Lanes only(Lanes lanes, unsigned chosen) {
        const __m256i to_sign_bit = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
        const __m256i is_chosen = _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(chosen)), to_sign_bit);
        return Lanes(_mm256_blendv_ps(_mm256_set1_ps(INFINITY), lanes.values_, _mm256_castsi256_ps(is_chosen)));
    }

    /// Puts `first_tag` plus the lane's number in place of each value's bits under the mask.
    friend Lanes tagged(Lanes lanes, unsigned mask, unsigned first_tag) {
        const __m256i tags =
            _mm256_add_epi32(_mm256_set1_epi32(static_cast<int>(first_tag)), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256 rest =
            _mm256_andnot_ps(_mm256_castsi256_ps(_mm256_set1_epi32(static_cast<int>(mask))), lanes.values_);
        return Lanes(_mm256_or_ps(rest, _mm256_castsi256_ps(tags)));
    }

    friend float least_of(Lanes lanes) {
        __m128 least = _mm_min_ps(_mm256_castps256_ps128(lanes.values_), _mm256_extractf128_ps(lanes.values_, 1));
        least = _mm_min_ps(least, _mm_movehl_ps(least, least));
        return _mm_cvtss_f32(_mm_min_ps(least, _mm_movehdup_ps(least)));
    }

private:
    explicit Lanes(__m256 values) : values_(values) {}

    __m256 values_;
};

}  // namespace trowel
