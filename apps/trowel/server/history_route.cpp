#include "server/history_route.hpp"

#include "server/threads.hpp"

#include <trowel/net/detail/parcel.hpp>

#include <nlohmann/json.hpp>

namespace trowel::app {
namespace {

constexpr std::size_t longest_history_request = 4096;
/// All share one thread, so no player may have more than a page's few.
constexpr std::size_t most_waiting_per_player = 3;
constexpr std::size_t entries_in_sight = 20;
constexpr std::size_t most_replayed_edits = 50'000;

template <class Value>
Value unless_refused(Result<Value> result) {
    if (result) {
        return std::move(*result);
    }
    const auto& [reason, detail] = result.refusal();
    const unsigned status = reason == Reason::not_allowed ? 403 : 400;
    throw HttpError{reason == Reason::not_saved ? 503 : status, std::string(name_of(reason)), detail};
}

Vec3 vector_in(const nlohmann::json& list) {
    const auto [x, y, z] = list.get<std::array<double, 3>>();
    return {x, y, z};
}

/// What lay on a line of sight, or else what was built in a box.
HistoryQuery query_in(const nlohmann::json& body) {
    if (body.contains("sight")) {
        const nlohmann::json& sight = body["sight"];
        const Ray ray{vector_in(sight.at("origin")), direction_of(vector_in(sight.at("direction"))).value_or(up)};
        return {.limit = entries_in_sight,
                .sight = RaySegment{ray, sight.at("length").get<double>()},
                .max_edits = most_replayed_edits};
    }
    return {.filter = {.box = Bounds{vector_in(body.at("low")), vector_in(body.at("high"))}},
            .limit = most_replayed_edits,
            .max_edits = most_replayed_edits};
}

RollbackRequest rollback_in(const nlohmann::json& fields, const Room& room) {
    RollbackRequest request{.entry = fields.value("entry", EntryNumber{0}), .dry = fields.value("dry", false)};
    if (fields.contains("player")) {
        request.filter.player = fields["player"].get<PlayerId>();
    }
    for (const auto& [name, time] :
         {std::pair("since", &request.filter.since), std::pair("until", &request.filter.until)}) {
        if (fields.contains(name)) {
            *time = parse_time(fields[name].get<std::string>(), room.history_time().value_or(Timestamp()));
            if (!*time) {
                throw HttpError{400, "invalid", "That is not a time."};
            }
        }
    }
    return request;
}

std::variant<HistoryQuery, RollbackRequest> history_request_in(const std::string& text, const Room& room) {
    try {
        const auto body = nlohmann::json::parse(text);
        if (body.contains("rollback")) {
            return rollback_in(body["rollback"], room);
        }
        return query_in(body);
    } catch (const nlohmann::json::exception&) {
        throw HttpError{400, "bad-request", "The body must be JSON, with a sight, a low and a high, or a rollback."};
    }
}

HttpResponse response_with(const HistoryPage& page) {
    const Bytes bytes = encode_history_page(page);
    return {.type = "application/octet-stream", .content = std::string(bytes.begin(), bytes.end())};
}

/// `time` lets the page confirm just what it has previewed, whatever its own clock says.
HttpResponse response_with(RollbackReport report, const RollbackRequest& request, Timestamp time) {
    std::map<std::string_view, std::size_t> skipped;
    for (const Skipped& each : report.skipped) {
        ++skipped[name_of(each.why)];
    }
    nlohmann::json summary{
        {"restored", report.restored}, {"balances", report.balances}, {"isCutOff", report.cut_off_at.has_value()},
        {"skipped", skipped},          {"entry", report.entry},       {"until", format_time(time)}};
    if (request.filter.since) {
        summary["since"] = format_time(*request.filter.since);
    }
    HttpResponse response = response_with({.entries = {{.edits = std::move(report.preview)}}});
    response.headers.emplace_back("Trowel-Report", summary.dump());
    return response;
}

}  // namespace

asio::awaitable<HttpResponse> HistoryRoute::serve(const HttpRequest& request, Room& room, PlayerId player) {
    const auto wanted = history_request_in(co_await request.read_body(longest_history_request), room);
    if (waiting_.count(player) >= most_waiting_per_player) {
        throw HttpError{503, "busy", "The room is still reading its history for you. Try again in a moment."};
    }
    const std::shared_ptr<void> turn(
        nullptr, [this, place = waiting_.insert(player)](void* /*nothing*/) { waiting_.erase(place); });
    if (const auto* query = std::get_if<HistoryQuery>(&wanted)) {
        co_return response_with(unless_refused(co_await reply_to<Result<HistoryPage>>(
            [&](auto reply) { room.read_history(Actor::as(player), *query, std::move(reply)); })));
    }
    const auto& rollback = std::get<RollbackRequest>(wanted);
    const Timestamp time = room.history_time().value_or(Timestamp());
    Result<RollbackReport> report = co_await reply_to<Result<RollbackReport>>(
        [&](auto reply) { room.roll_back(Actor::as(player), rollback, std::move(reply)); });
    co_return response_with(unless_refused(std::move(report)), rollback, time);
}

}  // namespace trowel::app
