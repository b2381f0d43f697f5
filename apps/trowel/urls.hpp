#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// URLs and their parts, as Boost.URL reads them.
namespace trowel::app {

/// An HTTP request's target, with its escapes decoded.
struct RequestTarget {
    std::string path;
    std::vector<std::pair<std::string, std::string>> query;

    /// The first value of that name.
    [[nodiscard]] std::optional<std::string> parameter(std::string_view name) const;
};

/// Nothing unless it is a path from the root, with or without a query.
[[nodiscard]] std::optional<RequestTarget> parse_target(std::string_view target);

/// What is no escape stays as it is.
[[nodiscard]] std::string percent_decoded(std::string_view text);

/// An HTTP or HTTPS address with no user, query or fragment, in the form in which a browser would write it.
struct WebAddress {
    std::string origin;  ///< The scheme, the host, and the port unless it is the scheme's usual one.
    std::string host;    ///< Without an IPv6 address's brackets.
    std::string path;    ///< Still escaped.
    bool is_secure = false;
    std::uint16_t port = 0;  ///< 0 if it is the scheme's usual one.
};

[[nodiscard]] std::optional<WebAddress> parse_web_address(std::string_view url);

/// The root of a server that has no TLS, such as `http://[::1]:8080/`. The host is a name, or an address without
/// brackets.
[[nodiscard]] std::string http_address(std::string_view host, std::uint16_t port);

/// Of version 4 or 6, without brackets.
[[nodiscard]] bool is_ip_address(std::string_view host);

}  // namespace trowel::app
