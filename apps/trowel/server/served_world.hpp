#pragma once

#include "activity_set.hpp"
#include "server/background_store.hpp"
#include "server/connection.hpp"
#include "server/server_context.hpp"

namespace trowel::app {

inline constexpr std::chrono::milliseconds between_ticks(40);
inline constexpr std::chrono::seconds between_disk_tests(1);

/// Each runs one task at a time, in order.
struct WorldThreads {
    asio::any_io_executor room;  ///< And its connections.
    asio::any_io_executor disk;
    asio::any_io_executor files;  ///< For imports and exports.
    asio::any_io_executor history;
};

/// All that serves one room. It must outlive the room, and is used on the room's thread once it has started.
class ServedWorld {
public:
    struct Options {
        WorldThreads threads;
        Addresses addresses;
        const Folders& folders;
        bool is_public = false;
        HostKeyCheck is_host_key{};
        ActivitySet::Cores cores = ActivitySet::Cores::all;
    };

    explicit ServedWorld(Options options) : options_(std::move(options)) {}

    /// For the room that is to be served, so that it saves to `store` and reads files on these threads.
    [[nodiscard]] RoomOptions room_options(Game game, WorldFile& store);
    void start(Room& room, KeyStore& keys, const std::filesystem::path& world_file);

    [[nodiscard]] const Addresses& addresses() const { return options_.addresses; }
    [[nodiscard]] const WorldThreads& threads() const { return options_.threads; }
    [[nodiscard]] ServerContext& context() { return *context_; }

    /// Answers a request. If that is let into the room, this lasts as long as its WebSocket.
    [[nodiscard]] asio::awaitable<void> serve(HttpConnection& connection, HttpRequest request);
    void check_disk() { store_->check_disk(); }
    void change_game(const Game& game);

    /// An exception in the task is thrown again on the room's thread.
    void post_to(const asio::any_io_executor& thread, std::function<void()> task) const;

    /// Admits no more requests, and gives those that it has admitted a moment to reach the room.
    [[nodiscard]] asio::awaitable<void> await_admitted_requests();
    /// Takes no more commands, and waits until all that have arrived are saved and answered.
    [[nodiscard]] asio::awaitable<void> shut();
    /// Gives clients a moment to take their last answers.
    [[nodiscard]] asio::awaitable<void> await_departures() const;

private:
    void post_after_reads(std::function<void()> task);
    void run_after_reads(std::function<void()> task, int turns);
    void run_on_history_thread(std::function<void()> work, std::function<void()> done) const;

    Options options_;
    Metrics metrics_;
    ActivitySet activities_;
    EventStreams events_;
    std::unique_ptr<BackgroundStore> store_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<ServerContext> context_;
};

}  // namespace trowel::app
