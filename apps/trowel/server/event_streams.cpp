#include "server/event_streams.hpp"

#include "server/clock.hpp"
#include "server/threads.hpp"

#include <trowel/script/detail/bindings.hpp>

#include <charconv>

namespace trowel::app {
namespace {

constexpr std::size_t most_event_streams = 32;
/// The largest command with all its consequences, and a little more.
constexpr std::size_t most_unsent_events = 250'000;
constexpr std::size_t events_per_write = 100;
constexpr std::size_t events_per_fetch = 2000;
constexpr std::chrono::milliseconds between_looks_for_events(10);
/// A comment is sent this often, which keeps proxies from closing the connection and shows when its reader has gone.
constexpr double seconds_between_key_checks = 2;

/// The header comes first, since a browser sends it on reconnecting to the same address.
std::optional<EntryNumber> entry_to_resume_after(const HttpRequest& request) {
    const std::optional<std::string> given =
        request.last_event_id.empty() ? request.target.parameter("after") : request.last_event_id;
    if (!given) {
        return std::nullopt;
    }
    EntryNumber entry = 0;
    const auto [end, error] = std::from_chars(given->data(), given->data() + given->size(), entry);
    if (error != std::errc() || end != given->data() + given->size()) {
        throw HttpError{400, "bad-request", "The entry to resume after must be a whole number."};
    }
    return entry;
}

std::string id_line(EntryNumber entry) {
    return "id: " + std::to_string(entry) + "\n";
}

}  // namespace

void EventStreams::add(const Event& event) {
    const auto edit = streams_.empty() ? nullptr : std::make_shared<const Edit>(event.edit);
    for (Stream& stream : streams_) {
        stream.is_overrun = stream.is_overrun || stream.unsent.size() == most_unsent_events;
        if (!stream.is_overrun) {
            stream.unsent.push_back({edit, event.entry, event.ends_entry});
        }
    }
}

asio::awaitable<HttpResponse> EventStreams::open(const HttpRequest& request, Room& room, Authenticator& authenticator,
                                                 std::string secret) {
    if (streams_.size() == most_event_streams) {
        throw HttpError{503, "busy", "A room streams its events to 32 readers at most."};
    }
    const std::optional<EntryNumber> after = entry_to_resume_after(request);
    const auto stream = streams_.emplace(streams_.end());
    HttpResponse response{.type = "text/event-stream"};
    response.headers.emplace_back("X-Accel-Buffering", "no");
    response.kept = std::shared_ptr<void>(nullptr, [this, stream](void* /*nothing*/) { streams_.erase(stream); });
    stream->opened = room.last_entry();
    stream->fetched = after.value_or(stream->opened);
    if (stream->fetched > stream->opened) {
        throw HttpError{410, "gone", "This world has not come to that entry. It may have been restored from a backup."};
    }
    if (after) {
        co_await fetch_missed(*stream, room);
    }
    response.content = StreamedBody{std::nullopt, [stream, &room, &authenticator, secret = std::move(secret)] {
                                        return read(*stream, room, authenticator, secret);
                                    }};
    co_return response;
}

asio::awaitable<void> EventStreams::fetch_missed(Stream& stream, Room& room) {
    const HistoryQuery query{
        .before = stream.opened + 1, .limit = events_per_fetch, .after = stream.fetched, .max_edits = events_per_fetch};
    Result<HistoryPage> page = co_await reply_to<Result<HistoryPage>>(
        [&](auto reply) { room.read_history(Actor::game(), query, std::move(reply)); });
    if (!page || page->complete_after > stream.fetched) {
        throw HttpError{410, "gone", page ? "The history no longer goes back to that entry." : page.refusal().detail};
    }
    for (HistoryEntry& entry : page->entries) {
        std::erase_if(entry.edits, [](const Edit& edit) { return edit.action == Action::grant; });
        for (Edit& edit : entry.edits) {
            const bool is_last = &edit == &entry.edits.back();
            stream.missed.push_back({std::make_shared<const Edit>(std::move(edit)), entry.entry, is_last});
        }
    }
    stream.fetched = page->next.value_or(stream.opened);
}

asio::awaitable<std::string> EventStreams::read(Stream& stream, Room& room, Authenticator& authenticator,
                                                const std::string& secret) {
    const auto is_check_due = [&] { return seconds_now() >= stream.checked_at + seconds_between_key_checks; };
    try {
        while (stream.missed.empty() && stream.fetched < stream.opened && !is_check_due()) {
            co_await fetch_missed(stream, room);
        }
    } catch (const HttpError&) {
        co_return "";
    }
    while (stream.missed.empty() && stream.unsent.empty() && !stream.is_overrun && !is_check_due()) {
        co_await pause_for(between_looks_for_events);
    }
    if (is_check_due()) {
        // The first has an id, so that a reader can resume even before it has had an event.
        const bool has_id = stream.checked_at == -unlimited && stream.missed.empty() && room.history_time();
        const std::string comment = ":\n" + (has_id ? id_line(stream.fetched) : "") + "\n";
        stream.checked_at = seconds_now();
        co_return co_await authenticator.is_backend_key(secret) ? comment : "";
    }
    std::deque<UnsentEvent>& events = stream.missed.empty() ? stream.unsent : stream.missed;
    std::string text;
    for (std::size_t left = std::min(events.size(), events_per_write); left > 0; --left) {
        const auto& [edit, entry, ends_entry] = events.front();
        text += ends_entry ? id_line(entry) : "";
        text += "data: " + json_of(Event{kind_of_event(*edit), edit->player, *edit, entry}, room.world()) + "\n\n";
        events.pop_front();
    }
    co_return text;
}

}  // namespace trowel::app
