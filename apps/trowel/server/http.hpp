#pragma once

#include "urls.hpp"

#include <boost/asio/awaitable.hpp>

#include <filesystem>
#include <functional>
#include <variant>
#include <vector>

namespace trowel::app {

namespace asio = boost::asio;

/// Why a request is refused.
struct HttpError {
    unsigned status;    ///< HTTP's.
    std::string error;  ///< For programs.
    std::string line;   ///< For the player.
};

using BodySink = std::function<void(std::string_view bytes)>;

/// What matters of an HTTP request. A header that it lacks is empty.
struct HttpRequest {
    std::string method;
    RequestTarget target;
    std::string host;
    std::string origin;
    std::string cookies;
    std::string accept_encoding;
    std::string if_none_match;
    std::string authorization;
    std::string idempotency_key;
    std::string last_event_id;
    bool is_upgrade = false;
    std::uint64_t content_length = 0;
    /// A body is not read until a route knows who is sending it, and a client that awaits `100 Continue` is not asked
    /// for it until then. Throws `HttpError` if it is longer than `most`.
    std::function<asio::awaitable<void>(std::uint64_t most, BodySink take)> stream_body;

    [[nodiscard]] asio::awaitable<std::string> read_body(std::size_t most) const {
        std::string body;
        body.reserve(content_length <= most ? content_length : 0);
        co_await stream_body(most, [&](std::string_view bytes) { body += bytes; });
        co_return body;
    }
};

/// A body that is made only as fast as the client takes it.
struct StreamedBody {
    std::optional<std::uint64_t> size = 0;               ///< Without one, the body ends when the connection does.
    std::function<asio::awaitable<std::string>()> read;  ///< The next bytes, or none at the end.
};

struct HttpResponse {
    unsigned status = 200;
    std::string_view type = "text/plain; charset=utf-8";
    std::variant<std::string, std::filesystem::path, StreamedBody> content{};
    std::vector<std::pair<std::string_view, std::string>> headers{};
    std::shared_ptr<void> kept{};  ///< Until it has been sent.
};

}  // namespace trowel::app
