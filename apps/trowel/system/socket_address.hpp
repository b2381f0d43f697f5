#pragma once

#include <boost/asio/ip/tcp.hpp>

#include <cstring>
#include <vector>

namespace trowel::app {

/// Adds nothing for a family other than IPv4 and IPv6.
inline void add_ip_address(const sockaddr* address, std::vector<boost::asio::ip::address>& addresses) {
    if (address != nullptr && (address->sa_family == AF_INET || address->sa_family == AF_INET6)) {
        boost::asio::ip::tcp::endpoint endpoint;
        std::memcpy(endpoint.data(), address,
                    address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
        addresses.push_back(endpoint.address());
    }
}

}  // namespace trowel::app
