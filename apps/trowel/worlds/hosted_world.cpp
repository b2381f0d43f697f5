#include "worlds/hosted_world.hpp"

#include "server/clock.hpp"

#include <boost/asio/redirect_error.hpp>

namespace trowel::app {
namespace {

constexpr double seconds_active = 2;
/// Pages still get their heartbeats, and the game's clock catches up at each tick.
constexpr std::chrono::seconds between_quiet_ticks(1);
constexpr double seconds_between_quiet_disk_tests = 5;
/// A heartbeat and the time, which an idle page gets too.
constexpr std::uint64_t most_idle_bytes = 48;

}  // namespace

HostedWorld::HostedWorld(const HostContext& host, std::string name, WorldStrand::OnStop on_stop)
    : host_(host),
      name_(std::move(name)),
      strand_(std::make_shared<WorldStrand>(host.loop, name_, std::move(on_stop))),
      served_({{strand_->executor(), asio::make_strand(host.disks), asio::make_strand(host.background),
                asio::make_strand(host.background)},
               host.addresses_of(name_),
               host.folders,
               host.is_public,
               std::bind_front(&HostContext::is_host_key, &host),
               ActivitySet::Cores::one}),
      next_tick_(served_.threads().room) {}

bool HostedWorld::open() {
    const WorldInLog label(name_);
    held_ = host_.catalog.hold(name_, [strand = strand_](const std::string& cause) { strand->stop(cause); });
    if (!held_) {
        return false;
    }
    try {
        RoomOptions options = served_.room_options(host_.game.game, held_->file());
        options.on_changes = [this](const Changes& /*changes*/) {
            if (served_.context().metrics.pages > 0) {
                wake();
            }
        };
        room_ = std::make_unique<Room>(held_->file().load(), std::move(options));
        // For the commands that take a world's file. A fleet's worlds have none, and change their machine.
        if (host_.catalog.fleet() == nullptr) {
            held_->keys().set_address(served_.addresses().for_others(), served_.addresses().direct());
        }
        served_.start(*room_, held_->keys(), held_->path());
    } catch (const std::exception&) {
        release();
        room_.reset();
        held_.reset();
        throw;
    }
    served_.context().owner = weak_from_this();
    served_.context().on_message = [this] { wake(); };
    publish_figures();
    asio::co_spawn(served_.threads().room, keep_ticking(shared_from_this()), rethrow);
    return true;
}

asio::awaitable<void> HostedWorld::serve(HttpConnection& connection, HttpRequest request) {
    const asio::any_io_executor home = co_await asio::this_coro::executor;
    connection.move_to(served_.threads().room);
    co_await asio::co_spawn(served_.threads().room,
                            serve_here(shared_from_this(), connection, std::move(request), home), asio::use_awaitable);
}

asio::awaitable<void> HostedWorld::serve_here(Self self, HttpConnection& connection, HttpRequest request,
                                              asio::any_io_executor home) {
    ServerContext& context = self->served_.context();
    const Counted counted(context.metrics.connections);
    const OpenSockets::Registration closer(context.sockets, [&] { connection.close(); });
    // The room's limits go by the time of its last tick, which may be long ago. If this throws, it stops the world.
    if (self->is_dozing_) {
        asio::dispatch(self->served_.threads().room, [self] { self->tick(); });
    }
    self->wake();
    try {
        co_await self->served_.serve(connection, std::move(request));
    } catch (const HttpError&) {
        connection.close();
    } catch (const std::runtime_error&) {
        connection.close();
    } catch (const std::exception& failure) {
        // The room may be part way through a command.
        connection.close();
        self->strand_->stop(failure.what());
    }
    self->wake();
    self->publish_figures();
    connection.move_to(home);
}

asio::awaitable<void> HostedWorld::keep_ticking(Self self) {
    while (true) {
        self->tick();
        self->is_dozing_ = seconds_now() > self->active_until_;
        if (!self->is_dozing_) {
            self->next_tick_.expires_after(between_ticks);
        } else if (self->served_.context().metrics.connections > 0) {
            self->next_tick_.expires_at(roughly_after(between_quiet_ticks));
        } else {
            self->next_tick_.expires_at(asio::steady_timer::time_point::max());
        }
        boost::system::error_code was_woken;
        co_await self->next_tick_.async_wait(asio::redirect_error(was_woken));
    }
}

void HostedWorld::tick() {
    const double now = seconds_now();
    room_->tick(now);
    const Metrics& metrics = served_.context().metrics;
    const bool is_sending =
        metrics.bytes_sent - std::exchange(bytes_sent_, metrics.bytes_sent) > most_idle_bytes * metrics.pages;
    if (is_sending || is_anything_moving()) {
        active_until_ = now + seconds_active;
    }
    if (now >= looked_after_at_ + (is_dozing_ ? seconds_between_quiet_disk_tests : between_disk_tests.count())) {
        looked_after_at_ = now;
        look_after_store();
    }
    publish_figures();
}

void HostedWorld::wake() {
    active_until_ = seconds_now() + seconds_active;
    if (std::exchange(is_dozing_, false)) {
        next_tick_.cancel();
    }
}

bool HostedWorld::is_anything_moving() const {
    const MotionState& motion = room_->world().motion_state();
    return !motion.parts.empty() || (!motion.villagers.empty() && figures_.metrics.pages > 0);
}

/// A lone server can only refuse edits once its file has been moved or replaced. Here, opening it again mends that.
void HostedWorld::look_after_store() {
    if (served_.context().metrics.disk_failure) {
        served_.check_disk();
    }
    served_.post_to(served_.threads().disk, [this] {
        if (const std::optional<std::string> fault = held_->file().check_file()) {
            strand_->stop(*fault);
        } else {
            start_upkeep();
        }
    });
}

void HostedWorld::start_upkeep() {
    const auto logging_failure = [this](const std::function<void()>& work) {
        try {
            work();
        } catch (const std::exception& failure) {
            const WorldInLog label(name_);
            print_warning(std::string("its snapshot was not saved: ") + failure.what());
        }
    };
    logging_failure([&] {
        if (std::function<void()> work = held_->take_upkeep()) {
            asio::post(served_.threads().files, std::bind_front(logging_failure, std::move(work)));
        }
    });
}

void HostedWorld::publish_figures() {
    const Metrics& metrics = served_.context().metrics;
    const std::scoped_lock lock(figures_mutex_);
    figures_ = {metrics, WorldGauges::of(room_->world(), metrics)};
}

WorldFigures HostedWorld::figures() const {
    const std::scoped_lock lock(figures_mutex_);
    return figures_;
}

bool HostedWorld::stop_if_lost() {
    const bool is_lost = held_->is_lost();
    if (is_lost) {
        strand_->stop("this process's lease has ended");
    }
    return is_lost;
}

void HostedWorld::close(bool keeps_hold) {
    keeps_hold_ = keeps_hold;
    asio::post(served_.threads().room,
               [self = shared_from_this()] { asio::co_spawn(self->served_.threads().room, drain(self), rethrow); });
}

/// It lets go before the pages have left, since they come back at once through some other process.
asio::awaitable<void> HostedWorld::drain(Self self) {
    co_await self->served_.await_admitted_requests();
    co_await self->served_.shut();
    co_await on_thread(self->served_.threads().disk, [&] { self->release(); });
    co_await self->served_.await_departures();
    self->strand_->stop();
}

/// If that fails, this process is still named as the holder, and so is asked to open the world again.
void HostedWorld::release() {
    try {
        if (!keeps_hold_) {
            held_->release();
        }
    } catch (const std::runtime_error& failure) {
        static_cast<void>(report_unavailable(failure));
    }
}

/// The room's thread gives work to the others, and the disk's to the files', so each is waited for in that order.
asio::awaitable<void> HostedWorld::dismantle() {
    co_await on_thread(strand_->outer(), [this] {
        served_.context().sockets.close_all();
        next_tick_.cancel();
        publish_figures();
    });
    co_await on_thread(served_.threads().disk, [this] { release(); });
    co_await on_thread(served_.threads().files, [] {});
    co_await on_thread(served_.threads().history, [] {});
    co_await on_thread(served_.threads().disk, [this] {
        room_.reset();
        held_.reset();
    });
    co_await on_thread(strand_->outer(), [this] { strand_->discard_handlers(); });
}

}  // namespace trowel::app
