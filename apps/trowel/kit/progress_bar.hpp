#pragma once

#include "system/system.hpp"

#include <format>
#include <iostream>

namespace trowel::app {

/// A bar on standard error. In a terminal it is redrawn in place, and elsewhere it is one line for each quarter.
class ProgressBar {
public:
    ProgressBar(const char* label, std::size_t total) : label_(label), total_(total) {}

    void advance() {
        constexpr std::size_t width = 24;
        ++done_;
        if (is_terminal_ || 4 * done_ / total_ > 4 * (done_ - 1) / total_) {
            std::cerr << std::format("{:<8}[{:<{}}] {} of {}{}", label_, std::string(width * done_ / total_, '#'),
                                     width, done_, total_, is_terminal_ && done_ < total_ ? '\r' : '\n');
        }
    }

private:
    const char* label_;
    std::size_t total_;
    std::size_t done_ = 0;
    bool is_terminal_ = is_standard_error_a_terminal();
};

}  // namespace trowel::app
