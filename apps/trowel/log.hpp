#pragma once

#include <string>
#include <string_view>

// Lines on standard error, for whoever runs the program.
namespace trowel::app {

/// Whatever it holds, it stays one line, and cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

void print_notice(std::string_view notice);
void print_warning(const std::string& warning);

/// For a player's text within a notice, so that it cannot pass for the rest.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace trowel::app
