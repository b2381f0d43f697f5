#include "server/caching.hpp"

#include "server/responses.hpp"
#include "system/system.hpp"

#include <boost/beast/core/string.hpp>
#include <boost/beast/http/rfc7230.hpp>

#include <array>
#include <charconv>

namespace trowel::app {
namespace {

/// The page's build leaves a compressed copy beside a file, under its name and the suffix.
struct ContentCoding {
    std::string_view name;
    std::string_view suffix;
};

/// The smallest comes first.
constexpr auto content_codings = std::to_array<ContentCoding>({{"br", ".br"}, {"gzip", ".gz"}});

double weight_in(const boost::beast::http::param_list& parameters) {
    double weight = 1;
    for (const auto& [name, value] : parameters) {
        if (boost::beast::iequals(name, "q")) {
            std::from_chars(value.data(), value.data() + value.size(), weight);
        }
    }
    return weight;
}

/// From 0, which refuses the coding, to 1.
double weight_of(std::string_view coding, std::string_view accept_encoding) {
    double weight_of_others = 0;
    // Without a comma after it, Beast gives a last entry that has no parameters those of the entry before.
    const std::string list = std::string(accept_encoding) + ",";
    for (const auto& [name, parameters] : boost::beast::http::ext_list(list)) {
        if (boost::beast::iequals(name, coding)) {
            return weight_in(parameters);
        }
        weight_of_others = name == "*" ? weight_in(parameters) : weight_of_others;
    }
    return weight_of_others;
}

std::filesystem::path compressed_copy_of(std::filesystem::path file, const ContentCoding& coding) {
    return file += coding.suffix;
}

/// Null if the file is best sent as it is.
const ContentCoding* choose_coding(const std::filesystem::path& file, std::string_view accept_encoding) {
    const ContentCoding* best = nullptr;
    double best_weight = 0;
    for (const ContentCoding& coding : content_codings) {
        const double weight = weight_of(coding.name, accept_encoding);
        if (std::error_code ignored;
            weight > best_weight && std::filesystem::is_regular_file(compressed_copy_of(file, coding), ignored)) {
            best = &coding;
            best_weight = weight;
        }
    }
    return best;
}

}  // namespace

HttpResponse cacheable_response(const HttpRequest& request, const PageFile& file) {
    const ContentCoding* coding = file.is_hashed ? choose_coding(file.path, request.accept_encoding) : nullptr;
    const std::filesystem::path path = coding != nullptr ? compressed_copy_of(file.path, *coding) : file.path;
    // A model may be too large to hash for each request.
    const std::string tag = '"' + version_of_file(path) + '"';
    HttpResponse response{.type = file.type};
    response.headers.emplace_back("ETag", tag);
    response.headers.emplace_back("Cache-Control", file.is_hashed ? "public, max-age=31536000, immutable" : "no-cache");
    if (file.is_hashed) {
        response.headers.emplace_back("Vary", "Accept-Encoding");
    }
    // A tag has its quotes, so this finds it in a list, and also where a proxy has marked it as weak.
    if (request.if_none_match == "*" || request.if_none_match.find(tag) != std::string::npos) {
        response.status = 304;
        return response;
    }
    if (coding != nullptr) {
        response.headers.emplace_back("Content-Encoding", coding->name);
    }
    response.content = path;
    return response;
}

HttpResponse file_response(const HttpRequest& request, const Folders& folders) {
    const std::optional<PageFile> file = find_page_file(folders, request.target.path);
    return file ? cacheable_response(request, *file) : in_words(404, "There is no such file.");
}

}  // namespace trowel::app
