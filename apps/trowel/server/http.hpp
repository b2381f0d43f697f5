#pragma once

#include <boost/asio/awaitable.hpp>

#include <filesystem>
#include <functional>
#include <variant>
#include <vector>

namespace trowel::app {

namespace asio = boost::asio;

/// Why a request is refused.
struct TurnedAway {
    unsigned status;    ///< HTTP's.
    std::string error;  ///< For programs.
    std::string line;   ///< For the player.
};

/// What matters of an HTTP request. A header that it lacks is empty.
struct HttpRequest {
    std::string method;
    std::string path;
    std::string query;  ///< What follows the question mark.
    std::string host;
    std::string origin;
    std::string cookies;
    bool is_upgrade = false;
    /// A body is not read until a route knows who is sending it. Throws `TurnedAway` if it is longer than `most`.
    std::function<asio::awaitable<std::string>(std::size_t most)> read_body;
};

struct HttpResponse {
    unsigned status = 200;
    std::string_view type = "text/plain; charset=utf-8";
    std::variant<std::string, std::filesystem::path> content{};
    std::vector<std::pair<std::string_view, std::string>> headers{};
    std::shared_ptr<void> kept{};  ///< Until it has been sent.
};

}  // namespace trowel::app
