#include "net/messages.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

static_assert(max_objects_per_command <= provisional_ids_per_request);

Refusal offline() {
    return Refusal(Reason::not_saved, "Not connected to the server");
}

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

}  // namespace

/// Acts on one message from the room.
class Replica::Inbox {
public:
    explicit Inbox(Replica& replica) : replica_(replica) {}

    void operator()(wire::Farewell& farewell) { replica_.give_up(std::move(farewell.reason)); }

    void operator()(wire::Welcome& welcome) {
        replica_.disconnect();
        replica_.rules_.game = std::move(welcome.rules.game);
        replica_.rules_.held = welcome.rules.held;
        replica_.world_.set_up(replica_.rules_.game.setting());
        replica_.player_ = welcome.player;
        replica_.undo_depth_ = welcome.depth;
        replica_.live_ = true;
        replica_.host_.on_welcome();
        replica_.host_.on_changes(commit(replica_.world_, writes_to_match(replica_.world_, std::move(welcome.world))));
    }

    void operator()(const wire::Update& update) {
        auto& pending = replica_.pending_;
        const bool is_answer = update.answered != 0;
        if (!replica_.live_ || (is_answer && (pending.empty() || pending.front().sequence != update.answered))) {
            replica_.give_up("The room sent a message out of order.");
            return;
        }
        replica_.undo_depth_ = update.depth.value_or(replica_.undo_depth_);
        // A drag that went as predicted needs no second pass over its thousands of parts.
        const bool as_predicted = is_answer && pending.front().predicted.forward() == update.writes;
        Changes changes = as_predicted ? Changes() : replica_.rewind();
        if (is_answer) {
            pending.pop_front();
            adopt_ids(provisional_ids(update.answered), update.answer.created);
        }
        if (!as_predicted) {
            changes.append(commit(replica_.world_, update.writes));
            changes.append(replica_.replay());
        }
        if (is_answer) {
            replica_.host_.on_answer(update.answered, update.answer);
        }
        replica_.host_.on_changes(changes);
    }

private:
    void adopt_ids(const IdRange& provisional, const IdRange& confirmed) {
        for (Pending& pending : replica_.pending_) {
            for (ObjectId& id : pending.command ? targets_of(*pending.command) : std::span<ObjectId>()) {
                id = renamed(id, provisional, confirmed);
            }
        }
    }

    Replica& replica_;
};

void Replica::connect() {
    farewell_.clear();
    host_.send(wire::encode(wire::Hello()));
}

void Replica::receive(ByteView message) {
    if (!farewell_.empty()) {
        return;
    }
    if (std::optional<wire::ToPage> decoded = wire::decode_to_page(message)) {
        std::visit(Inbox(*this), *decoded);
    } else {
        give_up("The page could not read a message from the room.");
    }
}

void Replica::disconnect() {
    live_ = false;
    const Changes changes = rewind();
    pending_.clear();
    host_.on_changes(changes);
}

void Replica::give_up(std::string reason) {
    farewell_ = std::move(reason);
    disconnect();
}

std::optional<Refusal> Replica::check(const Command& command) const {
    const Result<Plan> planned = plan(command, last_sequence_ + 1);
    return planned ? std::nullopt : std::optional(planned.refusal());
}

std::optional<Refusal> Replica::submit(Command command) {
    const Result<Plan> planned = plan(command, last_sequence_ + 1);
    if (!planned) {
        return planned.refusal();
    }
    // With each named once, a legal command always fits a message.
    drop_repeated_targets(command);
    last_created_ = planned->created;
    pending_.push_back({++last_sequence_, command, predict(world_, *planned)});
    host_.send(wire::encode(wire::Request{last_sequence_, pending_.front().sequence, std::move(command)}));
    host_.on_changes(pending_.back().predicted);
    return std::nullopt;
}

Result<Sequence> Replica::drop_file(ByteView file, const Landing& landing) {
    if (!live_) {
        return offline();
    }
    if (file.size() > max_import_bytes) {
        return file_too_large();
    }
    if (!is_within_limits(landing.point)) {
        return past_coordinate_limit();
    }
    pending_.push_back({++last_sequence_, std::nullopt, {}});
    host_.send(wire::encode(wire::DroppedFile{last_sequence_, landing, file}));
    return last_sequence_;
}

Result<Plan> Replica::plan(const Command& command, Sequence sequence) const {
    if (!live_) {
        return offline();
    }
    // Only the room has the history, so nothing is predicted.
    if (is_one_of<Undo, Redo>(command)) {
        return Plan();
    }
    return judge(rules_, world_, Actor::as(player_), command, provisional_ids(sequence).first);
}

/// Takes back every prediction, which leaves the world that the room has confirmed.
Changes Replica::rewind() {
    Changes predicted;
    for (Pending& pending : pending_) {
        predicted.append(std::exchange(pending.predicted, {}));
    }
    return commit(world_, predicted.backward());
}

/// Predicts each unanswered command again. One that the world now refuses shows nothing while it awaits its answer.
Changes Replica::replay() {
    Changes changes;
    for (Pending& pending : pending_) {
        if (!pending.command) {
            continue;
        }
        if (const Result<Plan> planned = plan(*pending.command, pending.sequence)) {
            pending.predicted = predict(world_, *planned);
            changes.append(pending.predicted);
        }
    }
    return changes;
}

}  // namespace trowel
