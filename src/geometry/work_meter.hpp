#pragma once

#include <algorithm>
#include <cstdint>

namespace trowel {

/// Bounds work that players' builds decide the size of. It counts steps and not time, so that a run repeats exactly.
/// A step is some 15 nanoseconds: one test of a box.
class WorkMeter {
public:
    /// With no limit.
    WorkMeter() = default;
    explicit WorkMeter(std::uint64_t limit) : limit_(limit) {}

    /// From now on it takes this many more steps.
    void allow(std::uint64_t steps) { limit_ = spent_ + steps; }

    /// Raises the limit, unless it has been passed.
    void extend(std::uint64_t steps) { limit_ += is_exhausted() ? 0 : steps; }

    /// To be called before the work is done. False if that is past the limit, and from then on.
    bool spend(std::uint64_t steps) {
        spent_ = std::min(spent_ + steps, limit_ + 1);
        return !is_exhausted();
    }

    /// Counts work that had a limit of its own, and so does not use up this one.
    void add_unlimited(std::uint64_t steps) {
        spent_ += steps;
        limit_ += steps;
    }

    void exhaust() { limit_ = spent_++; }

    [[nodiscard]] bool is_exhausted() const { return spent_ > limit_; }
    [[nodiscard]] std::uint64_t spent() const { return spent_; }

private:
    std::uint64_t limit_ = std::uint64_t{1} << 62U;
    std::uint64_t spent_ = 0;
};

}  // namespace trowel
