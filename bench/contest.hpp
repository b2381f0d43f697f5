#pragma once

#include "report.hpp"

#include <functional>
#include <span>

namespace trowel::bench {

/// One way to answer some numbered questions about distances.
struct Contender {
    std::function<double(std::size_t question)> answer;
    double tolerance;
    Samples samples{};
    int wrong = 0;
    int checked = 0;

    [[nodiscard]] Figure at(double percentile) const { return {samples.percentile(percentile), wrong, checked}; }
};

/// They take turns, so that the machine's moods fall on all alike.
inline void hold_contest(std::initializer_list<Contender*> contenders, std::span<const double> right_answers) {
    constexpr int rounds = 9;
    for (int round = 0; round < rounds; ++round) {
        for (Contender* contender : contenders) {
            // Each is timed after a pass of its own, not in the caches that the one before it has left.
            Samples warm_up;
            for (Samples* kept : {&warm_up, &contender->samples}) {
                contender->wrong = 0;
                contender->checked = static_cast<int>(right_answers.size());
                for (std::size_t question = 0; question < right_answers.size(); ++question) {
                    const double answer = kept->time([&] { return contender->answer(question); });
                    contender->wrong += std::abs(answer - right_answers[question]) > contender->tolerance ? 1 : 0;
                }
            }
        }
    }
}

}  // namespace trowel::bench
