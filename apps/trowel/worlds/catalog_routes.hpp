#pragma once

#include "worlds/host_context.hpp"

// The routes under /worlds that need no open world. Each throws `HttpError` to refuse.
namespace trowel::app {

[[nodiscard]] asio::awaitable<void> check_host_key(const HostContext& host, const HttpRequest& request);

[[nodiscard]] asio::awaitable<HttpResponse> list_worlds(const HostContext& host, const HttpRequest& request);
/// From the game's starter, from the world that `?from=` names, or from the world file that is the body.
[[nodiscard]] asio::awaitable<HttpResponse> create_world(const HostContext& host, const HttpRequest& request,
                                                         std::string name);
[[nodiscard]] asio::awaitable<HttpResponse> download_world(const HostContext& host, std::string name);

}  // namespace trowel::app
