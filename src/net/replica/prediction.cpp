#include "net/replica/prediction.hpp"

#include "rules/targets.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"
#include "world/trait_writes.hpp"

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

static_assert(max_objects_per_command <= provisional_ids_per_request);

/// The writes that turn `world` into `wanted`.
Writes writes_to_match(const World& world, Writes wanted) {
    const auto add_removals = [](const auto& present, auto& writes) {
        const auto by_id = [](const auto& write) -> const auto& { return write.id; };
        std::ranges::sort(writes, {}, by_id);
        const std::size_t kept = writes.size();
        for (const auto& record : present) {
            if (!std::ranges::binary_search(std::span(writes).first(kept), record.id, {}, by_id)) {
                writes.push_back({record.id, std::nullopt});
            }
        }
    };
    const Writes present = world.contents();
    for_each_kind_of_record(add_removals, present, wanted);
    return wanted;
}

bool makes_exactly(const Writes& writes, const Changes& changes) {
    bool is_same = true;
    const auto matches = [](const auto& write, const auto& change) {
        return write.id == change.id && write.value == change.after;
    };
    for_each_kind_of_record(
        [&](const auto& written, const auto& changed) {
            is_same = is_same && std::ranges::equal(written, changed, matches);
        },
        writes, changes);
    return is_same;
}

}  // namespace

Changes commit_from_room(World& world, const Writes& writes) {
    Changes changes = WorldInternals::commit_unchecked(world, writes);
    Writes orphans;
    std::vector<ObjectId> ids = changes.object_ids();
    std::ranges::transform(changes.areas, std::back_inserter(ids), &Change<ObjectId, Area>::id);
    for (const ObjectId id : ids) {
        for (const auto& trait : world.written_traits(Holder::of(id))) {
            if (!exists(world, Holder::of(id))) {
                orphans.traits.push_back({trait.id, std::nullopt});
            }
        }
    }
    changes.append(WorldInternals::commit_unchecked(world, orphans));
    return changes;
}

Result<Plan> Prediction::plan(const Command& command, Sequence sequence) {
    // Only the room has the history, so nothing is predicted.
    if (is_one_of<Undo, Redo>(command)) {
        return Plan();
    }
    return rehearse(rules, world, Actor::as(player), command, provisional_ids(sequence).first);
}

Result<CommandBatch> Prediction::record(const Procedure& procedure, Sequence sequence) {
    CommandBatch made;
    const Result<Plan> planned =
        rehearse(rules, world, Actor::as(player), procedure, provisional_ids(sequence).first, &made);
    return planned ? Result<CommandBatch>(std::move(made)) : planned.refusal();
}

void Prediction::add(Pending request, const Plan& plan) {
    request.predicted = predict(world, plan);
    pending_.push_back(std::move(request));
}

Changes Prediction::confirm(const wire::Update& update) {
    const Writes& writes = update.writes;
    const std::span receipts = update.receipts;
    // A drag that went as predicted needs no second pass over its thousands of parts.
    if (receipts.size() == 1 && update.boundary_values.empty() && makes_exactly(writes, pending_.front().predicted)) {
        acknowledge(receipts);
        return {};
    }
    Changes changes = rewind();
    acknowledge(receipts);
    changes.append(commit_from_room(world, writes));
    set_boundary_values(update.boundary_values);
    changes.append(replay());
    return changes;
}

Changes Prediction::replace(Writes contents, std::span<const BoundaryValue> boundary_values, const Rules& new_rules,
                            std::span<const wire::Receipt> receipts) {
    Changes changes = rewind();
    acknowledge(receipts);
    rules.game = new_rules.game;
    rules.held = new_rules.held;
    world.set_up(rules.game.setting());
    changes.append(WorldInternals::commit_unchecked(world, writes_to_match(world, std::move(contents))));
    set_boundary_values(boundary_values);
    changes.append(replay());
    return changes;
}

void Prediction::set_boundary_values(std::span<const BoundaryValue> values) {
    if (SupportTable* support = WorldInternals::support(world); support != nullptr && !values.empty()) {
        support->set_boundary_values(world, values);
    }
}

void Prediction::acknowledge(std::span<const wire::Receipt> receipts) {
    for (const wire::Receipt& receipt : receipts) {
        pending_.pop_front();
        const IdRange provisional = provisional_ids(receipt.sequence);
        for (Pending& later : pending_) {
            replace_targets(later.command,
                            [&](ObjectId id) { return renamed(id, provisional, receipt.answer.created); });
        }
    }
}

/// Takes back every prediction, which leaves the world that the room has confirmed.
Changes Prediction::rewind() {
    Changes predicted;
    for (Pending& request : pending_) {
        predicted.append(std::exchange(request.predicted, {}));
    }
    return WorldInternals::commit_unchecked(world, predicted.backward());
}

/// Predicts each unanswered command again. One that the world now refuses shows nothing while it awaits its answer.
Changes Prediction::replay() {
    Changes changes;
    for (Pending& request : pending_) {
        if (const Result<Plan> planned = plan(request.command, request.sequence)) {
            request.predicted = predict(world, *planned);
            changes.append(request.predicted);
        }
    }
    return changes;
}

}  // namespace trowel
