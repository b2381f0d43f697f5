#pragma once

#include "rules/plan.hpp"
#include "world/object_refs.hpp"

#include <trowel/rules/judge.hpp>

// Taking back a step. `wanted` goes from what the step left to what it found, with each record once, by ascending id.
namespace trowel {

/// Nothing unless it has been written.
[[nodiscard]] std::optional<Trait> written_trait(const World& world, const TraitKey& key);
/// An object without what has happened to it by itself or in passing, which overtakes nobody's edit.
[[nodiscard]] std::optional<Object> as_edited(std::optional<Object> object);
/// The action that a change amounts to.
[[nodiscard]] Action action_of(ObjectRef before, ObjectRef after);
/// The edit that takes an object from how it is `now` back to how an edit that was `made` found it.
[[nodiscard]] Edit edit_back(const World& world, std::optional<Object> now, const Edit& made, WorkMeter& meter);

/// Whether taking it back would destroy what somebody has done since.
[[nodiscard]] bool is_overtaken(const World& world, const Changes& wanted);

/// For a step that is not overtaken. The plan refers to `consequential`, which is as `Outcome` has it.
[[nodiscard]] Result<Plan> judge_reversal(const Rules& rules, const World& world, PlayerId player, Changes wanted,
                                          std::span<const ObjectId> consequential, WorkMeter& meter);

}  // namespace trowel
