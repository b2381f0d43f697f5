#pragma once

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace trowel::app {

namespace asio = boost::asio;

/// Runs a task elsewhere, and comes back with its result or its exception.
template <class Task>
asio::awaitable<std::invoke_result_t<Task>> on_thread(asio::any_io_executor thread, Task task) {
    using Result = asio::awaitable<std::invoke_result_t<Task>>;
    co_return co_await asio::co_spawn(thread, [&]() -> Result { co_return task(); }, asio::use_awaitable);
}

}  // namespace trowel::app
