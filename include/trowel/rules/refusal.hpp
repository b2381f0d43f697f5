#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace trowel {

/// Why a command is refused. The numbers are sent between room and client, so new reasons go at the end.
enum class Reason : std::uint8_t {
    invalid,
    out_of_bounds,
    out_of_range,
    not_allowed,
    occupied,
    blocked,
    not_stored,
    world_full,
    player_full,
    no_resource,
    not_saved,
    too_fast,
    unsupported,
};
inline constexpr int reason_count = static_cast<int>(Reason::unsupported) + 1;

inline constexpr std::size_t max_detail_characters = 64;

/// Why a command was refused: an ordinary answer, which a player can be shown. A refused command changes nothing.
struct Refusal {
    /// A `cause` that is longer than `max_detail_characters` is cut short.
    explicit Refusal(Reason why, std::string_view cause = {});

    Reason reason;
    std::string detail;

    bool operator==(const Refusal&) const = default;
};

/// A reason's name as scripts see it, such as `out-of-bounds`.
[[nodiscard]] std::string_view name_of(Reason reason);
[[nodiscard]] std::optional<Reason> reason_named(std::string_view name);
/// A reason's usual line for players, such as "That is outside the world". `Game::line_for` has a game's own.
[[nodiscard]] std::string_view line_for(Reason reason);

/// A value, or the refusal to give one. It converts to true if it holds the value.
template <class Value>
class [[nodiscard]] Result {
public:
    Result(Value value) : value_or_refusal_(std::move(value)) {}
    Result(Refusal refusal) : value_or_refusal_(std::move(refusal)) {}

    explicit operator bool() const { return std::holds_alternative<Value>(value_or_refusal_); }

    [[nodiscard]] Value& operator*() { return std::get<Value>(value_or_refusal_); }
    [[nodiscard]] const Value& operator*() const { return std::get<Value>(value_or_refusal_); }
    [[nodiscard]] Value* operator->() { return &**this; }
    [[nodiscard]] const Value* operator->() const { return &**this; }
    [[nodiscard]] const Refusal& refusal() const { return std::get<Refusal>(value_or_refusal_); }

private:
    std::variant<Value, Refusal> value_or_refusal_;
};

}  // namespace trowel
