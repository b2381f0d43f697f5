#include "server/addresses.hpp"

#include "system/system.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <stdexcept>

namespace trowel::app {
namespace {

/// The address that a request with this `Host` header was sent to, had it come with no proxy between.
std::optional<WebAddress> address_in_host_header(std::string_view host) {
    const std::optional<WebAddress> address = parse_web_address("http://" + std::string(host));
    return address && address->path.empty() ? address : std::nullopt;
}

/// Leaves out the addresses that are of use only on their own link.
std::vector<std::string> urls_on_network(bool takes_ipv6, std::uint16_t port) {
    std::vector<std::string> urls;
    for (const boost::asio::ip::address& address : addresses_of_interfaces()) {
        if (address.is_v4() || (takes_ipv6 && !address.to_v6().is_link_local())) {
            urls.push_back(http_address(address.to_string(), port));
        }
    }
    return urls;
}

}  // namespace

std::string checked_url(const std::string& url) {
    const std::optional<WebAddress> address = parse_web_address(url);
    if (!address) {
        throw std::runtime_error("it must be an address such as https://build.example.com/, and \"" + url +
                                 "\" is not");
    }
    return address->origin + address->path + (address->path.ends_with('/') ? "" : "/");
}

std::string link_to(const std::string& address, const std::string& secret) {
    return address + "#key=" + secret;
}

Addresses::Addresses(const std::string& host, const std::string& ip, std::uint16_t port, std::optional<std::string> url)
    : host_(boost::algorithm::to_lower_copy(host)),
      url_(std::move(url)),
      parsed_url_(parse_web_address(url_.value_or(""))),
      direct_(http_address(is_ip_address(host_) ? ip : host_, port)) {
    const boost::asio::ip::address bound = boost::asio::ip::make_address(ip);
    if (bound.is_unspecified()) {
        direct_ = http_address("127.0.0.1", port);
        on_network_ = urls_on_network(bound.is_v6(), port);
    } else if (!bound.is_loopback()) {
        on_network_ = {direct_};
    }
}

Addresses Addresses::under(const std::string& path) const {
    Addresses below = *this;
    below.url_ = url_ ? std::optional(*url_ + path) : std::nullopt;
    below.direct_ += path;
    for (std::string& address : below.on_network_) {
        address += path;
    }
    return below;
}

const std::string& Addresses::for_others() const {
    return url_ || on_network_.empty() ? own() : on_network_.front();
}

bool Addresses::is_name_in_url(const WebAddress& address) const {
    return parsed_url_ && address.host == parsed_url_->host;
}

bool Addresses::admits_host(std::string_view host) const {
    const std::optional<WebAddress> asked = address_in_host_header(host);
    return asked &&
           (is_ip_address(asked->host) || asked->host == "localhost" || asked->host == host_ || is_name_in_url(*asked));
}

bool Addresses::admits_origin(std::string_view origin, std::string_view host) const {
    const std::optional<WebAddress> page = parse_web_address(origin);
    if (!page || !page->path.empty()) {
        return origin.empty();
    }
    if (parsed_url_ && page->origin == parsed_url_->origin) {
        return true;
    }
    // Anybody on the way could have written a page that came by the same name without TLS.
    const bool needs_tls = parsed_url_ && parsed_url_->is_secure && is_name_in_url(*page);
    const std::optional<WebAddress> asked = address_in_host_header(host);
    return asked && page->origin == asked->origin && !needs_tls;
}

}  // namespace trowel::app
