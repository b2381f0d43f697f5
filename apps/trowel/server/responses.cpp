#include "server/responses.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace trowel::app {

HttpResponse in_words(unsigned status, const std::string& line) {
    return {.status = status, .content = line + "\n"};
}

HttpResponse in_json(const Json& body, unsigned status) {
    return {status, "application/json", body.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"};
}

HttpResponse only(const std::string& methods) {
    HttpResponse response = in_words(405, "This takes only " + methods + ".");
    response.headers.emplace_back("Allow", methods);
    return response;
}

HttpResponse response_to(const HttpError& refusal, bool is_public) {
    HttpResponse response =
        in_json({{"error", refusal.error}, {"line", refusal.line}, {"public", is_public}}, refusal.status);
    if (refusal.status == 401) {
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    }
    return response;
}

HttpResponse metrics_response(std::string text) {
    return {.type = "text/plain; version=0.0.4; charset=utf-8", .content = std::move(text)};
}

bool only_reads(const HttpRequest& request) {
    return request.method == "GET" || request.method == "HEAD";
}

std::string cookie_named(const std::string& name, const HttpRequest& request) {
    const std::string cookies = "; " + request.cookies;
    const std::string label = "; " + name + "=";
    const std::size_t start = cookies.find(label);
    const std::string rest = start == std::string::npos ? "" : cookies.substr(start + label.size());
    return rest.substr(0, rest.find(';'));
}

std::string bearer_key_in(const HttpRequest& request) {
    constexpr std::string_view scheme = "Bearer ";
    const bool is_bearer = boost::istarts_with(request.authorization, scheme);
    return is_bearer ? boost::trim_copy(request.authorization.substr(scheme.size())) : "";
}

std::string cookie_header(const HttpRequest& request, const std::string& name, const std::string& value) {
    constexpr int longest_that_browsers_allow = 400 * 24 * 60 * 60;
    return name + "=" + value + "; Max-Age=" + std::to_string(longest_that_browsers_allow) +
           "; HttpOnly; SameSite=Strict" + (request.origin.starts_with("https:") ? "; Secure" : "");
}

std::optional<HttpResponse> refuse_other_site(const HttpRequest& request, const Addresses& addresses,
                                              bool takes_any_host) {
    if (!takes_any_host && !addresses.admits_host(request.host)) {
        return in_words(403, "This room does not go by that name. To give it one, serve it with --url.");
    }
    if (!addresses.admits_origin(request.origin, request.host)) {
        return in_words(403, "This room answers only its own page. Behind a proxy, serve it with --url.");
    }
    return std::nullopt;
}

}  // namespace trowel::app
