#pragma once

#include "base/existing.hpp"

#include <trowel/net/room.hpp>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace trowel::app {

namespace asio = boost::asio;

/// Its owner calls `shutdown` first thing in its destructor. That ends the coroutines that are still waiting, while
/// what they refer to is still there.
class EventLoop : public asio::io_context {
public:
    using io_context::io_context;
    using io_context::shutdown;
};

/// Runs a task elsewhere, and comes back with its result or its exception.
template <class Task>
asio::awaitable<std::invoke_result_t<Task>> on_thread(asio::any_io_executor thread, Task task) {
    using Result = asio::awaitable<std::invoke_result_t<Task>>;
    co_return co_await asio::co_spawn(thread, [&]() -> Result { co_return task(); }, asio::use_awaitable);
}

/// For `co_spawn`, so that a coroutine's exception leaves the handler that ran it.
inline void rethrow(const std::exception_ptr& failure) {
    if (failure) {
        std::rethrow_exception(failure);
    }
}

/// Rounded up, so that many idle timers wake the process together. Waking takes longer than what each has to do.
[[nodiscard]] inline asio::steady_timer::time_point roughly_after(std::chrono::milliseconds time) {
    return std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(asio::steady_timer::clock_type::now() +
                                                                             time);
}

inline asio::awaitable<void> pause_for(std::chrono::milliseconds time) {
    asio::steady_timer timer(co_await asio::this_coro::executor, time);
    co_await timer.async_wait();
}

/// Calls `start` with a reply to give to a room, and comes back with what the room replies.
template <class Value>
asio::awaitable<Value> reply_to(std::function<void(std::function<void(Value)>)> start) {
    std::optional<Value> given;
    const auto initiate = [&](auto handler) {
        const auto resume = std::make_shared<decltype(handler)>(std::move(handler));
        start([resume, &given](Value value) {
            given = std::move(value);
            asio::post(asio::get_associated_executor(*resume), [resume] { (*resume)(); });
        });
    };
    co_await asio::async_initiate<decltype(asio::use_awaitable), void()>(initiate, asio::use_awaitable);
    co_return existing(std::move(given));
}

}  // namespace trowel::app
