#include "server/routes.hpp"

#include "server/caching.hpp"
#include "server/responses.hpp"

#include <trowel/world/names.hpp>

namespace trowel::app {
namespace {

using Routed = std::variant<HttpResponse, AdmittedPlayer>;

constexpr std::size_t longest_join_request = 2048;
constexpr std::size_t most_pages = 1000;
/// Twice the pages that the room allows, since each may have a dead connection as well.
constexpr std::size_t most_sockets_per_player = 32;

std::string cookie_in(const HttpRequest& request, const ServerContext& context) {
    return cookie_named(context.authenticator.cookie_name(), request);
}

JoinRequest join_request_in(const HttpRequest& request, const std::string& sent, const ServerContext& context) {
    const Json body = sent.empty() ? Json::object() : Json::parse(sent, nullptr, false);
    const auto text = [&](const char* field) {
        if (!body.is_object() || (body.contains(field) && !body[field].is_string())) {
            throw HttpError{400, "bad-request", "The body must be a JSON object, in which key and name are texts."};
        }
        return body.contains(field) ? std::optional(body[field].get<std::string>()) : std::nullopt;
    };
    return {cookie_in(request, context), text("key").value_or(""), text("name"),
            body.contains("switch") && body["switch"] == true};
}

asio::awaitable<HttpResponse> join(const HttpRequest& request, ServerContext& context) {
    const std::string body = co_await request.read_body(longest_join_request);
    const Admission admission = co_await context.authenticator.admit(join_request_in(request, body, context));
    const bool is_in = !admission.name.empty();
    HttpResponse response = in_json({{"name", is_in ? Json(admission.name) : Json()},
                                     {"role", name_of(admission.role)},
                                     {"game", context.room.rules().game.name},
                                     {"world", context.authenticator.world_identity()}});
    if (is_in) {
        response.headers.emplace_back("Set-Cookie",
                                      cookie_header(request, context.authenticator.cookie_name(), admission.cookie));
    }
    co_return response;
}

asio::awaitable<HttpResponse> invite(const HttpRequest& request, ServerContext& context) {
    const Invitation invitation =
        co_await context.authenticator.invitation(cookie_in(request, context), request.method == "POST");
    co_return in_json({{"mark", invitation.mark},
                       {"link", invitation.link.empty() ? Json() : Json(invitation.link)},
                       {"address", context.addresses.for_others()},
                       {"local", context.addresses.is_for_this_machine_alone()}});
}

asio::awaitable<AdmittedPlayer> enter(const HttpRequest& request, ServerContext& context) {
    std::string cookie = cookie_in(request, context);
    const PlayerId player = co_await context.authenticator.recognise(cookie);
    // Visitors cannot fill it, and there is always room for an owner.
    const Role role = context.room.world().players().at(player).role;
    if (role != Role::owner && context.metrics.pages >= (role == Role::visitor ? most_pages / 2 : most_pages)) {
        throw HttpError{503, "busy", "The room is full."};
    }
    if (context.pages.count_of(player) >= most_sockets_per_player) {
        throw HttpError{503, "busy", "You have too many pages open on this world."};
    }
    // Last, so that a plain request can learn why a WebSocket was refused.
    if (!request.is_upgrade) {
        throw HttpError{400, "bad-request",
                        "The WebSocket did not get through. A proxy must pass on the Upgrade header."};
    }
    co_return AdmittedPlayer{player, std::move(cookie)};
}

asio::awaitable<HttpResponse> serve_member(const HttpRequest& request, ServerContext& context) {
    const PlayerId player = co_await context.authenticator.recognise(cookie_in(request, context));
    if (request.target.path == "/history") {
        co_return co_await context.history.serve(request, context.room, player);
    }
    const auto handle = request.target.path == "/import" ? &Transfers::import_file : &Transfers::export_file;
    co_return co_await (context.transfers.*handle)(request, player);
}

bool is_for_backends(std::string_view path) {
    return path == "/run" || path == "/events";
}

bool is_for_monitors(std::string_view path) {
    return path == "/healthz" || path == "/metrics";
}

bool is_members_post(std::string_view path) {
    return path == "/import" || path == "/export" || path == "/history";
}

asio::awaitable<HttpResponse> serve_backend(const HttpRequest& request, ServerContext& context) {
    std::string secret = bearer_key_in(request);
    if (!co_await context.authenticator.is_backend_key(secret)) {
        throw HttpError{401, "bad-key", "This needs a key that trowel key has printed, as Authorization: Bearer KEY."};
    }
    if (request.target.path == "/events") {
        if (request.method != "GET") {
            co_return only("GET");
        }
        co_return co_await context.events.open(request, context.room, context.authenticator, std::move(secret));
    }
    if (request.method != "POST") {
        co_return only("POST");
    }
    const auto counted = std::make_shared<Counted<>>(context.backend_requests);
    HttpResponse response = co_await context.backend.run(request, std::move(secret));
    response.kept = counted;
    co_return response;
}

HttpResponse health(const ServerContext& context) {
    if (context.metrics.disk_failure) {
        return in_words(503, "cannot save: " + *context.metrics.disk_failure);
    }
    return context.is_stopping ? in_words(503, "stopping") : in_words(200, "ok");
}

HttpResponse look_up(const HttpRequest& request, const ServerContext& context) {
    if (!only_reads(request)) {
        return only("GET, HEAD");
    }
    if (request.target.path == "/healthz") {
        return health(context);
    }
    if (request.target.path == "/metrics") {
        return metrics_response(context.metrics.report(WorldGauges::of(context.room.world(), context.metrics)));
    }
    return file_response(request, context.folders);
}

asio::awaitable<Routed> dispatch(const HttpRequest& request, ServerContext& context) {
    const std::string& path = request.target.path;
    if (!is_route_of_room(path) || is_for_monitors(path)) {
        co_return look_up(request, context);
    }
    if (context.is_stopping) {
        const bool is_alone = context.owner.expired();
        throw HttpError{503, "stopping", is_alone ? "The server is stopping." : "This world is closing. Ask again."};
    }
    const bool may_write = path == "/run" || path == "/join" || path == "/invite";
    const auto admitted = may_write ? std::make_unique<Counted<>>(context.admitted_requests) : nullptr;
    if (is_for_backends(path)) {
        co_return co_await serve_backend(request, context);
    }
    if (path == "/room") {
        co_return co_await enter(request, context);
    }
    if (path == "/join" && request.method == "POST") {
        co_return co_await join(request, context);
    }
    if (path == "/invite" && (request.method == "POST" || request.method == "GET")) {
        co_return co_await invite(request, context);
    }
    if (is_members_post(path) && request.method == "POST") {
        co_return co_await serve_member(request, context);
    }
    co_return only(path == "/invite" ? "GET, POST" : "POST");
}

}  // namespace

/// A monitor comes by whatever name its network has for the room. What it is told names nobody, and changes nothing. So
/// does a backend, and no web page can borrow its key.
bool is_for_programs(std::string_view path) {
    return is_for_monitors(path) || is_for_backends(path);
}

bool is_route_of_room(std::string_view path) {
    return path == "/room" || path == "/join" || path == "/invite" || is_members_post(path) || is_for_programs(path);
}

asio::awaitable<Routed> route(HttpRequest request, ServerContext& context) {
    if (auto refusal = refuse_other_site(request, context.addresses, is_for_programs(request.target.path))) {
        co_return std::move(*refusal);
    }
    HttpError refusal{};
    try {
        co_return co_await dispatch(request, context);
    } catch (const HttpError& error) {
        refusal = error;
    } catch (const std::runtime_error& failure) {
        refusal = {503, "not-saved", std::string("The server's disk has failed: ") + failure.what()};
    }
    co_return response_to(refusal, context.authenticator.is_public());
}

}  // namespace trowel::app
