#include "worlds/host.hpp"

#include "files.hpp"
#include "server/clock.hpp"
#include "server/listener.hpp"
#include "system/system.hpp"
#include "worlds/catalogs.hpp"
#include "worlds/router.hpp"

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include <future>

namespace trowel::app {
namespace {

/// Even on fewer cores, so that the system shares those out when a few worlds are busy.
constexpr unsigned least_room_threads = 4;
/// They mostly wait. In a fleet, each has a connection to the database.
constexpr std::size_t disk_thread_count = 16;
constexpr std::size_t background_thread_count = 6;
/// Each may have a whole world in memory.
constexpr std::size_t copying_thread_count = 2;

/// Those that its own files do not take are for its players.
constexpr std::uint64_t descriptors_for_each_world = 16;
constexpr std::uint64_t descriptors_of_open_world = 10;
constexpr std::uint64_t descriptors_in_reserve = 256;
constexpr std::uint64_t most_connections_of_host = 50'000;

constexpr std::chrono::seconds between_renewals(2);
constexpr std::chrono::milliseconds after_failed_renewal(250);
constexpr double seconds_for_last_answers = 2;

HostOptions completed(HostOptions options, const Addresses& addresses, std::uint64_t descriptors) {
    options.max_open_worlds = std::min(options.max_open_worlds, descriptors / descriptors_for_each_world);
    options.max_memory_mib = options.max_memory_mib.value_or(usable_memory_bytes() / 4 * 3 >> 20U);
    const std::string& own = addresses.on_network().empty() ? addresses.direct() : addresses.on_network().front();
    options.advertised_url = checked_url(options.advertised_url.value_or(own));
    return options;
}

}  // namespace

class Host::Impl {
public:
    Impl(const Arguments& arguments, const GameFolder& game, const Folders& folders)
        : listener_(strand_, {arguments.host, arguments.port, arguments.url}),
          catalog_(open_catalog(arguments.worlds.value_or(""))),
          context_{*catalog_,
                   game,
                   completed(arguments.hosting, listener_.addresses(), descriptors_),
                   folders,
                   listener_.addresses(),
                   arguments.is_public,
                   loop_,
                   disk_threads_.get_executor(),
                   background_threads_.get_executor(),
                   copying_threads_.get_executor()},
          forwarder_(catalog_->fleet() != nullptr ? std::make_unique<Forwarder>(*catalog_->fleet()) : nullptr),
          router_(context_, worlds_, forwarder_.get(),
                  std::min(most_connections_of_host,
                           descriptors_ - descriptors_of_open_world * context_.options.max_open_worlds)) {
        catalog_->start_serving(context_.options.advertised_url.value_or(""), game.game.name);
    }

    ~Impl() {
        for (asio::thread_pool* threads : {&lease_thread_, &copying_threads_, &background_threads_, &disk_threads_}) {
            threads->join();
        }
        loop_.shutdown();
    }

    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    [[nodiscard]] const HostContext& context() const { return context_; }

    void run() {
        asio::co_spawn(strand_, listener_.accept(std::bind_front(&Router::take, &router_)), rethrow);
        asio::co_spawn(strand_, stop_on_signal(), rethrow);
        if (forwarder_) {
            asio::co_spawn(lease_thread_, keep_lease(), rethrow);
        }
        std::vector<std::future<void>> threads(std::max(least_room_threads, std::thread::hardware_concurrency()));
        std::ranges::generate(threads, [this] { return std::async(std::launch::async, &Impl::run_loop, this); });
        for (std::future<void>& thread : threads) {
            thread.get();
        }
    }

private:
    void run_loop() {
        // A failure outside any world ends the process.
        const std::shared_ptr<void> stopper(nullptr, [this](void* /*nothing*/) {
            loop_.stop();
            asio::post(lease_thread_, [this] { end_renewals(); });
        });
        loop_.run();
    }

    void renew_lease() {
        const double time = seconds_now();
        forwarder_->cut_all_but(catalog_->fleet()->renew(), time);
    }

    /// On a thread of its own, so that neither busy worlds nor slow commits cost the process its lease.
    asio::awaitable<void> keep_lease() {
        for (bool has_failed = false; renews_;) {
            next_renewal_.expires_after(has_failed ? after_failed_renewal : between_renewals);
            boost::system::error_code is_cancelled;
            co_await next_renewal_.async_wait(asio::redirect_error(is_cancelled));
            try {
                renews_ ? renew_lease() : catalog_->fleet()->leave();
                if (std::exchange(has_failed, false)) {
                    print_notice("the database answers again");
                }
            } catch (const std::runtime_error& failure) {
                has_failed = true;
                static_cast<void>(report_unavailable(failure));
            }
        }
    }

    void end_renewals() {
        renews_ = false;
        next_renewal_.cancel();
    }

    asio::awaitable<void> stop_on_signal() {
        co_await signals_.async_wait();
        // A second signal then ends the process outright, which loses nothing that was answered.
        signals_.clear();
        listener_.close();
        router_.stop();
        co_await worlds_.close_all();
        for (const double end = seconds_now() + seconds_for_last_answers;
             router_.has_unanswered_requests() && seconds_now() < end;) {
            co_await pause_for(std::chrono::milliseconds(5));
        }
        loop_.stop();
    }

    std::uint64_t descriptors_ = std::max(allow_all_descriptors(), 2 * descriptors_in_reserve) - descriptors_in_reserve;
    EventLoop loop_;
    asio::thread_pool disk_threads_{disk_thread_count};
    asio::thread_pool background_threads_{background_thread_count};
    asio::thread_pool copying_threads_{copying_thread_count};
    asio::thread_pool lease_thread_{1};
    asio::steady_timer next_renewal_{lease_thread_};
    bool renews_ = true;
    Strand strand_{loop_.get_executor()};
    asio::signal_set signals_{strand_, SIGINT, SIGTERM};
    Listener listener_;
    std::unique_ptr<WorldCatalog> catalog_;
    HostContext context_;
    OpenWorlds worlds_{context_};
    std::unique_ptr<Forwarder> forwarder_;
    Router router_;
};

Host::Host(const Arguments& arguments, const GameFolder& game) {
    const Folders folders{page_folder(arguments.page), game.path};
    check_page_exists(folders);
    impl_ = std::make_unique<Impl>(arguments, game, folders);
}

Host::~Host() = default;

const Addresses& Host::addresses() const {
    return impl_->context().addresses;
}

const HostOptions& Host::options() const {
    return impl_->context().options;
}

void Host::run() {
    impl_->run();
}

}  // namespace trowel::app
