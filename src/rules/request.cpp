#include "rules/request.hpp"

#include <algorithm>

namespace trowel {
namespace {

Refusal invalid(std::string_view detail) {
    return Refusal(Reason::invalid, detail);
}

std::optional<Refusal> check_count(std::size_t count) {
    if (count == 0) {
        return invalid("A command needs at least one object");
    }
    if (count > max_objects_per_command) {
        return invalid("A command takes at most 100000 objects");
    }
    return std::nullopt;
}

class Planner {
public:
    Planner(const World& world, const Actor& actor, ObjectId first_id)
        : world_(world), actor_(actor), first_id_(first_id) {}

    Result<Plan> operator()(const PlaceParts& command) const {
        if (const auto refusal = check_count(command.parts.size())) {
            return *refusal;
        }
        Plan plan{.created = {first_id_, static_cast<std::uint32_t>(command.parts.size())}};
        plan.writes.parts.reserve(command.parts.size());
        for (Part part : command.parts) {
            if (const auto flaw = find_flaw(part)) {
                return invalid(*flaw);
            }
            if (!is_within_limits(part.solid.position)) {
                return past_coordinate_limit();
            }
            part.placed_by = actor_.player();
            plan.writes.parts.push_back({plan.created[plan.writes.parts.size()], std::move(part)});
        }
        return plan;
    }

    Result<Plan> operator()(const Translate& command) const {
        if (!is_finite(command.offset)) {
            return invalid("An offset must be finite");
        }
        const Vec3 offset = to_grain(command.offset);
        return plan_moves(command.ids, [&](Solid& solid) { solid.position += offset; });
    }

    Result<Plan> operator()(const Turn& command) const {
        const auto axis = direction_of(command.axis);
        if (!axis) {
            return invalid("An axis must be finite and not zero");
        }
        if (!std::isfinite(command.degrees) || !is_finite(command.pivot)) {
            return invalid("A turn's degrees and pivot must be finite");
        }
        if (!is_within_limits(command.pivot)) {
            return past_coordinate_limit();
        }
        const Rotation rotation = Rotation::about(*axis, command.degrees);
        const Mat3 matrix = rotation.matrix();
        const Vec3 pivot = to_grain(command.pivot);
        return plan_moves(command.ids, [&](Solid& solid) {
            solid.position = pivot + matrix * (solid.position - pivot);
            solid.rotation = rotation * solid.rotation;
        });
    }

    Result<Plan> operator()(const Demolish& command) const {
        const auto targets = checked_targets(world_, command.ids);
        if (!targets) {
            return targets.refusal();
        }
        Plan plan;
        for (const ObjectId id : *targets) {
            plan.writes.parts.push_back({id, std::nullopt});
        }
        return plan;
    }

    Result<Plan> operator()(const Join& command) const {
        const Player& player = command.player;
        if (player.name.empty() || player.name.size() > max_name_bytes) {
            return invalid("A player's name must be from 1 to 100 bytes");
        }
        if (static_cast<int>(player.role) >= role_count) {
            return invalid("No such role");
        }
        const PlayerId known = world_.player_named(player.name);
        return Plan{.writes = {.players = {{known != PlayerId::none ? known : next_player_id(), player}}}};
    }

private:
    template <class Move>
    [[nodiscard]] Result<Plan> plan_moves(const std::vector<ObjectId>& ids, Move move) const {
        const auto targets = checked_targets(world_, ids);
        if (!targets) {
            return targets.refusal();
        }
        Plan plan;
        plan.writes.parts.reserve(targets->size());
        for (const ObjectId id : *targets) {
            Part part = world_.part(id).value_or(Part());
            move(part.solid);
            if (!is_within_limits(to_grain(part.solid.position))) {
                return past_coordinate_limit();
            }
            plan.writes.parts.push_back({id, std::move(part)});
        }
        return plan;
    }

    [[nodiscard]] PlayerId next_player_id() const {
        const auto& players = world_.players();
        return PlayerId{players.empty() ? 1 : static_cast<std::uint32_t>(players.rbegin()->first) + 1};
    }

    const World& world_;
    Actor actor_;
    ObjectId first_id_;
};

}  // namespace

Refusal no_such_object(ObjectId id) {
    return invalid("No object has the id " + std::to_string(static_cast<std::uint64_t>(id)));
}

Refusal past_coordinate_limit() {
    return Refusal(Reason::out_of_bounds, "A coordinate must be within 100000 either way");
}

Result<std::vector<ObjectId>> checked_targets(const World& world, std::vector<ObjectId> ids) {
    sort_and_drop_repeats(ids);
    if (const auto refusal = check_count(ids.size())) {
        return *refusal;
    }
    const auto missing = std::ranges::find_if(ids, [&](ObjectId id) { return !world.contains(id); });
    if (missing != ids.end()) {
        return no_such_object(*missing);
    }
    return ids;
}

Result<Plan> plan_request(const World& world, const Actor& actor, const Command& command, ObjectId first_id) {
    const bool names_player = !actor.is_game() || actor.player() != PlayerId::none;
    if (names_player && !world.players().contains(actor.player())) {
        return invalid("That player has not joined");
    }
    return std::visit(Planner(world, actor, first_id), command);
}

}  // namespace trowel
