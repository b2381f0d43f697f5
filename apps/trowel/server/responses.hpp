#pragma once

#include "server/addresses.hpp"
#include "server/http.hpp"

#include <nlohmann/json.hpp>

// What the routes of one world and of many have in common.
namespace trowel::app {

using Json = nlohmann::ordered_json;

[[nodiscard]] HttpResponse in_words(unsigned status, const std::string& line);
[[nodiscard]] HttpResponse in_json(const Json& body, unsigned status = 200);
[[nodiscard]] HttpResponse only(const std::string& methods);
[[nodiscard]] HttpResponse response_to(const HttpError& refusal, bool is_public);
[[nodiscard]] HttpResponse metrics_response(std::string text);

[[nodiscard]] bool only_reads(const HttpRequest& request);
/// Each of these two is empty if the request has none.
[[nodiscard]] std::string cookie_named(const std::string& name, const HttpRequest& request);
[[nodiscard]] std::string bearer_key_in(const HttpRequest& request);
/// No script can read it, and no other site have it sent. With no path, it is for the folder that the page is in.
[[nodiscard]] std::string cookie_header(const HttpRequest& request, const std::string& name, const std::string& value);

/// The answer to a request that another site may have had a browser send; nothing for any other.
[[nodiscard]] std::optional<HttpResponse> refuse_other_site(const HttpRequest& request, const Addresses& addresses,
                                                            bool takes_any_host);

}  // namespace trowel::app
