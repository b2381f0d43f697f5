#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>

namespace trowel {

class Lanes {
public:
    static constexpr const char* instructions = "portable";

    Lanes() = default;
    explicit Lanes(float value) : values_{value, value, value, value, value, value, value, value} {}
    explicit Lanes(const std::array<float, 8>& values) : values_(values) {}

    void store(std::array<float, 8>& values) const { values = values_; }

    friend Lanes operator+(Lanes left, Lanes right) { return each(left, right, std::plus()); }
    friend Lanes operator-(Lanes left, Lanes right) { return each(left, right, std::minus()); }
    friend Lanes operator*(Lanes left, Lanes right) { return each(left, right, std::multiplies()); }

    friend Lanes min(Lanes left, Lanes right) {
        return each(left, right, [](float first, float second) { return first < second ? first : second; });
    }

    friend Lanes max(Lanes left, Lanes right) {
        return each(left, right, [](float first, float second) { return first > second ? first : second; });
    }

    /// One bit for each lane in which `left <= right`.
    friend unsigned at_most(Lanes left, Lanes right) {
        unsigned bits = 0;
        for (std::size_t lane = 0; lane < left.values_.size(); ++lane) {
            bits |= static_cast<unsigned>(left.values_[lane] <= right.values_[lane]) << lane;
        }
        return bits;
    }

    /// Infinity in the lanes whose bits are not set.
    friend Lanes only(Lanes lanes, unsigned chosen) {
        for (std::size_t lane = 0; lane < lanes.values_.size(); ++lane) {
            lanes.values_[lane] = ((chosen >> lane) & 1U) != 0 ? lanes.values_[lane] : INFINITY;
        }
        return lanes;
    }

    /// Puts `first_tag` plus the lane's number in place of each value's bits under the mask.
    friend Lanes tagged(Lanes lanes, unsigned mask, unsigned first_tag) {
        for (float& value : lanes.values_) {
            value = std::bit_cast<float>((std::bit_cast<unsigned>(value) & ~mask) | first_tag++);
        }
        return lanes;
    }

    friend float least_of(Lanes lanes) { return std::ranges::min(lanes.values_); }

private:
    template <class Operation>
    static Lanes each(Lanes left, Lanes right, Operation operation) {
        for (std::size_t lane = 0; lane < left.values_.size(); ++lane) {
            left.values_[lane] = operation(left.values_[lane], right.values_[lane]);
        }
        return left;
    }

    std::array<float, 8> values_;
};

}  // namespace trowel
