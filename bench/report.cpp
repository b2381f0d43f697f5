#include "report.hpp"

#include <cmath>
#include <format>
#include <iostream>

namespace trowel::bench {
namespace {

void print_line(const std::string& what, const std::string& ours, const std::string& peer, const std::string& ratio,
                const std::string& target) {
    std::cout << std::format("| {:<60} | {:<26} | {:<48} | {:>5} | {:<22} |\n", what, ours, peer, ratio, target)
              << std::flush;
}

std::string rounded(double value) {
    const int decimals = value < 1 ? 2 : static_cast<int>(value < 10);
    return std::format("{:.{}f}", value, value == std::floor(value) ? 0 : decimals);
}

std::string describe(const Figure& figure, const std::string& unit) {
    const std::string checks = figure.checked > 0 ? std::format(", {} of {} wrong", figure.wrong, figure.checked) : "";
    return std::format("{} {}{}", rounded(figure.value), unit, checks);
}

std::string describe_target(const Row& row) {
    const auto verdict = [](bool is_met) { return is_met ? "met" : "MISSED"; };
    std::string target;
    if (row.most > 0) {
        target = std::format("{} {}: {}", row.most, row.unit, verdict(row.ours.value <= row.most));
    }
    if (row.least_ratio > 0) {
        target += std::format("{}{:.3g} times: {}", target.empty() ? "" : "; ", row.least_ratio,
                              verdict(row.theirs.value >= row.least_ratio * row.ours.value));
    }
    return target;
}

}  // namespace

Report::Report() {
    print_line("What", "Trowel", "Peer", "Ratio", "Target");
    print_line("---", "---", "---", "---:", "---");
}

void Report::add(const Row& row) {
    const bool has_peer = !row.peer.empty();
    print_line(row.what, describe(row.ours, row.unit), has_peer ? row.peer + ": " + describe(row.theirs, row.unit) : "",
               has_peer ? rounded(row.theirs.value / row.ours.value) : "", describe_target(row));
    all_right_ = all_right_ && row.ours.wrong == 0;
}

void Report::skip(const std::string& what, const std::string& why) {
    print_line(what, "skipped", why, "", "");
}

}  // namespace trowel::bench
