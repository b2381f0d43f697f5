#pragma once

#include "log.hpp"
#include "server/threads.hpp"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/strand.hpp>

namespace trowel::app {

using Strand = asio::strand<asio::io_context::executor_type>;

/// Runs one world's handlers one at a time, on whichever thread is free. It stands in for an event loop of the world's
/// own: an exception in a handler stops this world alone, and once stopped it runs nothing more.
class WorldStrand : public std::enable_shared_from_this<WorldStrand> {
public:
    /// Called once, on the thread that stops it. `failure` is empty unless a handler threw.
    using OnStop = std::function<void(const std::string& failure)>;

    WorldStrand(asio::io_context& loop, std::string world, OnStop on_stop)
        : strand_(loop.get_executor()), world_(std::move(world)), on_stop_(std::move(on_stop)) {}

    [[nodiscard]] asio::any_io_executor executor() { return Executor{shared_from_this()}; }
    /// Takes turns with the world's handlers, and goes on after they have stopped.
    [[nodiscard]] const Strand& outer() const { return strand_; }

    /// Any thread may call it. A handler that is running goes on to its end. Later ones are kept, since other threads
    /// may still be using what they hold.
    void stop(const std::string& failure = "") {
        if (!is_stopped_.exchange(true)) {
            on_stop_(failure);
        }
    }

    /// On the outer strand. Destroys the handlers that have been kept, and any that come later.
    void discard_handlers() {
        keeps_handlers_ = false;
        std::exchange(kept_, {}).clear();
    }

private:
    struct Executor {
        std::shared_ptr<WorldStrand> strand;
        bool may_run_at_once = true;

        bool operator==(const Executor&) const noexcept = default;

        [[nodiscard]] asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
            return strand->strand_.get_inner_executor().context();
        }

        [[nodiscard]] Executor require(asio::execution::blocking_t::never_t /*property*/) const {
            return {strand, false};
        }

        template <class Handler>
        void execute(Handler handler) const {
            auto guarded = [self = strand, handler = std::move(handler)]() mutable { self->run(std::move(handler)); };
            if (may_run_at_once) {
                asio::dispatch(strand->strand_, std::move(guarded));
            } else {
                asio::post(strand->strand_, std::move(guarded));
            }
        }
    };

    template <class Handler>
    void run(Handler handler) {
        if (is_stopped_) {
            if (keeps_handlers_) {
                kept_.push_back(std::make_shared<Handler>(std::move(handler)));
            }
            return;
        }
        const WorldInLog label(world_);
        try {
            handler();
        } catch (const std::exception& failure) {
            stop(failure.what());
        }
    }

    Strand strand_;
    std::string world_;
    OnStop on_stop_;
    std::atomic<bool> is_stopped_ = false;
    bool keeps_handlers_ = true;
    std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace trowel::app
