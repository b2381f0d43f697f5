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

    /// The least value in the lanes whose bits are set; infinity if none is.
    friend float least_of(Lanes lanes, unsigned chosen) {
        const __m256i to_sign_bit = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
        const __m256i is_chosen = _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(chosen)), to_sign_bit);
        __m256 least = _mm256_blendv_ps(_mm256_set1_ps(INFINITY), lanes.values_, _mm256_castsi256_ps(is_chosen));
        least = _mm256_min_ps(least, _mm256_permute2f128_ps(least, least, 1));
        least = _mm256_min_ps(least, _mm256_permute_ps(least, _MM_SHUFFLE(1, 0, 3, 2)));
        least = _mm256_min_ps(least, _mm256_permute_ps(least, _MM_SHUFFLE(2, 3, 0, 1)));
        return _mm256_cvtss_f32(least);
    }

private:
    explicit Lanes(__m256 values) : values_(values) {}

    __m256 values_;
};

}  // namespace trowel
