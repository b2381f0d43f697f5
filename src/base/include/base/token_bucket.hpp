#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

namespace trowel {

/// Refills at a steady rate, up to five seconds' worth. It may be overdrawn, so that no single cost is too large.
class TokenBucket {
public:
    explicit TokenBucket(double per_second) : per_second_(per_second), left_(per_second * seconds_saved) {}

    [[nodiscard]] bool has_any(double now) {
        left_ = std::min(left_ + (now - last_.value_or(now)) * per_second_, per_second_ * seconds_saved);
        last_ = now;
        return left_ >= 1;
    }

    void spend(std::size_t amount) { left_ -= static_cast<double>(amount); }

    /// False, and nothing is spent, if nothing was left.
    [[nodiscard]] bool try_spend(std::size_t amount, double now) {
        const bool can = has_any(now);
        spend(can ? amount : 0);
        return can;
    }

private:
    static constexpr double seconds_saved = 5;

    double per_second_;
    double left_;
    std::optional<double> last_;
};

}  // namespace trowel
