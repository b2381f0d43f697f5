#pragma once

#include "base/existing.hpp"
#include "base/huge_pages.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"
#include "world/object_refs.hpp"

#include <trowel/rules/judge.hpp>

#include <map>
#include <utility>

// The pipeline's first step: whether a command makes sense, and what it would write.
namespace trowel {

struct Request {
    const Rules& rules;
    const World& world;
    Actor actor;
    ObjectId first_id;
    const Game& game = rules.game;
};

[[nodiscard]] Result<Plan> plan_request(const Request& request, const Command& command);
/// With the edits of the pieces that are carried. It sets the meter's limit.
[[nodiscard]] Result<Plan> plan_with_carried(const Request& request, const Command& command, WorkMeter& meter);

// In placing_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const PlaceParts& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const PlaceBuild& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Demolish& command);

// In editing_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Translate& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Turn& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Reposition& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Mirror& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Resize& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Scale& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetProperties& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetAttachment& command);
/// A plan that moves each object by its own offset.
[[nodiscard]] Result<Plan> plan_offsets(const World& world, const std::map<ObjectId, Vec3>& offsets);

// In grouping_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Group& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Ungroup& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RenameGroup& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Regroup& command);

// In aligning_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Align& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Distribute& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Extend& command);

// In time_of_day.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const SetTimeOfDay& command);

// In piece_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const PlacePieces& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const MovePiece& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const StorePieces& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const GrantPiece& command);

// In health_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Damage& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Repair& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Upgrade& command);

// In motion_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Use& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Settle& command);

// In player_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Join& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetRole& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RemovePlayer& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetTrust& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetTeam& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const Tell& command);

// In verbs.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const Act& command);
/// Why a player may not use a verb that makes sense: for reach, or for who they are.
[[nodiscard]] std::optional<Refusal> check_may_act(const Rules& rules, const World& world, PlayerId player,
                                                   const Act& command, WorkMeter& meter);

// In record_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const SetArea& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetGuest& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RemoveArea& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SetTrait& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const AddToTrait& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const SaveBlueprint& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RemoveBlueprint& command);

// In restoring_requests.cpp.
[[nodiscard]] Result<Plan> plan(const Request& request, const RestoreObject& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RestoreArea& command);
[[nodiscard]] Result<Plan> plan(const Request& request, const RestoreBlueprint& command);

[[nodiscard]] inline Refusal invalid(std::string_view detail) {
    return Refusal(Reason::invalid, detail);
}

inline constexpr const char* too_many_attachments = "One edit takes at most 4 MiB of attachments, lights and signs";

/// Whether whoever asks may put an attachment of this name on an object.
[[nodiscard]] inline bool may_attach(const Request& request, const std::string& name) {
    return request.actor.is_game() || std::ranges::count(request.game.rules.attachments, name) > 0;
}

[[nodiscard]] std::optional<Refusal> check_count(std::uint64_t count);
[[nodiscard]] std::optional<Refusal> check_blueprint_name(const std::string& name);
/// Whether a world could hold the part where it is.
[[nodiscard]] std::optional<Refusal> check_sound(const Part& part);

/// For an object that stands before and after: `alter` if it takes the same space, and otherwise `move`.
[[nodiscard]] Action action_between(ObjectRef before, ObjectRef after);

/// `invalid` unless the palette has the piece and the variant.
[[nodiscard]] Result<Piece> new_piece(const Request& request, const std::string& name, const std::string& variant);

/// The piece in the storage that the player's pieces go to.
[[nodiscard]] Piece put_in_storage(const Game& game, const World& world, PlayerId player, Piece piece);

/// As `put_down`, but refusing a placement that is not of the piece's kind, or is out of bounds.
[[nodiscard]] Result<Piece> put_within_bounds(const World& world, Piece piece, const Placement& placement);

/// As `put_within_bounds` where it is, but a grounded piece takes the ground's level there.
[[nodiscard]] Result<Piece> ground_within_bounds(const World& world, Piece piece);

/// As a player who takes hold of it finds it. It exists.
[[nodiscard]] Object as_grabbed(const World& world, ObjectId id);

/// A plan of one edit for each id, in ascending order. `change(object)` makes a copy of the object what it is to
/// become, and answers a refusal or nothing. A loose part that is moved is taken from where it has got to, and counts
/// as put where it goes.
template <class Change>
[[nodiscard]] Result<Plan> plan_edits_in_place(const World& world, const std::vector<ObjectId>& ids, Action action,
                                               Change change) {
    const auto targets = checked_targets(world, ids);
    if (!targets) {
        return targets.refusal();
    }
    Plan planned;
    reserve_in_huge_pages(planned.edits, targets->size());
    for (const ObjectId id : *targets) {
        Edit& edit = planned.edits.emplace_back();
        edit.action = action;
        edit.id = id;
        edit.before = world.object(id);
        edit.after = edit.before;
        if (action == Action::move && world.is_loose(id)) {
            edit.after = as_grabbed(world, id);
        }
        if (std::optional<Refusal> refusal = edit.after ? change(*edit.after) : no_such_object(id)) {
            return std::move(*refusal);
        }
    }
    return planned;
}

/// Puts what an object has become in its place, or answers why it cannot.
[[nodiscard]] inline std::optional<Refusal> replace_with(Result<Object> changed, Object& object) {
    if (!changed) {
        return changed.refusal();
    }
    object = std::move(*changed);
    return std::nullopt;
}

/// As `plan_edits_in_place`, where `after(object)` gives a `Result<Object>`.
template <class After>
[[nodiscard]] Result<Plan> plan_edits(const World& world, const std::vector<ObjectId>& ids, Action action,
                                      After after) {
    return plan_edits_in_place(world, ids, action,
                               [&](Object& object) { return replace_with(after(std::exchange(object, {})), object); });
}

}  // namespace trowel
