#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace trowel::bench {

/// Times, in microseconds.
class Samples {
public:
    /// Times the call, and answers its result.
    template <class Call>
    auto time(const Call& call) {
        const auto start = std::chrono::steady_clock::now();
        auto result = call();
        add(std::chrono::steady_clock::now() - start);
        return result;
    }

    void add(std::chrono::duration<double, std::micro> time) { times_.push_back(time.count()); }
    void add(const Samples& others) { times_.insert(times_.end(), others.times_.begin(), others.times_.end()); }

    [[nodiscard]] double percentile(double share) const {
        std::vector<double> sorted = times_;
        std::ranges::sort(sorted);
        return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
    }

    [[nodiscard]] double median() const { return percentile(0.5); }

private:
    std::vector<double> times_;
};

/// Goes through the steps three times from a fresh start, and keeps the least time of each. A pause that is a step's
/// own comes every time, and one that is the machine's does not.
template <class Start, class Step>
Samples steadiest_times(std::size_t count, Start start, Step step) {
    using Clock = std::chrono::steady_clock;
    std::vector<Clock::duration> least(count, Clock::duration::max());
    for (int round = 0; round < 3; ++round) {
        start();
        for (std::size_t index = 0; index < count; ++index) {
            const Clock::time_point began = Clock::now();
            static_cast<void>(step(index));
            least[index] = std::min(least[index], Clock::now() - began);
        }
    }
    Samples samples;
    for (const Clock::duration time : least) {
        samples.add(time);
    }
    return samples;
}

/// A figure, with how many of the answers behind it were wrong.
struct Figure {
    double value = 0;
    int wrong = 0;
    int checked = 0;

    void count_checks_of(const Figure& other) {
        wrong += other.wrong;
        checked += other.checked;
    }
};

}  // namespace trowel::bench
