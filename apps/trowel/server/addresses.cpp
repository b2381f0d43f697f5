#include "server/addresses.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace trowel::app {
namespace {

std::string lowered(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return lower;
}

/// Without its port, or an IPv6 address's brackets.
std::string name_in(std::string_view authority) {
    const bool is_bracketed = authority.starts_with('[');
    authority.remove_prefix(is_bracketed ? 1 : 0);
    return lowered(authority.substr(0, authority.find(is_bracketed ? ']' : ':')));
}

bool is_number(const std::string& name) {
    in6_addr ignored{};
    return inet_pton(AF_INET, name.c_str(), &ignored) == 1 || inet_pton(AF_INET6, name.c_str(), &ignored) == 1;
}

std::size_t authority_start(std::string_view url) {
    return url.find("://") + 3;
}

std::string origin_of(const std::string& url) {
    return url.substr(0, url.find('/', authority_start(url)));
}

std::string address_of(const std::string& name, std::uint16_t port) {
    const bool is_ipv6 = name.find(':') != std::string::npos;
    return "http://" + (is_ipv6 ? "[" + name + "]" : name) + ":" + std::to_string(port) + "/";
}

/// Nothing for an address of another family, or one that is of use only on its own link.
std::optional<std::string> text_of(const sockaddr& address, bool takes_ipv6) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (address.sa_family == AF_INET) {
        return inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in&>(address).sin_addr, text.data(), text.size());
    }
    if (address.sa_family != AF_INET6 || !takes_ipv6) {
        return std::nullopt;
    }
    std::string ipv6 =
        inet_ntop(AF_INET6, &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr, text.data(), text.size());
    return ipv6.starts_with("fe80:") ? std::nullopt : std::optional(std::move(ipv6));
}

std::vector<std::string> addresses_of_interfaces(bool takes_ipv6, std::uint16_t port) {
    ifaddrs* first = nullptr;
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(getifaddrs(&first) == 0 ? first : nullptr, freeifaddrs);
    std::vector<std::string> addresses;
    for (const ifaddrs* each = list.get(); each != nullptr; each = each->ifa_next) {
        const bool is_live =
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING && each->ifa_addr != nullptr;
        if (const std::optional<std::string> ip = is_live ? text_of(*each->ifa_addr, takes_ipv6) : std::nullopt) {
            addresses.push_back(address_of(*ip, port));
        }
    }
    return addresses;
}

}  // namespace

std::string checked_url(const std::string& url) {
    const std::string scheme = lowered(url.substr(0, url.find("://")));
    const auto is_unfit = [](unsigned char letter) {
        return letter <= ' ' || letter > '~' || letter == '?' || letter == '#' || letter == '@';
    };
    const bool has_scheme = scheme.size() < url.size() && (scheme == "http" || scheme == "https");
    if (!has_scheme || std::ranges::any_of(url, is_unfit) ||
        name_in(origin_of(url).substr(authority_start(url))).empty()) {
        throw std::runtime_error("it must be an address such as https://build.example.com/, and \"" + url +
                                 "\" is not");
    }
    std::string origin = lowered(origin_of(url));
    const std::string path = url.substr(origin.size());
    if (origin.ends_with(scheme == "https" ? ":443" : ":80")) {
        origin.erase(origin.rfind(':'));
    }
    return origin + path + (path.ends_with('/') ? "" : "/");
}

std::string link_to(const std::string& address, const std::string& secret) {
    return address + "#key=" + secret;
}

Addresses::Addresses(const std::string& host, const std::string& ip, std::uint16_t port, std::optional<std::string> url)
    : host_(lowered(host)), url_(std::move(url)), direct_(address_of(is_number(host_) ? ip : host_, port)) {
    if (ip == "0.0.0.0" || ip == "::") {
        direct_ = address_of("127.0.0.1", port);
        on_network_ = addresses_of_interfaces(ip == "::", port);
    } else if (ip != "::1" && !ip.starts_with("127.")) {
        on_network_ = {direct_};
    }
}

const std::string& Addresses::for_others() const {
    return url_ || on_network_.empty() ? own() : on_network_.front();
}

bool Addresses::is_name_in_url(std::string_view host) const {
    return url_ && name_in(host) == name_in(origin_of(*url_).substr(authority_start(*url_)));
}

bool Addresses::admits_host(std::string_view host) const {
    const std::string name = name_in(host);
    return is_number(name) || name == "localhost" || name == host_ || is_name_in_url(host);
}

bool Addresses::admits_origin(std::string_view origin, std::string_view host) const {
    // Anybody on the way could have written a page that came by the same name without TLS.
    const bool needs_tls = url_ && url_->starts_with("https:") && is_name_in_url(host);
    return origin.empty() || (lowered(origin) == "http://" + lowered(host) && !needs_tls) ||
           (url_ && lowered(origin) == origin_of(*url_));
}

}  // namespace trowel::app
