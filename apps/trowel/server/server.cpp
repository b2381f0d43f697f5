#include "server/server.hpp"

#include "server/clock.hpp"
#include "server/listener.hpp"
#include "server/served_world.hpp"
#include "system/system.hpp"

#include <boost/asio/detached.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

namespace trowel::app {
namespace {

constexpr std::chrono::milliseconds between_looks_at_game(150);
constexpr std::size_t most_connections = 4000;

}  // namespace

class Server::Impl {
public:
    explicit Impl(ServerOptions options)
        : options_(std::move(options)),
          listener_(io_.get_executor(), {options_.host, options_.port, options_.url}),
          world_({{io_.get_executor(), disk_thread_.get_executor(), file_thread_.get_executor(),
                   history_thread_.get_executor()},
                  listener_.addresses(),
                  options_.folders,
                  options_.is_public}) {}

    ~Impl() { io_.shutdown(); }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    [[nodiscard]] ServedWorld& world() { return world_; }

    void run() {
        for (const auto task :
             {&Impl::accept, &Impl::tick, &Impl::watch_disk, &Impl::watch_game, &Impl::stop_on_signal}) {
            asio::co_spawn(io_, (this->*task)(), rethrow);
        }
        std::exception_ptr failure;
        try {
            io_.run();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        // They use the room, which is about to go.
        history_thread_.join();
        file_thread_.join();
        disk_thread_.join();
        rethrow(failure);
    }

private:
    asio::awaitable<void> accept() {
        return listener_.accept([this](asio::ip::tcp::socket socket) {
            if (Metrics& metrics = world_.context().metrics; metrics.connections >= most_connections) {
                metrics.count(Drop::crowded);
            } else {
                asio::co_spawn(io_, serve(std::move(socket)), asio::detached);
            }
        });
    }

    asio::awaitable<void> serve(asio::ip::tcp::socket socket) {
        const Counted counted(world_.context().metrics.connections);
        HttpConnection connection(std::move(socket));
        while (std::optional<HttpRequest> request = co_await connection.next_request()) {
            co_await world_.serve(connection, std::move(*request));
        }
    }

    asio::awaitable<void> tick() {
        while (true) {
            world_.context().room.tick(seconds_now());
            co_await pause_for(between_ticks);
        }
    }

    asio::awaitable<void> watch_disk() {
        while (true) {
            co_await pause_for(between_disk_tests);
            world_.check_disk();
        }
    }

    asio::awaitable<void> watch_game() {
        while (options_.watcher) {
            if (const std::optional<Game> game = options_.watcher->poll()) {
                world_.change_game(*game);
            }
            co_await pause_for(between_looks_at_game);
        }
    }

    asio::awaitable<void> stop_on_signal() {
        co_await signals_.async_wait();
        // A second signal then ends the process outright, which loses nothing that was answered.
        signals_.clear();
        co_await world_.shut();
        co_await world_.await_departures();
        io_.stop();
    }

    ServerOptions options_;
    EventLoop io_{1};
    asio::thread_pool disk_thread_{1};
    asio::thread_pool file_thread_{1};
    asio::thread_pool history_thread_{1};
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    Listener listener_;
    ServedWorld world_;
};

Server::Server(ServerOptions options) {
    check_page_exists(options.folders);
    allow_all_descriptors();
    impl_ = std::make_unique<Impl>(std::move(options));
}

Server::~Server() = default;

const Addresses& Server::addresses() const {
    return impl_->world().addresses();
}

RoomOptions Server::room_options(Game game, WorldFile& store) {
    return impl_->world().room_options(std::move(game), store);
}

void Server::run(Room& room, KeyStore& keys, const std::filesystem::path& world_file) {
    impl_->world().start(room, keys, world_file);
    impl_->run();
}

}  // namespace trowel::app
