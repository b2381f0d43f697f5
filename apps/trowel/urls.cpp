#include "urls.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/url.hpp>

#include <algorithm>

namespace trowel::app {
namespace {

namespace urls = boost::urls;

/// Browsers and glTF exporters leave characters bare that RFC 3986 wants escaped, such as "|" and a lone "%".
std::string fully_escaped(std::string_view text) {
    constexpr auto allowed = urls::pchars + urls::grammar::lut_chars("/?");
    std::string escaped;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool starts_escape = text[index] == '%' && urls::make_pct_string_view(text.substr(index, 3)).has_value();
        escaped += starts_escape ? "%" : urls::encode(text.substr(index, 1), allowed);
    }
    return escaped;
}

}  // namespace

std::optional<std::string> RequestTarget::parameter(std::string_view name) const {
    const auto found = std::ranges::find_if(query, [&](const auto& entry) { return entry.first == name; });
    return found != query.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<RequestTarget> parse_target(std::string_view target) {
    const std::string escaped = fully_escaped(target);
    const auto url = urls::parse_origin_form(escaped);
    if (!url) {
        return std::nullopt;
    }
    RequestTarget parsed{url->path(), {}};
    for (const urls::param& parameter : url->params()) {
        parsed.query.emplace_back(parameter.key, parameter.value);
    }
    return parsed;
}

std::string percent_decoded(std::string_view text) {
    const std::string escaped = fully_escaped(text);
    return urls::pct_string_view(escaped).decode();
}

std::optional<WebAddress> parse_web_address(std::string_view url) {
    const auto parsed = urls::parse_uri(url);
    if (!parsed || parsed->encoded_host().empty() || parsed->has_userinfo() || parsed->has_query() ||
        parsed->has_fragment()) {
        return std::nullopt;
    }
    const bool is_secure = parsed->scheme_id() == urls::scheme::https;
    // The number is 0 for a port that is out of range.
    const bool has_bad_port = !parsed->port().empty() && parsed->port_number() == 0;
    if ((!is_secure && parsed->scheme_id() != urls::scheme::http) || has_bad_port) {
        return std::nullopt;
    }
    urls::url address(*parsed);
    address.normalize();
    if (address.port().empty() || address.port_number() == urls::default_port(address.scheme_id())) {
        address.remove_port();
    }
    return WebAddress{std::string(address.encoded_origin()), address.host_address(),
                      std::string(address.encoded_path()), is_secure, address.port_number()};
}

std::string http_address(std::string_view host, std::uint16_t port) {
    return urls::url("http://host/").set_host_address(host).set_port_number(port).buffer();
}

bool is_ip_address(std::string_view host) {
    return urls::parse_ipv4_address(host).has_value() || urls::parse_ipv6_address(host).has_value();
}

}  // namespace trowel::app
