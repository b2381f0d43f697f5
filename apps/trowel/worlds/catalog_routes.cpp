#include "worlds/catalog_routes.hpp"

#include "access/secrets.hpp"
#include "log.hpp"
#include "server/counted.hpp"
#include "server/responses.hpp"
#include "worlds/catalogs.hpp"

#include <fstream>

namespace trowel::app {
namespace {

constexpr std::size_t worlds_in_page = 1000;
constexpr std::uint64_t longest_world_upload = std::uint64_t{16} << 30U;

HttpError name_taken() {
    return {409, "name-taken", "There is a world by that name already."};
}

/// Answers whether there was one.
asio::awaitable<bool> save_body(const HttpRequest& request, const std::filesystem::path& path) {
    std::ofstream file;
    co_await request.stream_body(longest_world_upload, [&](std::string_view bytes) {
        if (!bytes.empty() && !file.is_open()) {
            file.open(path, std::ios::binary);
        }
        if (!bytes.empty() && !(file << bytes).flush()) {
            throw std::runtime_error("cannot write an upload to " + path.string());
        }
    });
    co_return file.is_open();
}

}  // namespace

asio::awaitable<void> check_host_key(const HostContext& host, const HttpRequest& request) {
    const std::string secret = bearer_key_in(request);
    if (!co_await on_thread(host.disks, [&] { return !secret.empty() && host.is_host_key(secret); })) {
        throw HttpError{401, "bad-key",
                        "This needs a key that trowel key --worlds has printed, as Authorization: Bearer KEY."};
    }
}

asio::awaitable<HttpResponse> list_worlds(const HostContext& host, const HttpRequest& request) {
    const std::string after = request.target.parameter("after").value_or("");
    if (!after.empty()) {
        check_world_name(after);
    }
    const std::vector<std::string> names =
        co_await on_thread(host.disks, [&] { return host.catalog.names_after(after, worlds_in_page + 1); });
    Json worlds = Json::array();
    for (const std::string& name : std::span(names).first(std::min(names.size(), worlds_in_page))) {
        worlds.push_back({{"name", name}, {"url", host.addresses.for_others() + HostContext::path_of(name)}});
    }
    const Json next = names.size() > worlds_in_page ? Json(names[worlds_in_page - 1]) : Json();
    co_return in_json({{"worlds", std::move(worlds)}, {"next", next}});
}

asio::awaitable<HttpResponse> create_world(const HostContext& host, const HttpRequest& request, std::string name) {
    // A slip in it would make a new world in place of a copy.
    if (std::ranges::any_of(request.target.query, [](const auto& parameter) { return parameter.first != "from"; })) {
        throw HttpError{400, "bad-request", "The only parameter that this takes is from."};
    }
    const std::optional<std::string> original = request.target.parameter("from");
    if (original) {
        check_world_name(*original);
    }
    if (co_await on_thread(host.disks, [&] { return host.catalog.locate(name).exists; })) {
        throw name_taken();
    }
    NewWorld world(host.catalog);
    const bool is_upload = co_await save_body(request, world.path());
    if (is_upload && original) {
        throw HttpError{400, "bad-request", "A copy of another world takes no body."};
    }
    const std::string secret = sodium_secrets().new_secret();
    co_await on_thread(host.copying, [&] {
        const Counted loading(host.worlds_being_loaded);
        if (original && !world.copy_from(*original)) {
            throw HttpError{404, "no-world", "There is no world called " + *original + " to copy."};
        }
        try {
            if (!world.add({name, secret}, host.game.starter)) {
                throw name_taken();
            }
        } catch (const WorldFileError& failure) {
            if (!is_upload) {
                throw;
            }
            throw HttpError{422, "bad-file",
                            std::string("The body must be empty or a world file, but ") + failure.what() + "."};
        }
    });
    print_notice("made the world " + name);
    const std::string url = host.addresses.for_others() + HostContext::path_of(name);
    co_return in_json({{"name", name}, {"url", url}, {"link", link_to(url, secret)}}, 201);
}

asio::awaitable<HttpResponse> download_world(const HostContext& host, std::string name) {
    const auto copy = std::make_shared<ScratchFile>(host.catalog.scratch());
    if (!co_await on_thread(host.copying, [&] {
            const Counted loading(host.worlds_being_loaded);
            return host.catalog.copy(name, *copy);
        })) {
        throw no_such_world();
    }
    co_return HttpResponse{.type = "application/octet-stream",
                           .content = copy->path(),
                           .headers = {{"Content-Disposition", "attachment; filename=\"" + name + ".world\""}},
                           .kept = copy};
}

}  // namespace trowel::app
