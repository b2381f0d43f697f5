#include "server/listener.hpp"

#include <boost/asio/redirect_error.hpp>

namespace trowel::app {
namespace {

#ifdef _WIN32
// Windows needs no option to listen again at once, and with it two servers could listen on one port.
constexpr bool reuses_address = false;
#else
constexpr bool reuses_address = true;
#endif

asio::ip::address address_of(const asio::any_io_executor& context, const std::string& host) {
    boost::system::error_code error;
    const auto found = asio::ip::tcp::resolver(context).resolve(host == "localhost" ? "127.0.0.1" : host, "", error);
    if (error || host.empty()) {
        throw std::runtime_error("cannot listen on \"" + host +
                                 "\": there is no such host; 0.0.0.0 is every address of this machine");
    }
    return found.begin()->endpoint().address();
}

asio::ip::tcp::acceptor listen_on(const asio::any_io_executor& context, const std::string& host, std::uint16_t port) {
    try {
        return {context, asio::ip::tcp::endpoint(address_of(context, host), port), reuses_address};
    } catch (const boost::system::system_error& error) {
        if (error.code() == boost::system::errc::address_not_available) {
            throw std::runtime_error("cannot listen on \"" + host + "\": it is not an address of this machine");
        }
        const bool is_taken = error.code() == asio::error::address_in_use;
        throw std::runtime_error(
            "cannot listen on port " + std::to_string(port) + ": " +
            (is_taken ? "it is already in use; choose another with --port" : error.code().message()));
    }
}

}  // namespace

Listener::Listener(const asio::any_io_executor& executor, const ListenerOptions& options)
    : acceptor_(listen_on(executor, options.host, options.port)),
      addresses_(options.host, acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port(),
                 options.url ? std::optional(checked_url(*options.url)) : std::nullopt) {}

asio::awaitable<void> Listener::accept(std::function<void(asio::ip::tcp::socket)> take) {
    while (acceptor_.is_open()) {
        boost::system::error_code error;
        asio::ip::tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(error));
        if (error) {
            // Most likely the descriptors have run out, and trying again at once would only spin.
            co_await pause_for(std::chrono::milliseconds(100));
        } else {
            take(std::move(socket));
        }
    }
}

void check_page_exists(const Folders& folders) {
    if (!std::filesystem::exists(folders.page / "index.html")) {
        throw std::runtime_error("the page is missing from " + folders.page.string() + "; ./dev build puts it there");
    }
}

}  // namespace trowel::app
