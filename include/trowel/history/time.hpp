#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace trowel {

/// A moment in real time. The core is given it, and reads no clock.
using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

/// Reads an ISO 8601 date or time, such as `2026-03-01T18:30:00Z`, or an age before `now`, such as `90s`, `2h` or
/// `1d12h`. A time that has no offset is in UTC. Nothing if the text is neither.
[[nodiscard]] std::optional<Timestamp> parse_time(std::string_view text, Timestamp now);
/// As in `2026-03-01T18:30:00.000Z`.
[[nodiscard]] std::string format_time(Timestamp time);

}  // namespace trowel
