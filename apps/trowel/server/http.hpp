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
    /// A body is not read until a route knows who is sending it, and a client that awaits `100 Continue` is not asked
    /// for it until then. Throws `HttpError` if it is longer than `most`.
    std::function<asio::awaitable<std::string>(std::size_t most)> read_body;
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
