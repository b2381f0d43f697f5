#include "rules/plan.hpp"
#include "rules/request.hpp"
#include "rules/targets.hpp"
#include "world/group_paths.hpp"
#include "world/soundness.hpp"

// What is restored is not judged again, but it must be something that a world can hold and save.
namespace trowel {
namespace {

using Verdict = std::optional<Refusal>;

// Far above what a world comes to, and far enough below the end that it can go on.
constexpr ObjectId highest_id{std::uint64_t{1} << 48U};
constexpr GroupId highest_group{2'000'000'000};

Verdict check_new(const Request& request, ObjectId id) {
    if (id < request.first_id) {
        return invalid("That id has been given out already");
    }
    return id > std::max(highest_id, request.first_id) ? Verdict(invalid("An id must be at most 2^48")) : std::nullopt;
}

Verdict check_joined(const World& world, PlayerId player) {
    return player == PlayerId::none || world.players().contains(player) ? std::nullopt
                                                                        : Verdict(invalid("No such player"));
}

Verdict check_holdable(const World& /*world*/, const Part& part) {
    if (part.put_at && part.anchored) {
        return invalid("Only a loose part can have left where it was put");
    }
    return part.put_at && !is_within_limits(part.put_at->position) ? past_coordinate_limit() : check_sound(part);
}

Verdict check_holdable(const World& world, const Piece& piece) {
    if (!piece.is_sound() || (piece.storage && piece.group != GroupId::none)) {
        return invalid("No world could hold that piece");
    }
    return check_joined(world, piece.storage.value_or(PlayerId::none));
}

Verdict check_object(const World& world, const Object& object) {
    GroupId highest = GroupId::none;
    for_each_level(group_path_of(object), [&](const GroupPath& level) { highest = std::max(highest, level.id()); });
    if (highest > highest_group) {
        return invalid("A group must be at most 2000000000");
    }
    const Verdict refusal = check_joined(world, placer_of(object));
    return refusal ? refusal : std::visit([&](const auto& either) { return check_holdable(world, either); }, object);
}

/// Gives the traits to what the plan makes.
Result<Plan> with_traits(Plan planned, const Traits& traits) {
    for (const auto& [name, value] : traits) {
        if (!is_trait_name(name) || !is_sound(value)) {
            return invalid("A trait's name or value is past its limit");
        }
        planned.other_writes.traits.push_back({{Holder::of(planned.created.first), name}, Trait{value}});
    }
    return planned;
}

}  // namespace

Result<Plan> plan(const Request& request, const RestoreObject& command) {
    for (const Verdict& refusal : {check_new(request, command.id), check_object(request.world, command.object)}) {
        if (refusal) {
            return *refusal;
        }
    }
    const Action action = is_stored(command.object) ? Action::grant : Action::restore;
    return with_traits({.edits = {{action, command.id, std::nullopt, command.object}}, .created = {command.id, 1}},
                       command.traits);
}

Result<Plan> plan(const Request& request, const RestoreArea& command) {
    if (const Verdict refusal = check_new(request, command.id)) {
        return *refusal;
    }
    const Result<Plan> planned =
        plan({request.rules, request.world, request.actor, command.id}, SetArea{.area = command.area});
    return planned ? with_traits(*planned, command.traits) : planned;
}

Result<Plan> plan(const Request& request, const RestoreBlueprint& command) {
    const auto& [author, build, traits] = command.blueprint;
    for (const Verdict& refusal :
         {check_blueprint_name(command.name), check_count(build.size()), check_joined(request.world, author)}) {
        if (refusal) {
            return *refusal;
        }
    }
    if (!is_sound(traits)) {
        return invalid("A trait's name or value is past its limit");
    }
    for (const Object& object : build) {
        if (const Verdict refusal = check_object(request.world, object)) {
            return *refusal;
        }
        if (const auto* part = std::get_if<Part>(&object);
            part != nullptr ? part->put_at.has_value() : is_stored(object)) {
            return invalid("A blueprint holds nothing that is stored or has rolled");
        }
    }
    return Plan{.other_writes = {.blueprints = {{command.name, command.blueprint}}}};
}

}  // namespace trowel
