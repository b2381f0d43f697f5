#include "server/routes.hpp"

#include "server/caching.hpp"

#include <trowel/world/names.hpp>

#include <nlohmann/json.hpp>

namespace trowel::app {
namespace {

using Json = nlohmann::ordered_json;
using Routed = std::variant<HttpResponse, Entrant>;

constexpr std::size_t longest_knock = 2048;
constexpr std::size_t most_pages = 1000;
/// Twice the pages that the room allows, since each may have a dead connection as well.
constexpr std::size_t most_sockets_per_player = 32;

HttpResponse in_words(unsigned status, const std::string& line) {
    return {.status = status, .content = line + "\n"};
}

HttpResponse in_json(const Json& body, unsigned status = 200) {
    return {status, "application/json", body.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"};
}

HttpResponse only(const std::string& methods) {
    HttpResponse response = in_words(405, "This takes only " + methods + ".");
    response.headers.emplace_back("Allow", methods);
    return response;
}

std::string cookie_in(const HttpRequest& request, const Site& site) {
    const std::string cookies = "; " + request.cookies;
    const std::string label = "; " + site.doorkeeper.cookie_name() + "=";
    const std::size_t start = cookies.find(label);
    const std::string rest = start == std::string::npos ? "" : cookies.substr(start + label.size());
    return rest.substr(0, rest.find(';'));
}

/// No script can read it, and no other site have it sent. With no path, it is for the folder that the page is in.
std::string cookie_header(const HttpRequest& request, const Site& site, const std::string& cookie) {
    constexpr int longest_that_browsers_allow = 400 * 24 * 60 * 60;
    return site.doorkeeper.cookie_name() + "=" + cookie + "; Max-Age=" + std::to_string(longest_that_browsers_allow) +
           "; HttpOnly; SameSite=Strict" + (request.origin.starts_with("https:") ? "; Secure" : "");
}

Knock knock_in(const HttpRequest& request, const std::string& sent, const Site& site) {
    const Json body = sent.empty() ? Json::object() : Json::parse(sent, nullptr, false);
    const auto text = [&](const char* field) {
        if (!body.is_object() || (body.contains(field) && !body[field].is_string())) {
            throw TurnedAway{400, "bad-request", "The body must be a JSON object, in which key and name are texts."};
        }
        return body.contains(field) ? std::optional(body[field].get<std::string>()) : std::nullopt;
    };
    return {cookie_in(request, site), text("key").value_or(""), text("name"),
            body.contains("switch") && body["switch"] == true};
}

asio::awaitable<HttpResponse> join(const HttpRequest& request, Site& site) {
    const std::string body = co_await request.read_body(longest_knock);
    const Admission admission = co_await site.doorkeeper.admit(knock_in(request, body, site));
    const bool is_in = !admission.name.empty();
    HttpResponse response = in_json({{"name", is_in ? Json(admission.name) : Json()},
                                     {"role", name_of(admission.role)},
                                     {"game", site.room.rules().game.name},
                                     {"world", site.doorkeeper.world_identity()}});
    if (is_in) {
        response.headers.emplace_back("Set-Cookie", cookie_header(request, site, admission.cookie));
    }
    co_return response;
}

asio::awaitable<HttpResponse> invite(const HttpRequest& request, Site& site) {
    const Invitation invitation =
        co_await site.doorkeeper.invitation(cookie_in(request, site), request.method == "POST");
    co_return in_json({{"mark", invitation.mark},
                       {"link", invitation.link.empty() ? Json() : Json(invitation.link)},
                       {"address", site.addresses.for_others()},
                       {"local", site.addresses.is_for_this_machine_alone()}});
}

asio::awaitable<Entrant> enter(const HttpRequest& request, Site& site) {
    std::string cookie = cookie_in(request, site);
    const PlayerId player = co_await site.doorkeeper.recognise(cookie);
    // Visitors cannot fill it, and there is always room for an owner.
    const Role role = site.room.world().players().at(player).role;
    if (role != Role::owner && site.metrics.pages >= (role == Role::visitor ? most_pages / 2 : most_pages)) {
        throw TurnedAway{503, "busy", "The room is full."};
    }
    if (site.pages.count_of(player) >= most_sockets_per_player) {
        throw TurnedAway{503, "busy", "You have too many pages open on this world."};
    }
    // Last, so that a plain request can learn why a WebSocket was refused.
    if (!request.is_upgrade) {
        throw TurnedAway{400, "bad-request",
                         "The WebSocket did not get through. A proxy must pass on the Upgrade header."};
    }
    co_return Entrant{player, std::move(cookie)};
}

asio::awaitable<HttpResponse> transfer(const HttpRequest& request, Site& site) {
    const PlayerId player = co_await site.doorkeeper.recognise(cookie_in(request, site));
    const auto handle = request.target.path == "/import" ? &Transfers::import_file : &Transfers::export_file;
    co_return co_await (site.transfers.*handle)(request, player);
}

HttpResponse health(const Site& site) {
    if (site.metrics.disk_failure) {
        return in_words(503, "cannot save: " + *site.metrics.disk_failure);
    }
    return site.is_stopping ? in_words(503, "stopping") : in_words(200, "ok");
}

HttpResponse look_up(const HttpRequest& request, const Site& site) {
    if (request.method != "GET" && request.method != "HEAD") {
        return only("GET, HEAD");
    }
    if (request.target.path == "/healthz") {
        return health(site);
    }
    if (request.target.path == "/metrics") {
        return {.type = "text/plain; version=0.0.4; charset=utf-8", .content = site.metrics.report(site.room.world())};
    }
    const std::optional<PageFile> file = find_page_file(site.folders, request.target.path);
    return file ? cacheable_response(request, *file) : in_words(404, "There is no such file.");
}

asio::awaitable<Routed> dispatch(const HttpRequest& request, Site& site) {
    const std::string& path = request.target.path;
    const bool is_transfer = path == "/import" || path == "/export";
    if (path != "/room" && path != "/join" && path != "/invite" && !is_transfer) {
        co_return look_up(request, site);
    }
    if (site.is_stopping) {
        throw TurnedAway{503, "stopping", "The server is stopping."};
    }
    if (path == "/room") {
        co_return co_await enter(request, site);
    }
    if (path == "/join" && request.method == "POST") {
        co_return co_await join(request, site);
    }
    if (path == "/invite" && (request.method == "POST" || request.method == "GET")) {
        co_return co_await invite(request, site);
    }
    if (is_transfer && request.method == "POST") {
        co_return co_await transfer(request, site);
    }
    co_return only(path == "/invite" ? "GET, POST" : "POST");
}

}  // namespace

asio::awaitable<Routed> route(HttpRequest request, Site& site) {
    // A monitor comes by whatever name its network has for the room. What it is told names nobody, and changes nothing.
    const bool is_for_monitors = request.target.path == "/healthz" || request.target.path == "/metrics";
    if (!is_for_monitors && !site.addresses.admits_host(request.host)) {
        co_return in_words(403, "This room does not go by that name. To give it one, serve it with --url.");
    }
    if (!site.addresses.admits_origin(request.origin, request.host)) {
        co_return in_words(403, "This room answers only its own page. Behind a proxy, serve it with --url.");
    }
    TurnedAway refusal{};
    try {
        co_return co_await dispatch(request, site);
    } catch (const TurnedAway& turned_away) {
        refusal = turned_away;
    } catch (const std::runtime_error& failure) {
        refusal = {503, "not-saved", std::string("The server's disk has failed: ") + failure.what()};
    }
    co_return in_json({{"error", refusal.error}, {"line", refusal.line}, {"public", site.doorkeeper.is_public()}},
                      refusal.status);
}

}  // namespace trowel::app
