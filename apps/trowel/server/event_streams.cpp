#include "server/event_streams.hpp"

#include "server/clock.hpp"
#include "server/threads.hpp"

#include <trowel/script/detail/bindings.hpp>

namespace trowel::app {
namespace {

constexpr std::size_t most_event_streams = 32;
/// The largest command with all its consequences, and a little more.
constexpr std::size_t most_unsent_events = 250'000;
constexpr std::size_t events_per_write = 100;
constexpr std::chrono::milliseconds between_looks_for_events(10);
/// A comment is sent this often, which keeps proxies from closing the connection and shows when its reader has gone.
constexpr double seconds_between_key_checks = 2;

}  // namespace

void EventStreams::add(const Event& event) {
    const auto edit = streams_.empty() ? nullptr : std::make_shared<const Edit>(event.edit);
    for (Stream& stream : streams_) {
        stream.is_overrun = stream.is_overrun || stream.unsent.size() == most_unsent_events;
        if (!stream.is_overrun) {
            stream.unsent.emplace_back(event.kind, edit);
        }
    }
}

HttpResponse EventStreams::open(const World& world, Authenticator& authenticator, std::string secret) {
    if (streams_.size() == most_event_streams) {
        throw HttpError{503, "busy", "A room streams its events to 32 readers at most."};
    }
    const auto stream = streams_.emplace(streams_.end());
    const auto read_next = [stream, &world, &authenticator, secret = std::move(secret)] {
        return read(*stream, world, authenticator, secret);
    };
    return {.type = "text/event-stream",
            .content = StreamedBody{std::nullopt, read_next},
            .headers = {{"X-Accel-Buffering", "no"}},
            .kept = std::shared_ptr<void>(nullptr, [this, stream](void* /*nothing*/) { streams_.erase(stream); })};
}

asio::awaitable<std::string> EventStreams::read(Stream& stream, const World& world, Authenticator& authenticator,
                                                const std::string& secret) {
    while (stream.unsent.empty() && !stream.is_overrun &&
           seconds_now() < stream.checked_at + seconds_between_key_checks) {
        co_await pause_for(between_looks_for_events);
    }
    if (seconds_now() >= stream.checked_at + seconds_between_key_checks) {
        stream.checked_at = seconds_now();
        co_return co_await authenticator.is_backend_key(secret) ? ":\n\n" : "";
    }
    std::string text;
    for (std::size_t left = std::min(stream.unsent.size(), events_per_write); left > 0; --left) {
        const auto& [kind, edit] = stream.unsent.front();
        text += "data: " + json_of(Event{kind, edit->player, *edit}, world) + "\n\n";
        stream.unsent.pop_front();
    }
    co_return text;
}

}  // namespace trowel::app
