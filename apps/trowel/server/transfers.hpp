#pragma once

#include "server/http.hpp"

#include <trowel/net/room.hpp>

#include <boost/asio/any_io_executor.hpp>

#include <set>

namespace trowel::app {

/// Reads players' files, and writes files for them, away from the room's thread. Neither changes the world: a page
/// places what it is given with an ordinary command. Each call throws `HttpError` to refuse, and logs a
/// transfer that fails.
class Transfers {
public:
    Transfers(const Room& room, std::filesystem::path world_file, asio::any_io_executor thread)
        : room_(room), world_file_(std::move(world_file)), thread_(std::move(thread)) {}

    /// The body is the file, and the answer its parcel.
    [[nodiscard]] asio::awaitable<HttpResponse> import_file(const HttpRequest& request, PlayerId player);
    /// The body has the `format`, and the `ids` unless it is for the whole world.
    [[nodiscard]] asio::awaitable<HttpResponse> export_file(const HttpRequest& request, PlayerId player);

private:
    /// Each holds a file or a copy of the world, so only a few are under way at once. The turn lasts while this is
    /// kept.
    [[nodiscard]] std::shared_ptr<void> take_turn(PlayerId player);

    [[nodiscard]] asio::awaitable<HttpResponse> read_upload(const HttpRequest& request);
    [[nodiscard]] asio::awaitable<HttpResponse> start_download(const HttpRequest& request, PlayerId player);

    const Room& room_;
    std::filesystem::path world_file_;
    asio::any_io_executor thread_;
    std::set<PlayerId> busy_;
};

}  // namespace trowel::app
