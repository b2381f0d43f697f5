#include "worlds/router.hpp"

#include "files.hpp"
#include "server/caching.hpp"
#include "server/clock.hpp"
#include "server/metrics_text.hpp"
#include "server/responses.hpp"
#include "server/routes.hpp"
#include "worlds/catalog_routes.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/detached.hpp>

namespace trowel::app {
namespace {

constexpr std::string_view world_prefix = "/w/";
constexpr std::string_view catalog_prefix = "/worlds/";
/// A request waits for a dead holder's lease to end.
constexpr double seconds_to_find_holder = Fleet::lease_time.count() + 4;
constexpr std::chrono::milliseconds between_tries_at_holder(200);

/// Every world's page takes its scripts from the root, so that a browser fetches them once for all. It is also
/// told where the lobby is.
std::string page_for_worlds(const Folders& folders) {
    const Result<std::string> page = read_file(folders.page / "index.html");
    if (!page) {
        throw std::runtime_error(page.refusal().detail);
    }
    return boost::replace_first_copy(boost::replace_all_copy(*page, "\"./assets/", "\"../../assets/"), "<title>",
                                     R"(<link rel="index" href="../../" /><title>)");
}

}  // namespace

Router::Router(const HostContext& host, OpenWorlds& worlds, Forwarder* forwarder, std::size_t most_connections)
    : host_(host),
      worlds_(worlds),
      forwarder_(forwarder),
      world_page_(page_for_worlds(host.folders)),
      most_connections_(most_connections) {}

void Router::take(asio::ip::tcp::socket socket) {
    if (connections_ >= most_connections_) {
        ++connections_refused_;
    } else {
        asio::co_spawn(asio::make_strand(host_.loop), serve(std::move(socket)), asio::detached);
    }
}

asio::awaitable<void> Router::serve(asio::ip::tcp::socket socket) {
    const Counted counted(connections_);
    Client client{HttpConnection(std::move(socket))};
    client.connection.move_to(co_await asio::this_coro::executor);
    while (std::optional<HttpRequest> request = co_await client.connection.next_request()) {
        // What follows a forwarded request may be for a world that is somewhere else.
        if (client.is_peer) {
            client.connection.end_after_request();
        }
        const auto unanswered =
            request->is_upgrade ? nullptr : std::make_unique<Counted<decltype(requests_)>>(requests_);
        if (Outcome response = co_await answer_or_refuse(client, std::move(*request))) {
            co_await client.connection.respond(std::move(*response));
        }
    }
}

asio::awaitable<Router::Outcome> Router::answer_or_refuse(Client& client, HttpRequest request) {
    try {
        co_return co_await answer(client, request);
    } catch (const HttpError& refusal) {
        co_return response_to(refusal, host_.is_public);
    } catch (const boost::system::system_error&) {
        throw;
    } catch (const std::exception& failure) {
        co_return response_to(report_unavailable(failure), host_.is_public);
    }
}

asio::awaitable<Router::Outcome> Router::answer(Client& client, HttpRequest& request) {
    const std::string& path = request.target.path;
    if (path.starts_with(world_prefix)) {
        co_return co_await answer_for_world(client, request);
    }
    const bool is_for_catalog = path == "/worlds" || path.starts_with(catalog_prefix);
    const bool is_greeting = forwarder_ != nullptr && path == Forwarder::greeting_path;
    if (auto refusal = refuse_other_site(request, host_.addresses, is_for_catalog || is_for_programs(path))) {
        co_return refusal;
    }
    if (is_for_catalog || is_greeting || path == "/lobby") {
        check_not_stopping();
    }
    if (is_for_catalog) {
        co_return co_await answer_for_catalog(client, request);
    }
    if (is_greeting) {
        HttpResponse response = forwarder_->answer_greeting(request);
        client.is_peer = true;
        co_return response;
    }
    if (path == "/lobby") {
        co_return co_await lobby_.serve(request);
    }
    co_return co_await look_up(request);
}

void Router::check_not_stopping() const {
    if (is_stopping_) {
        throw HttpError{503, "stopping", "The server is stopping."};
    }
}

asio::awaitable<HttpResponse> Router::look_up(HttpRequest& request) {
    std::string& path = request.target.path;
    if (is_route_of_room(path) && path != "/healthz" && path != "/metrics") {
        throw HttpError{404, "no-route", "This server has many worlds. Each has that route under /w/NAME/."};
    }
    if (!only_reads(request)) {
        co_return only("GET, HEAD");
    }
    if (path == "/metrics") {
        co_return metrics_response(co_await report_metrics());
    }
    if (path == "/healthz") {
        co_return health();
    }
    path = path == "/" || path == "/index.html" ? "/lobby.html" : path;
    co_return file_response(request, host_.folders);
}

/// It waits for no disk's thread, so a process that is merely busy is not taken out of service.
HttpResponse Router::health() const {
    const Fleet* fleet = host_.catalog.fleet();
    if (fleet != nullptr && fleet->id() == ProcessId::none) {
        return in_words(503, "cannot reach the database");
    }
    try {
        const ScratchFile test(host_.catalog.scratch());
    } catch (const std::runtime_error& failure) {
        return in_words(report_unavailable(failure).status, "cannot write files");
    }
    return is_stopping_ ? in_words(503, "stopping") : in_words(200, "ok");
}

asio::awaitable<std::string> Router::report_metrics() {
    Metrics process;
    process.connections = connections_;
    process.count(Drop::crowded, connections_refused_);
    MetricsText report;
    report.add_alone("trowel_forwarded_requests_total", "Requests that were passed on to another process.",
                     forwarder_ != nullptr ? forwarder_->forwarded_count() : 0);
    co_return co_await worlds_.report(std::move(process)) + report.text;
}

/// The page and the game's models are the same for all, so any process serves them without opening the world.
asio::awaitable<Router::Outcome> Router::answer_for_world(Client& client, HttpRequest& request) {
    std::string& path = request.target.path;
    const std::size_t end = std::min(path.find('/', world_prefix.size()), path.size());
    const std::string name = path.substr(world_prefix.size(), end - world_prefix.size());
    path.erase(0, end);
    if (auto refusal = refuse_other_site(request, host_.addresses, is_for_programs(path))) {
        co_return refusal;
    }
    if (!is_world_name(name)) {
        throw no_such_world();
    }
    if (is_route_of_room(path)) {
        co_await answer_at_holder(client, [&] { return try_in_room(client, request, name); });
        co_return std::nullopt;
    }
    if (!only_reads(request)) {
        co_return only("GET, HEAD");
    }
    if (path.empty()) {
        co_return HttpResponse{.status = 308, .headers = {{"Location", name + "/"}}};
    }
    if (path == "/" || path == "/index.html") {
        co_return co_await page_of_world(name);
    }
    co_return file_response(request, host_.folders);
}

/// The page itself tells the player if the world is missing, or cannot be reached.
asio::awaitable<HttpResponse> Router::page_of_world(std::string name) {
    HttpResponse response{.type = "text/html; charset=utf-8", .content = world_page_};
    try {
        response.status =
            co_await on_thread(host_.disks, [&] { return host_.catalog.locate(name).exists; }) ? 200 : 404;
    } catch (const std::runtime_error& failure) {
        response.status = report_unavailable(failure).status;
    }
    co_return response;
}

asio::awaitable<Router::Outcome> Router::answer_for_catalog(Client& client, const HttpRequest& request) {
    co_await check_host_key(host_, request);
    if (request.target.path == "/worlds") {
        if (request.method != "GET") {
            co_return only("GET");
        }
        co_return co_await list_worlds(host_, request);
    }
    const std::string name = request.target.path.substr(catalog_prefix.size());
    check_world_name(name);
    if (request.method == "PUT") {
        co_return co_await create_world(host_, request, name);
    }
    if (request.method == "GET") {
        co_return co_await download_world(host_, name);
    }
    if (request.method != "DELETE") {
        co_return only("GET, PUT, DELETE");
    }
    co_await answer_at_holder(client, [&] { return try_deleting(client, name); });
    co_return std::nullopt;
}

asio::awaitable<void> Router::answer_at_holder(Client& client, Attempt attempt) {
    const double end = seconds_now() + seconds_to_find_holder;
    while (const std::optional<Peer> holder = co_await attempt()) {
        if (client.is_peer || seconds_now() > end) {
            throw HttpError{503, "moving",
                            "The process that holds this world cannot be reached. Try again in a moment."};
        }
        if (co_await forwarder_->try_forward(client.connection, *holder)) {
            co_return;
        }
        co_await pause_for(between_tries_at_holder);
    }
}

asio::awaitable<std::optional<Peer>> Router::try_in_room(Client& client, const HttpRequest& request, std::string name) {
    const std::variant<OpenWorlds::Use, Peer> found = co_await worlds_.find(name);
    if (const auto* holder = std::get_if<Peer>(&found)) {
        co_return *holder;
    }
    co_await std::get<OpenWorlds::Use>(found)->serve(client.connection, request);
    co_return std::nullopt;
}

/// The holder deletes it, since only that can tell its pages.
asio::awaitable<std::optional<Peer>> Router::try_deleting(Client& client, std::string name) {
    const WorldCatalog::Whereabouts found = co_await worlds_.remove(name);
    if (!found.exists) {
        throw no_such_world();
    }
    if (!found.holder) {
        print_notice("deleted the world " + name);
        co_await client.connection.respond(in_json({{"name", name}}));
    }
    co_return found.holder;
}

}  // namespace trowel::app
