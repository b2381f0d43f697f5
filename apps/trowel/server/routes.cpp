#include "server/routes.hpp"

#include "files.hpp"

#include <algorithm>
#include <array>

namespace trowel::app {
namespace {

struct FileType {
    std::string_view extension;
    std::string_view type;
};

constexpr auto file_types = std::to_array<FileType>({
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
});

/// The page's files have plain names, so nothing needs decoding, and what is not plain is simply not there.
bool is_plain_path(std::string_view path) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return path.starts_with('/') && std::ranges::all_of(path, is_plain) && path.find("/.") == std::string_view::npos &&
           path.find("//") == std::string_view::npos;
}

bool names_this_machine(std::string_view host) {
    if (host.starts_with('[')) {
        return host.starts_with("[::1]");
    }
    const std::string_view name = host.substr(0, host.find(':'));
    return name == "localhost" ||
           (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

std::optional<PageFile> find_page_file(const std::filesystem::path& folder, std::string_view target) {
    std::string_view path = target.substr(0, target.find('?'));
    if (path == "/") {
        path = "/index.html";
    }
    const auto* type =
        std::ranges::find_if(file_types, [&](const FileType& known) { return path.ends_with(known.extension); });
    if (type == file_types.end() || !is_plain_path(path)) {
        return std::nullopt;
    }
    Result<std::string> body = read_file(folder / path.substr(1));
    if (!body) {
        return std::nullopt;
    }
    return PageFile{type->type, std::move(*body)};
}

bool is_local_request(std::string_view host, std::string_view origin) {
    return names_this_machine(host) && (origin.empty() || origin == "http://" + std::string(host));
}

}  // namespace trowel::app
