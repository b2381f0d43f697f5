// The operations on a world's history.

#include "base/text.hpp"
#include "history/operations.hpp"
#include "script/operation.hpp"
#include "script/records.hpp"

#include <trowel/net/room.hpp>

namespace trowel::script {
namespace {

bool is_recorded_op(std::string_view op) {
    const auto is_edit = [&](const Operation& each) {
        return each.name == op && each.kind != Operation::Kind::read_only;
    };
    return std::ranges::any_of(common_operations(), is_edit) || std::ranges::any_of(host_operations(), is_edit) ||
           std::ranges::count(std::array{timer_op, decay_op, rest_op, fall_op}, op) > 0;
}

std::optional<Timestamp> read_time(const Call& call, const Field& field) {
    const auto text = call.fields.optional<std::string>(field);
    const Room* room = call.target.room();
    const Timestamp now = room != nullptr ? room->history_time().value_or(Timestamp()) : Timestamp();
    const std::optional<Timestamp> time = text ? parse_time(*text, now) : std::nullopt;
    if (text && !time) {
        call.fields.reject(std::string(field.name) + " must be like 2026-03-01T18:30:00Z, or an age like 2h");
    }
    return time;
}

EntryNumber read_entry_number(Fields& fields, const Field& field) {
    const std::optional<std::int64_t> number = fields.optional<std::int64_t>(field);
    if (number && *number < 1) {
        fields.reject("Entries are numbered from 1");
    }
    return static_cast<EntryNumber>(std::max<std::int64_t>(number.value_or(0), 0));
}

HistoryFilter read_filter(const Call& call) {
    Fields& fields = call.fields;
    HistoryFilter filter;
    filter.player = fields.optional<PlayerId>({"player", "Who asked. An empty name is the game alone."});
    filter.id = fields.optional<ObjectId>({"id", "An object or an area."}).value_or(ObjectId::none);
    const auto low = fields.optional<Vec3>({"low", "One corner of a box."});
    const auto high = fields.optional<Vec3>({"high", "The opposite corner."});
    if (low && high) {
        filter.box = Bounds{glm::min(*low, *high), glm::max(*low, *high)};
    } else if (low || high) {
        fields.reject("Give low and high together");
    }
    filter.since = read_time(call, {"since", "A time in ISO 8601, or an age such as 2h."});
    filter.until = read_time(call, {"until", "A time in ISO 8601, or an age such as 2h."});
    const auto op = fields.optional<std::string>({"of_op", "The operation of the entries."});
    if (op && !is_recorded_op(*op)) {
        fields.reject("No entry can have the op " + *op);
    }
    filter.op = op.value_or("");
    // An id of 0 must match nothing, and must not count as left out.
    if (fields.has("id") && filter.id == ObjectId::none) {
        fields.reject("Ids are numbered from 1");
    }
    return filter;
}

/// Calls `ask` with a reply for the room, and answers what `convert` makes of that. If the room is not done by then,
/// the answer goes to the target's `late_reply`.
template <class Value, class Ask>
Reply answer_of_room(const Call& call, Json (*convert)(const Value&, const World&), Ask ask) {
    call.fields.finish();
    Room* room = call.target.room();
    if (room == nullptr) {
        return Refusal(Reason::not_allowed, "Only the room has the history");
    }
    struct Pending {
        std::optional<Reply> reply;
        std::function<void(Reply)> late;
    };
    const auto pending = std::make_shared<Pending>();
    ask(*room, [pending, convert, room](const Result<Value>& result) {
        Reply reply = result ? Reply(convert(*result, room->world())) : result.refusal();
        if (pending->late) {
            pending->late(std::move(reply));
        } else {
            pending->reply = std::move(reply);
        }
    });
    if (std::optional<Reply>& reply = pending->reply; reply) {
        return std::move(*reply);
    }
    pending->late = std::exchange(call.target.late_reply, nullptr);
    if (!pending->late) {
        throw std::logic_error("The room will answer that later, so the line needs on_late_answer");
    }
    return Json::object();
}

Json number_or_null(std::uint64_t number) {
    return number != 0 ? Json(number) : nullptr;
}

Json json_of_page(const HistoryPage& page, const World& world) {
    Json entries = Json::array();
    for (const HistoryEntry& entry : page.entries) {
        Json& fields = entries.emplace_back(Json::object());
        fields["entry"] = entry.entry;
        fields["time"] = format_time(entry.time);
        fields["player"] = to_json(entry.player, world);
        fields["op"] = entry.op;
        if (!entry.verb.empty()) {
            fields["verb"] = entry.verb;
        }
        if (entry.part_of != 0) {
            fields["part_of"] = entry.part_of;
        }
        fields["ids"] = entry.ids;
    }
    Json answer = Json::object();
    answer["next"] = number_or_null(page.next.value_or(0));
    answer["entries"] = std::move(entries);
    return answer;
}

Json json_of_report(const RollbackReport& report, const World& /*world*/) {
    Json answer{{"restored", report.restored},
                {"balances", report.balances},
                {"entry", number_or_null(report.entry)},
                {"skipped", Json::array()}};
    for (const auto& [id, why, entry] : report.skipped) {
        answer["skipped"].push_back(
            {{"id", number_or_null(static_cast<std::uint64_t>(id))}, {"why", name_of(why)}, {"entry", entry}});
    }
    if (report.cut_off_at) {
        answer["warnings"] = Json::array({"the history goes back only to " + format_time(*report.cut_off_at)});
    }
    return answer;
}

Reply history(const Call& call) {
    HistoryQuery query{.filter = read_filter(call)};
    if (const EntryNumber before = read_entry_number(call.fields, {"before", "The `next` of the last page."})) {
        query.before = before;
    }
    const auto limit = call.fields.optional<std::int64_t>({"limit", "The most entries to answer: 50, or up to 1,000."});
    query.limit = limit ? static_cast<std::size_t>(std::max<std::int64_t>(*limit, 0)) : query.limit;
    return answer_of_room(call, json_of_page, [&](Room& room, const auto& reply) {
        room.read_history(call.actor, std::move(query), reply);
    });
}

Reply rollback(const Call& call) {
    RollbackRequest request{read_filter(call), read_entry_number(call.fields, {"entry", "In place of filters."}),
                            call.dry};
    return answer_of_room(call, json_of_report, [&](Room& room, const auto& reply) {
        room.roll_back(call.actor, std::move(request), reply);
    });
}

}  // namespace

std::span<const Operation> history_operations() {
    static constexpr auto table = std::to_array<Operation>({
        {"history", history, Operation::Kind::history, "Lists what was done and by whom, newest first.",
         "entries: history_entries, next: integer?"},
        {"rollback", rollback, Operation::Kind::history, "Takes back the entries that match, and spares later work.",
         "restored: integer, balances: integer, entry: integer?, skipped: skips, warnings?: strings"},
    });
    return table;
}

}  // namespace trowel::script
