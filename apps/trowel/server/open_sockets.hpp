#pragma once

#include <functional>
#include <list>

namespace trowel::app {

/// The sockets that a world is using, so that all can be closed at once.
class OpenSockets {
public:
    /// A socket's place among them, for as long as this lives. `close` must not end that.
    class Registration {
    public:
        Registration(OpenSockets& sockets, std::function<void()> close)
            : sockets_(sockets), place_(sockets.closers_.insert(sockets.closers_.end(), std::move(close))) {}
        ~Registration() { sockets_.closers_.erase(place_); }
        Registration(const Registration&) = delete;
        Registration& operator=(const Registration&) = delete;

    private:
        OpenSockets& sockets_;
        std::list<std::function<void()>>::iterator place_;
    };

    void close_all() const {
        for (const std::function<void()>& close : closers_) {
            close();
        }
    }

private:
    std::list<std::function<void()>> closers_;
};

}  // namespace trowel::app
