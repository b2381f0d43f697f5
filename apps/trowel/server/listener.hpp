#pragma once

#include "server/addresses.hpp"
#include "server/page_files.hpp"
#include "server/threads.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace trowel::app {

struct ListenerOptions {
    std::string host;
    std::uint16_t port = 0;
    std::optional<std::string> url;
};

class Listener {
public:
    /// Throws if the host or the port cannot be had.
    Listener(const asio::any_io_executor& executor, const ListenerOptions& options);

    [[nodiscard]] const Addresses& addresses() const { return addresses_; }
    /// Gives each new connection to `take`, until it is closed.
    [[nodiscard]] asio::awaitable<void> accept(std::function<void(asio::ip::tcp::socket)> take);
    void close() { acceptor_.close(); }

private:
    asio::ip::tcp::acceptor acceptor_;
    Addresses addresses_;
};

/// Throws if the page has not been built.
void check_page_exists(const Folders& folders);

}  // namespace trowel::app
