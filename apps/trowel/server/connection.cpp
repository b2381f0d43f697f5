#include "server/connection.hpp"

#include "server/page_socket.hpp"
#include "server/routes.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace trowel::app {
namespace {

using Response = http::response<http::string_body>;

constexpr std::chrono::seconds patience(30);

/// The page runs only its own scripts, and talks only to its own server.
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "connect-src 'self' data: blob:; frame-ancestors 'none'";

/// Only this machine can connect, so a page is the world's owner unless it asks to play as somebody else.
PlayerId admit(Room& room, const std::string& asked_name) {
    const std::string name = asked_name.empty() ? "builder" : asked_name;
    if (asked_name.empty() || room.world().player_named(name) == PlayerId::none) {
        room.submit(Actor::game(), Join{{name, name == "builder" ? Role::owner : Role::member}}, {});
    }
    return room.world().player_named(name);
}

Response respond(const HttpRequest& request, http::status status, PageFile content) {
    Response response(status, request.version(), std::move(content.body));
    response.set(http::field::content_type, content.type);
    response.set(http::field::cache_control, "no-cache");
    response.set("Content-Security-Policy", content_policy);
    response.set("X-Content-Type-Options", "nosniff");
    response.keep_alive(request.keep_alive());
    response.prepare_payload();
    if (request.method() == http::verb::head) {
        response.body().clear();
    }
    return response;
}

Response complain(const HttpRequest& request, http::status status, const std::string& cause) {
    return respond(request, status, {"text/plain; charset=utf-8", cause + "\n"});
}

bool is_from_own_page(const HttpRequest& request) {
    return is_local_request(request[http::field::host], request[http::field::origin]);
}

Response answer(const HttpRequest& request, const Site& site) {
    if (!is_from_own_page(request)) {
        return complain(request, http::status::forbidden, "This room answers only its own page, on this machine.");
    }
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
        Response response = complain(request, http::status::method_not_allowed, "Only GET and HEAD are served.");
        response.set(http::field::allow, "GET, HEAD");
        return response;
    }
    if (std::optional<PageFile> file = find_page_file(site.folders, request.target())) {
        return respond(request, http::status::ok, std::move(*file));
    }
    return complain(request, http::status::not_found, "There is no such file.");
}

}  // namespace

asio::awaitable<void> serve_connection(asio::ip::tcp::socket socket, Site site) {
    socket.set_option(asio::ip::tcp::no_delay(true));
    beast::tcp_stream stream(std::move(socket));
    beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
        HttpRequest request;
        stream.expires_after(patience);
        co_await http::async_read(stream, buffer, request);
        const std::optional<std::string> player = player_asking_for_room(request.target());
        if (beast::websocket::is_upgrade(request) && player && is_from_own_page(request)) {
            co_await serve_page_socket(std::move(stream), std::move(request), site.room, admit(site.room, *player));
            co_return;
        }
        Response response = answer(request, site);
        keep_alive = response.keep_alive();
        co_await http::async_write(stream, response);
    }
}

}  // namespace trowel::app
