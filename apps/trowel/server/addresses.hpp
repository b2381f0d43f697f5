#pragma once

#include "urls.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trowel::app {

/// As a browser would write it, and ending in a slash. Throws unless it is an HTTP or HTTPS address with no query.
[[nodiscard]] std::string checked_url(const std::string& url);

/// The secret goes after the `#`, which a browser sends to no server, so it is in no proxy's log.
[[nodiscard]] std::string link_to(const std::string& address, const std::string& secret);

/// Where a room can be reached. Each address ends in a slash.
class Addresses {
public:
    /// `host` is as the user gave it, and `ip` what is listened on. `url` has been checked.
    Addresses(const std::string& host, const std::string& ip, std::uint16_t port, std::optional<std::string> url);

    /// The same, for a room below this one. `path` ends in a slash.
    [[nodiscard]] Addresses under(const std::string& path) const;

    /// For whoever runs it.
    [[nodiscard]] const std::string& own() const { return url_ ? *url_ : direct_; }
    /// The best for a link that is to be passed on.
    [[nodiscard]] const std::string& for_others() const;
    /// None if it listens on loopback.
    [[nodiscard]] const std::vector<std::string>& on_network() const { return on_network_; }
    [[nodiscard]] bool is_for_this_machine_alone() const { return !url_ && on_network_.empty(); }

    /// A site can point its own name at this room, and so pass for it in a browser. It cannot do so with a number, with
    /// `localhost`, or with a name that the room was told is its own.
    [[nodiscard]] bool admits_host(std::string_view host) const;
    /// Any site can have a browser send requests here, but not under this room's origin. A program sends none.
    [[nodiscard]] bool admits_origin(std::string_view origin, std::string_view host) const;

    /// Where it listens, whatever proxy leads there.
    [[nodiscard]] const std::string& direct() const { return direct_; }

private:
    [[nodiscard]] bool is_name_in_url(const WebAddress& address) const;

    std::string host_;
    std::optional<std::string> url_;
    std::optional<WebAddress> parsed_url_;
    std::string direct_;
    std::vector<std::string> on_network_;
};

}  // namespace trowel::app
