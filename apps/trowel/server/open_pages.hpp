#pragma once

#include <trowel/world/ids.hpp>

#include <functional>
#include <map>

namespace trowel::app {

/// Whose the open WebSockets are, and how much memory their unfinished messages take.
class OpenPages {
public:
    /// A socket's place among them, for as long as this lives.
    class Registration {
    public:
        /// `evict` must close the socket. It is called from within any registration's `hold`.
        Registration(OpenPages& pages, PlayerId player, std::function<void()> evict);
        ~Registration();
        Registration(const Registration&) = delete;
        Registration& operator=(const Registration&) = delete;

        /// In place of what it held. If all together then hold too much, the player who holds most loses a socket.
        void hold(std::size_t bytes);

    private:
        friend OpenPages;

        OpenPages& pages_;
        std::multimap<PlayerId, Registration*>::iterator place_;
        std::function<void()> evict_;
        std::size_t bytes_ = 0;
    };

    [[nodiscard]] std::size_t count_of(PlayerId player) const { return registrations_.count(player); }

private:
    [[nodiscard]] Registration& greediest() const;

    std::multimap<PlayerId, Registration*> registrations_;
    std::size_t bytes_ = 0;
};

}  // namespace trowel::app
