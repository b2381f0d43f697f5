#pragma once

#include "server/served_world.hpp"
#include "worlds/host_context.hpp"
#include "worlds/world_strand.hpp"

#include <mutex>

namespace trowel::app {

struct WorldFigures {
    Metrics metrics;
    WorldGauges gauges;
};

/// One open world among a process's many. Its functions may be called on any thread, one at a time.
///
/// It ticks at the full rate only while something happens. With pages that are idle it ticks once a second, and with
/// none it does not tick at all, so that its time stands still as a closed world's does.
class HostedWorld : public std::enable_shared_from_this<HostedWorld> {
public:
    /// `on_stop` is called once the world runs no more, whether it was closed or has failed. Then call `dismantle`.
    HostedWorld(const HostContext& host, std::string name, WorldStrand::OnStop on_stop);

    /// Waits for a disk. False if the world has gone, or a peer has it.
    [[nodiscard]] bool open();
    /// Any number of connections may call it at once. If the world stops meanwhile, the connection is closed, and the
    /// caller is destroyed without being resumed.
    [[nodiscard]] asio::awaitable<void> serve(HttpConnection& connection, HttpRequest request);

    /// As of the last tick or request.
    [[nodiscard]] WorldFigures figures() const;
    /// Stops the world if another process may have taken it, and answers whether it did.
    bool stop_if_lost();
    /// Saves and answers all that has arrived, and then stops. Unless it `keeps_hold`, it lets other processes have the
    /// world.
    void close(bool keeps_hold);
    [[nodiscard]] asio::awaitable<void> dismantle();

private:
    using Self = std::shared_ptr<HostedWorld>;

    [[nodiscard]] static asio::awaitable<void> serve_here(Self self, HttpConnection& connection, HttpRequest request,
                                                          asio::any_io_executor home);
    [[nodiscard]] static asio::awaitable<void> keep_ticking(Self self);
    [[nodiscard]] static asio::awaitable<void> drain(Self self);

    void tick();
    void wake();
    [[nodiscard]] bool is_anything_moving() const;
    void look_after_store();
    void start_upkeep();
    void publish_figures();
    void release();

    const HostContext& host_;
    std::string name_;
    std::shared_ptr<WorldStrand> strand_;
    ServedWorld served_;
    std::unique_ptr<HeldWorld> held_;
    std::unique_ptr<Room> room_;

    std::atomic<bool> keeps_hold_ = false;

    asio::steady_timer next_tick_;
    bool is_dozing_ = false;  ///< Whether the next tick is further off than usual.
    double active_until_ = 0;
    double looked_after_at_ = 0;
    std::uint64_t bytes_sent_ = 0;  ///< As of the last tick.

    mutable std::mutex figures_mutex_;
    WorldFigures figures_;
};

}  // namespace trowel::app
