#pragma once

#include <string>
#include <string_view>

// Lines on standard error, for whoever runs the program.
namespace trowel::app {

/// Whatever it holds, it stays one line, and cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

void print_notice(std::string_view notice);
void print_warning(const std::string& warning);

/// While it lives, this thread's notices say which world they are about. The name must outlive it.
class WorldInLog {
public:
    explicit WorldInLog(std::string_view name);
    ~WorldInLog();
    WorldInLog(const WorldInLog&) = delete;
    WorldInLog& operator=(const WorldInLog&) = delete;

private:
    std::string_view outer_;
};

/// For a player's text within a notice, so that it cannot pass for the rest.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace trowel::app
