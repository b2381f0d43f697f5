#include "world/text.hpp"

#include <trowel/rules/refusal.hpp>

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
    {"not-allowed", "You may not do that here"},
    {"blocked", "Something is in the way"},
    {"world-full", "The world is full"},
    {"not-saved", "That could not be saved"},
}};

}  // namespace

Refusal::Refusal(Reason why, std::string_view cause) : reason(why), detail(shortened(cause, max_detail_bytes)) {}

std::string_view name_of(Reason reason) {
    return wordings[static_cast<std::size_t>(reason)].name;
}

std::string_view line_for(Reason reason) {
    return wordings[static_cast<std::size_t>(reason)].line;
}

}  // namespace trowel
