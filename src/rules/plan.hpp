#pragma once

#include <trowel/rules/judge.hpp>

namespace trowel {

/// What an allowed command would do, before any hook adds to it.
struct Plan {
    std::vector<Edit> edits{};
    Writes other_writes{};  ///< Of players, areas, traits and blueprints.
    IdRange created{};
    bool is_reversal = false;  ///< Whether it is an undo's or a redo's.
};

/// The steps that `find_refusal` lists. New things are numbered from `first_id`.
[[nodiscard]] Result<Plan> judge(const Rules& rules, const World& world, const Actor& actor, const Command& command,
                                 ObjectId first_id);

/// Writes a plan with no hooks, as a page does to predict it.
Changes predict(World& world, const Plan& plan);

}  // namespace trowel
