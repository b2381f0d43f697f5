#include "worlds/lobby.hpp"

#include "access/secrets.hpp"
#include "log.hpp"
#include "server/responses.hpp"
#include "worlds/catalogs.hpp"

namespace trowel::app {
namespace {

constexpr const char* lobby_cookie = "trowel-lobby";
constexpr std::size_t most_worlds_of_a_browser = 3;
constexpr std::size_t longest_lobby_request = 1024;

std::string owner_link_of(const std::string& cookie, const std::string& world) {
    return derived_secret(cookie, world);
}

/// Nothing if the request only asks what there is.
std::optional<std::string> world_name_in(const std::string& sent) {
    const Json body = sent.empty() ? Json::object() : Json::parse(sent, nullptr, false);
    if (!body.is_object() || (body.contains("name") && !body["name"].is_string())) {
        throw HttpError{400, "bad-request", "The body must be a JSON object, in which name is a text."};
    }
    if (!body.contains("name")) {
        return std::nullopt;
    }
    check_world_name(body["name"]);
    return body["name"].get<std::string>();
}

}  // namespace

asio::awaitable<HttpResponse> Lobby::serve(const HttpRequest& request) {
    // A link from another site would come without the cookie, and have it replaced.
    if (request.method != "POST") {
        co_return only("POST");
    }
    std::string cookie = cookie_named(lobby_cookie, request);
    if (const std::string fresh = sodium_secrets().new_secret(); cookie.size() != fresh.size()) {
        cookie = fresh;
    }
    if (const std::optional<std::string> name = world_name_in(co_await request.read_body(longest_lobby_request))) {
        co_await on_thread(starts_, [&] { start_world(cookie, *name); });
    }
    HttpResponse response = co_await on_thread(host_.disks, [&] { return describe(cookie); });
    response.headers.emplace_back("Set-Cookie", cookie_header(request, lobby_cookie, cookie));
    co_return response;
}

/// Asking twice for one world starts it once.
void Lobby::start_world(const std::string& cookie, const std::string& name) const {
    if (host_.options.max_player_worlds == 0) {
        throw HttpError{403, "not-allowed", "On this server, only the host starts worlds."};
    }
    const std::string creator = sodium_secrets().hash_of(cookie);
    const std::vector<std::string> own = host_.catalog.created_by(creator);
    if (std::ranges::count(own, name) > 0) {
        return;
    }
    if (own.size() >= most_worlds_of_a_browser) {
        throw HttpError{403, "too-many", "You have started as many worlds as one player may."};
    }
    if (host_.catalog.count_created() >= host_.options.max_player_worlds) {
        throw HttpError{403, "full", "This server has all the worlds that it allows."};
    }
    if (host_.catalog.locate(name).exists ||
        !NewWorld(host_.catalog).add({name, owner_link_of(cookie, name), creator}, host_.game.starter)) {
        throw HttpError{409, "name-taken", "There is a world by that name already. Pick another."};
    }
    print_notice("a player has started the world " + name);
}

HttpResponse Lobby::describe(const std::string& cookie) const {
    Json started = Json::array();
    for (const std::string& name : host_.catalog.created_by(sodium_secrets().hash_of(cookie))) {
        started.push_back({{"name", name}, {"link", link_to(HostContext::path_of(name), owner_link_of(cookie, name))}});
    }
    return in_json({{"game", host_.game.game.name},
                    {"started", std::move(started)},
                    {"limit", std::min(most_worlds_of_a_browser, host_.options.max_player_worlds)}});
}

}  // namespace trowel::app
