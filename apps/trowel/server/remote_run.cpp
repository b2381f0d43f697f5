#include "server/remote_run.hpp"

#include "commands.hpp"
#include "log.hpp"
#include "server/addresses.hpp"
#include "server/http.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <nlohmann/json.hpp>

#include <iostream>

// `trowel run --url`, which is a client of `POST /run`.
namespace trowel::app {
namespace {

namespace http = boost::beast::http;

/// Small enough that the room's players do not wait for it.
constexpr std::size_t most_lines_sent_at_once = 1000;
constexpr std::size_t enough_bytes_to_send = std::size_t{1} << 20U;

http::response<http::string_body> post_to(const WebAddress& address, const std::string& target, const std::string& key,
                                          std::string body) {
    http::request<http::string_body> request(http::verb::post, target, 11, std::move(body));
    request.set(http::field::host, address.origin.substr(address.origin.find("//") + 2));
    request.set(http::field::authorization, "Bearer " + key);
    request.set(http::field::content_type, "application/jsonl");
    request.keep_alive(false);
    request.prepare_payload();

    asio::io_context context;
    asio::ip::tcp::socket socket(context);
    asio::connect(socket, asio::ip::tcp::resolver(context).resolve(
                              address.host, std::to_string(address.port == 0 ? 80 : address.port)));
    http::write(socket, request);
    boost::beast::flat_buffer buffer;
    http::response_parser<http::string_body> parser;
    parser.body_limit(boost::none);
    http::read(socket, buffer, parser);
    return parser.release();
}

}  // namespace

std::string answers_to(const std::string& url, const std::string& key, std::string lines, std::size_t first_line) {
    const WebAddress address = parse_web_address(url).value_or(WebAddress());
    if (address.is_secure) {
        throw std::runtime_error("run --url has no TLS; use the server's own http:// address, or POST /run with curl");
    }
    try {
        auto response =
            post_to(address, address.path + "run?line=" + std::to_string(first_line), key, std::move(lines));
        if (response.result() == http::status::ok) {
            return std::move(response.body());
        }
        const auto body = nlohmann::ordered_json::parse(response.body(), nullptr, false);
        const bool is_ours = body.is_object() && body.contains("line") && body["line"].is_string();
        throw std::runtime_error(
            url + " answered " + std::to_string(response.result_int()) +
            (is_ours ? ": " + printable(body["line"].get<std::string>()) : ", so it may be no room"));
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error("no answer from " + url + " to line " + std::to_string(first_line) + ": " +
                                 error.code().message());
    }
}

int run_remotely(const Arguments& arguments) {
    if (arguments.key.empty() || printable(arguments.key) != arguments.key) {
        throw std::runtime_error("--url needs a key that trowel key has printed, as --key or in TROWEL_KEY");
    }
    const std::string url = checked_url(arguments.url.value_or(""));
    std::ios::sync_with_stdio(false);
    bool has_failed = false;
    std::string lines;
    std::string line;
    std::size_t first_line = 1;
    for (std::size_t number = 1; std::cout && std::getline(std::cin, line); ++number) {
        lines += line + '\n';
        // What has arrived already goes in the same request, and so in the same commit.
        const bool has_room = number + 1 - first_line < most_lines_sent_at_once && lines.size() < enough_bytes_to_send;
        if (has_room && std::cin.rdbuf()->in_avail() > 0) {
            continue;
        }
        const std::string answers =
            answers_to(url, arguments.key, std::exchange(lines, {}), std::exchange(first_line, number + 1));
        has_failed = has_failed || ("\n" + answers).find("\n{\"ok\":false,\"error\":") != std::string::npos;
        std::cout << answers << std::flush;
    }
    return has_failed ? 1 : 0;
}

}  // namespace trowel::app
