#include "base/text.hpp"

#include <trowel/rules/refusal.hpp>

#include <algorithm>
#include <array>

namespace trowel {
namespace {

struct Wording {
    std::string_view name;
    std::string_view line;
};

constexpr std::array<Wording, reason_count> wordings{{
    {"invalid", "That cannot be done"},
    {"out-of-bounds", "That is outside the world"},
    {"out-of-range", "That is too far away"},
    {"not-allowed", "You may not do that here"},
    {"occupied", "That place is taken"},
    {"blocked", "Something is in the way"},
    {"not-stored", "That is not in your storage"},
    {"world-full", "The world is full"},
    {"player-full", "You have built all that you may"},
    {"no-resource", "You do not have enough"},
    {"not-saved", "That could not be saved"},
    {"too-fast", "That was too fast"},
    {"unsupported", "Nothing would hold that"},
}};

}  // namespace

Refusal::Refusal(Reason why, std::string_view cause)
    : reason(why), detail(first_characters(cause, max_detail_characters)) {}

std::string_view name_of(Reason reason) {
    return wordings[static_cast<std::size_t>(reason)].name;
}

std::optional<Reason> reason_named(std::string_view name) {
    const auto found = std::ranges::find(wordings, name, &Wording::name);
    return found == wordings.end() ? std::nullopt : std::optional(static_cast<Reason>(found - wordings.begin()));
}

std::string_view line_for(Reason reason) {
    return wordings[static_cast<std::size_t>(reason)].line;
}

}  // namespace trowel
