#pragma once

#include <trowel/net/link.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <string>

// HTTP and WebSockets to a port of this machine, on one thread.
namespace trowel::bots {

struct Response {
    unsigned status = 0;
    std::string body;
    std::string cookie;  ///< As it is to be sent back.
};

/// Waits for the response. Throws if there is none.
[[nodiscard]] Response fetch(std::uint16_t port, const std::string& method, const std::string& path,
                             const std::string& body = "", const std::string& cookie = "", const std::string& key = "");

/// A connection to a room. It goes on while `pump` runs, and must not go during that.
class Socket {
public:
    /// Waits until it is open. Without `on_message` it reads nothing, and so answers no ping.
    Socket(std::uint16_t port, const std::string& cookie, std::function<void(ByteView)> on_message,
           const std::string& path = "/room");
    ~Socket();
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    void send(ByteView message);
    /// False once a read or a write has failed.
    [[nodiscard]] bool is_open() const;

private:
    struct State;

    std::shared_ptr<State> state_;
};

/// Carries every socket's messages for this long.
void pump(std::chrono::microseconds time);

}  // namespace trowel::bots
