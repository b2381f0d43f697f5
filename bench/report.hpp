#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace trowel::bench {

/// Times, in microseconds.
class Samples {
public:
    /// Times the call, and answers its result.
    template <class Call>
    auto time(Call call) {
        const auto start = std::chrono::steady_clock::now();
        auto result = call();
        add(std::chrono::steady_clock::now() - start);
        return result;
    }

    void add(std::chrono::duration<double, std::micro> time) { times_.push_back(time.count()); }

    [[nodiscard]] double percentile(double share) const;
    [[nodiscard]] double median() const { return percentile(0.5); }

private:
    std::vector<double> times_;
};

/// A figure, with how many of the answers behind it were wrong.
struct Figure {
    double value = 0;
    int wrong = 0;
    int checked = 0;
};

/// One line of the table. Less is better in every figure.
struct Row {
    std::string what;
    std::string unit;
    Figure ours;
    std::string peer{};
    Figure theirs{};
    double least_ratio = 0;  ///< The target, if it is a lead over the peer.
    double most = 0;         ///< The target, if it is a bound on the figure.
};

/// Prints a Markdown table, a row at a time.
class Report {
public:
    Report();

    void add(const Row& row);
    static void skip(const std::string& what, const std::string& why);
    /// A missed target is shown, but only a wrong answer of ours is a failure.
    [[nodiscard]] bool all_right() const { return all_right_; }

private:
    bool all_right_ = true;
};

void measure_drops(Report& report);
void measure_drags(Report& report);
void measure_memory(Report& report);
void measure_falls(Report& report);
void measure_files(Report& report);
void measure_load(Report& report);

}  // namespace trowel::bench
