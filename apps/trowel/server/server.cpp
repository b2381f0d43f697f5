#include "server/server.hpp"

#include "server/connection.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

namespace trowel::app {
namespace {

using asio::ip::tcp;

class BackgroundStore final : public Store {
public:
    BackgroundStore(Store& store, asio::thread_pool& disk_thread, asio::io_context& room_thread)
        : store_(store), disk_thread_(disk_thread), room_thread_(room_thread) {}

    void save(std::span<const Changes> batch, Done done) override {
        asio::post(disk_thread_, [this, batch, done = std::move(done)] {
            store_.save(batch, [this, done](const std::optional<std::string>& failure) {
                asio::post(room_thread_, [done, failure] { done(failure); });
            });
        });
    }

private:
    Store& store_;
    asio::thread_pool& disk_thread_;
    asio::io_context& room_thread_;
};

asio::ip::address loopback_address(const std::string& host) {
    boost::system::error_code error;
    const asio::ip::address address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
    if (error || !address.is_loopback()) {
        throw std::runtime_error(
            "cannot listen on \"" + host +
            "\": whoever connects owns the world, so the host must be a loopback address such as 127.0.0.1");
    }
    return address;
}

tcp::acceptor listen_on(asio::io_context& context, const std::string& host, std::uint16_t port) {
    try {
        return {context, tcp::endpoint(loopback_address(host), port)};
    } catch (const boost::system::system_error& error) {
        const bool is_taken = error.code() == asio::error::address_in_use;
        throw std::runtime_error(
            "cannot listen on port " + std::to_string(port) + ": " +
            (is_taken ? "it is already in use; choose another with --port" : error.code().message()));
    }
}

}  // namespace

class Server::Listener {
public:
    Listener(const std::string& host, std::uint16_t port, Folders folders)
        : folders_(std::move(folders)), acceptor_(listen_on(context_, host, port)) {}

    [[nodiscard]] tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

    [[nodiscard]] std::unique_ptr<Store> in_background(Store& store) {
        return std::make_unique<BackgroundStore>(store, disk_thread_, context_);
    }

    void run(Room& room) {
        signals_.async_wait([this](const boost::system::error_code& /*error*/, int /*signal*/) { context_.stop(); });
        asio::co_spawn(context_, accept({room, folders_}), asio::detached);
        context_.run();
        disk_thread_.join();
    }

private:
    asio::awaitable<void> accept(Site site) {
        while (true) {
            boost::system::error_code error;
            tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(error));
            if (error) {
                // Most likely the descriptors have run out, and trying again at once would only spin.
                co_await asio::steady_timer(context_, std::chrono::milliseconds(100)).async_wait();
            } else {
                asio::co_spawn(context_, serve_connection(std::move(socket), site), asio::detached);
            }
        }
    }

    Folders folders_;
    asio::io_context context_{1};
    asio::thread_pool disk_thread_{1};
    asio::signal_set signals_{context_, SIGINT, SIGTERM};
    tcp::acceptor acceptor_;
};

Server::Server(const std::string& host, std::uint16_t port, Folders folders) {
    if (!std::filesystem::exists(folders.page / "index.html")) {
        throw std::runtime_error("the page is missing from " + folders.page.string() + "; ./dev build puts it there");
    }
    listener_ = std::make_unique<Listener>(host, port, std::move(folders));
}

Server::~Server() = default;

std::string Server::url() const {
    const tcp::endpoint endpoint = listener_->endpoint();
    const std::string address = endpoint.address().to_string();
    return "http://" + (endpoint.address().is_v6() ? "[" + address + "]" : address) + ":" +
           std::to_string(endpoint.port()) + "/";
}

std::unique_ptr<Store> Server::in_background(Store& store) {
    return listener_->in_background(store);
}

void Server::run(Room& room) {
    listener_->run(room);
}

}  // namespace trowel::app
