#include "server/served_world.hpp"

#include "games.hpp"
#include "log.hpp"
#include "server/clock.hpp"
#include "server/page_socket.hpp"
#include "server/threads.hpp"

namespace trowel::app {
namespace {

/// A room whose thread takes longer than this to get to a task is behind.
constexpr double seconds_of_usual_wait = 0.002;
constexpr int most_turns_for_reads = 12;
constexpr double seconds_to_leave = 2;
constexpr std::chrono::milliseconds between_looks_at_room(5);

}  // namespace

RoomOptions ServedWorld::room_options(Game game, WorldFile& store) {
    const Poster to_room = std::bind_front(&ServedWorld::post_after_reads, this);
    store_ = std::make_unique<BackgroundStore>(store, std::bind_front(&ServedWorld::post_to, this, threads().disk),
                                               to_room, metrics_);
    activities_ = ActivitySet(game, ActivitySet::Audience::pages, options_.cores);
    std::shared_ptr<const Hooks> hooks = hooks_for(game);
    return {.game = std::move(game),
            .hooks = std::move(hooks),
            .store = store_.get(),
            .activities = activities_.all,
            .on_event = [this](const Event& event) { events_.add(event); },
            .on_answer = [this](const Answer& answer) { metrics_.count(answer); },
            .on_warning = print_warning,
            .run_in_background = std::bind_front(&ServedWorld::run_on_history_thread, this),
            .post = std::bind_front(&ServedWorld::post_to, this, threads().room)};
}

void ServedWorld::start(Room& room, KeyStore& keys, const std::filesystem::path& world_file) {
    backend_ = std::make_unique<Backend>(room, keys, threads().disk, addresses(), activities_);
    context_ = std::make_unique<ServerContext>(
        room, Authenticator(room, keys, threads().disk, addresses(), options_.is_public, options_.is_host_key),
        Transfers(room, world_file, threads().files), options_.folders, addresses(), metrics_, *backend_, events_);
}

asio::awaitable<void> ServedWorld::serve(HttpConnection& connection, HttpRequest request) {
    std::variant<HttpResponse, AdmittedPlayer> routed = co_await route(std::move(request), *context_);
    if (const auto* admitted = std::get_if<AdmittedPlayer>(&routed)) {
        co_await serve_page_socket(connection, *admitted, *context_);
    } else {
        co_await connection.respond(std::get<HttpResponse>(std::move(routed)));
    }
}

void ServedWorld::change_game(const Game& game) {
    activities_ = ActivitySet(game, ActivitySet::Audience::pages, options_.cores);
    context_->room.set_rules(game, hooks_for(game), activities_.all);
}

void ServedWorld::post_to(const asio::any_io_executor& thread, std::function<void()> task) const {
    asio::post(thread, [this, task = std::move(task)] {
        try {
            task();
        } catch (const std::exception&) {
            asio::post(threads().room, std::bind_front(rethrow, std::current_exception()));
        }
    });
}

asio::awaitable<void> ServedWorld::await_admitted_requests() {
    context_->is_stopping = true;
    for (const double end = seconds_now() + seconds_to_leave; context_->admitted_requests > 0 && seconds_now() < end;) {
        co_await pause_for(between_looks_at_room);
    }
}

asio::awaitable<void> ServedWorld::shut() {
    context_->is_stopping = true;
    context_->room.shut();
    while (!context_->room.is_idle()) {
        co_await pause_for(between_looks_at_room);
    }
}

asio::awaitable<void> ServedWorld::await_departures() const {
    for (const double end = seconds_now() + seconds_to_leave;
         metrics_.pages + context_->backend_requests > 0 && seconds_now() < end;) {
        co_await pause_for(between_looks_at_room);
    }
}

/// A socket yields after each message. If a save were followed at once by the next, a room that is behind would send
/// each page an update for every edit, and so never catch up. So such a room lets its sockets have more turns first.
void ServedWorld::post_after_reads(std::function<void()> task) {
    asio::post(threads().room, [this, task = std::move(task), posted_at = seconds_now()]() mutable {
        const bool is_behind = seconds_now() > posted_at + seconds_of_usual_wait;
        run_after_reads(std::move(task), is_behind ? most_turns_for_reads : 0);
    });
}

void ServedWorld::run_after_reads(std::function<void()> task, int turns) {
    if (turns == 0) {
        task();
        return;
    }
    asio::post(threads().room, [this, task = std::move(task), turns, received = metrics_.bytes_received]() mutable {
        run_after_reads(std::move(task), metrics_.bytes_received != received ? turns - 1 : 0);
    });
}

void ServedWorld::run_on_history_thread(std::function<void()> work, std::function<void()> done) const {
    post_to(threads().history, [this, work = std::move(work), done = std::move(done)]() mutable {
        work();
        // What it holds is the room's, so it is not copied or destroyed here.
        asio::post(threads().room, std::move(done));
    });
}

}  // namespace trowel::app
