#pragma once

#include "rules/command_descriptions.hpp"

#include <trowel/rules/command.hpp>

#include <string_view>

namespace trowel {

// The operations that a history has, and no command does.
inline constexpr std::string_view rollback_op = "rollback";
inline constexpr std::string_view timer_op = "timer";
inline constexpr std::string_view decay_op = "decay";
inline constexpr std::string_view rest_op = "rest";
inline constexpr std::string_view fall_op = "fall";

/// What a history calls a command that no script has named.
[[nodiscard]] inline std::string_view op_of(const Command& command) {
    if (const char* operation = info_of(command).operation) {
        return operation;
    }
    if (std::holds_alternative<Reposition>(command)) {
        return "move";
    }
    return std::holds_alternative<Settle>(command) ? rest_op : "batch";
}

}  // namespace trowel
