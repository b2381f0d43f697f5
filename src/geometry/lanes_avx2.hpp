#pragma once

#include <immintrin.h>

#include <array>

namespace trowel {

class Lanes {
public:
    static constexpr const char* instructions = "avx2";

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

private:
    explicit Lanes(__m256 values) : values_(values) {}

    __m256 values_;
};

}  // namespace trowel
