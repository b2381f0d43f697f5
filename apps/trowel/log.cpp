#include "log.hpp"

#include <format>
#include <iomanip>
#include <iostream>
#include <mutex>
#include <sstream>
#include <utility>

namespace trowel::app {
namespace {

thread_local std::string_view world_in_log;

}  // namespace

std::string printable(std::string_view text) {
    std::string line;
    unsigned char previous = 0;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_high_control = previous == 0xC2 && byte < 0xA0;
        if (is_high_control) {
            line.pop_back();
        }
        line += byte < ' ' || byte == 0x7F || is_high_control ? std::format("\\u{:04x}", byte) : std::string(1, letter);
        previous = byte;
    }
    return line;
}

void print_notice(std::string_view notice) {
    static std::mutex turn;
    const std::string subject = world_in_log.empty() ? "" : std::format("world {}: ", world_in_log);
    const std::scoped_lock lock(turn);
    // A log that could not take one line may take the next.
    std::cerr.clear();
    std::cerr << "trowel: " + subject + printable(notice) + '\n';
}

WorldInLog::WorldInLog(std::string_view name) : outer_(std::exchange(world_in_log, name)) {}

WorldInLog::~WorldInLog() {
    world_in_log = outer_;
}

void print_warning(const std::string& warning) {
    print_notice("warning: " + warning);
}

std::string in_quotes(std::string_view text) {
    return (std::ostringstream() << std::quoted(text)).str();
}

}  // namespace trowel::app
