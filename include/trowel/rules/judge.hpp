#pragma once

#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/rules/refusal.hpp>

namespace trowel {

/// What an allowed command would do.
struct Plan {
    Writes writes{};
    IdRange created{};
};

/// The one pipeline, for a ghost on a page and a command in the room. It checks the request, then access, then
/// clearance, then the world's limit, and answers the first refusal. New objects are numbered from `first_id`.
[[nodiscard]] Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                                 ObjectId first_id);

/// What a command did.
struct Outcome {
    Changes changes{};
    IdRange created{};
};

/// Judges a command and, if it is allowed, commits it.
[[nodiscard]] Result<Outcome> execute(const Rules& rules, World& world, const Actor& actor, const Command& command);

}  // namespace trowel
