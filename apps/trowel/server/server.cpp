#include "server/server.hpp"

#include "activity_set.hpp"
#include "log.hpp"
#include "server/background_store.hpp"
#include "server/clock.hpp"
#include "server/connection.hpp"
#include "server/threads.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <sys/resource.h>

namespace trowel::app {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto between_ticks = 40ms;
constexpr auto between_disk_tests = 1s;
constexpr auto between_looks_at_game = 150ms;
/// For pages to take their last answers, once those are saved.
constexpr double seconds_to_leave = 2;
constexpr std::size_t most_connections = 4000;

asio::ip::address address_of(asio::io_context& context, const std::string& host) {
    boost::system::error_code error;
    const auto found = tcp::resolver(context).resolve(host == "localhost" ? "127.0.0.1" : host, "", error);
    if (error || host.empty()) {
        throw std::runtime_error("cannot listen on \"" + host +
                                 "\": there is no such host; 0.0.0.0 is every address of this machine");
    }
    return found.begin()->endpoint().address();
}

tcp::acceptor listen_on(asio::io_context& context, const std::string& host, std::uint16_t port) {
    try {
        return {context, tcp::endpoint(address_of(context, host), port)};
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

/// The usual limit is 1,024, which a full room would pass.
void allow_all_descriptors() {
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void rethrow(const std::exception_ptr& failure) {
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace

class Server::Listener {
public:
    explicit Listener(ServerOptions options)
        : options_(std::move(options)),
          acceptor_(listen_on(io_, options_.host, options_.port)),
          addresses_(options_.host, acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port(),
                     options_.url) {}

    [[nodiscard]] const Addresses& addresses() const { return addresses_; }

    [[nodiscard]] RoomOptions room_options(Game game, WorldFile& store) {
        store_ = std::make_unique<BackgroundStore>(
            store, poster_to(disk_thread_), [this](std::function<void()> task) { post_after_reads(std::move(task)); },
            metrics_);
        activities_ = ActivitySet(game, ActivitySet::Audience::pages);
        std::shared_ptr<const Hooks> hooks = hooks_for(game);
        return {.game = std::move(game),
                .hooks = std::move(hooks),
                .store = store_.get(),
                .activities = activities_.all,
                .on_event = [this](const Event& event) { events_.add(event); },
                .on_answer = [this](const Answer& answer) { metrics_.count(answer); },
                .on_warning = print_warning,
                .run_in_background = std::bind_front(&Listener::run_on_history_thread, this),
                .post = poster_to(io_)};
    }

    void run(Room& room, KeyStore& keys, const std::filesystem::path& world_file) {
        backend_ = std::make_unique<Backend>(room, keys, disk_thread_.get_executor(), addresses_, activities_);
        context_ = std::make_unique<ServerContext>(
            room, Authenticator(room, keys, disk_thread_.get_executor(), addresses_, options_.is_public),
            Transfers(room, world_file, file_thread_.get_executor()), options_.folders, addresses_, metrics_, *backend_,
            events_);
        for (const auto task : {&Listener::accept, &Listener::tick, &Listener::watch_disk, &Listener::watch_game,
                                &Listener::stop_on_signal}) {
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
    static Poster poster_to(auto& thread) {
        return [&thread](std::function<void()> task) { asio::post(thread, std::move(task)); };
    }

    /// A socket yields after each message. If a save were followed at once by the next, a room that is behind would
    /// send each page an update for every edit, and so never catch up. This lets the sockets have some more turns
    /// first.
    void post_after_reads(std::function<void()> task, int turns = 12, std::uint64_t received = 0) {
        asio::post(io_, [this, task = std::move(task), turns, received]() mutable {
            if (turns > 0 && metrics_.bytes_received != received) {
                post_after_reads(std::move(task), turns - 1, metrics_.bytes_received);
            } else {
                task();
            }
        });
    }

    void run_on_history_thread(std::function<void()> work, std::function<void()> done) {
        asio::post(history_thread_, [this, work = std::move(work), done = std::move(done)]() mutable {
            work();
            // What it holds is the room's, so it is not copied or destroyed here.
            asio::post(io_, std::move(done));
        });
    }

    asio::awaitable<void> accept() {
        while (true) {
            boost::system::error_code error;
            tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(error));
            if (error) {
                // Most likely the descriptors have run out, and trying again at once would only spin.
                co_await pause_for(100ms);
            } else if (metrics_.connections >= most_connections) {
                metrics_.count(Drop::crowded);
            } else {
                asio::co_spawn(io_, serve_connection(std::move(socket), *context_), asio::detached);
            }
        }
    }

    asio::awaitable<void> tick() {
        while (true) {
            context_->room.tick(seconds_now());
            co_await pause_for(between_ticks);
        }
    }

    asio::awaitable<void> watch_disk() {
        while (true) {
            co_await pause_for(between_disk_tests);
            store_->check_disk();
        }
    }

    asio::awaitable<void> watch_game() {
        while (options_.watcher) {
            if (std::optional<Game> game = options_.watcher->poll()) {
                activities_ = ActivitySet(*game, ActivitySet::Audience::pages);
                context_->room.set_rules(*game, hooks_for(*game), activities_.all);
            }
            co_await pause_for(between_looks_at_game);
        }
    }

    asio::awaitable<void> stop_on_signal() {
        co_await signals_.async_wait();
        // A second signal then ends the process outright, which loses nothing that was answered.
        signals_.clear();
        context_->is_stopping = true;
        context_->room.shut();
        while (!context_->room.is_idle()) {
            co_await pause_for(5ms);
        }
        for (const double end = seconds_now() + seconds_to_leave;
             metrics_.pages + context_->backend_requests > 0 && seconds_now() < end;) {
            co_await pause_for(5ms);
        }
        io_.stop();
    }

    // Connections that are still open end with the I/O context, and use what comes before it as they do.
    ServerOptions options_;
    Metrics metrics_;
    asio::thread_pool disk_thread_{1};
    ActivitySet activities_;
    EventStreams events_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<ServerContext> context_;
    asio::io_context io_{1};
    asio::thread_pool file_thread_{1};
    asio::thread_pool history_thread_{1};
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    tcp::acceptor acceptor_;
    Addresses addresses_;
    std::unique_ptr<BackgroundStore> store_;
};

Server::Server(ServerOptions options) {
    if (!std::filesystem::exists(options.folders.page / "index.html")) {
        throw std::runtime_error("the page is missing from " + options.folders.page.string() +
                                 "; ./dev build puts it there");
    }
    if (options.url) {
        options.url = checked_url(*options.url);
    }
    allow_all_descriptors();
    listener_ = std::make_unique<Listener>(std::move(options));
}

Server::~Server() = default;

const Addresses& Server::addresses() const {
    return listener_->addresses();
}

RoomOptions Server::room_options(Game game, WorldFile& store) {
    return listener_->room_options(std::move(game), store);
}

void Server::run(Room& room, KeyStore& keys, const std::filesystem::path& world_file) {
    listener_->run(room, keys, world_file);
}

}  // namespace trowel::app
