#include "store/partial_file.hpp"
#include "store/sqlite.hpp"

#include <trowel/store/detail/files.hpp>

#include <cerrno>
#include <fstream>

namespace trowel {
namespace {

void check_replaceable(const std::filesystem::path& path) {
    if (exists(path) && !is_regular_file(path)) {
        throw std::runtime_error("a folder or a device has its name");
    }
    if (read_database_header(path)) {
        throw std::runtime_error("a world or a database has its name");
    }
}

void write_in_place(const std::filesystem::path& path, const std::function<std::string()>& next_bytes) {
    std::ofstream stream(path, std::ios::binary);
    for (std::string bytes = next_bytes(); stream && !bytes.empty(); bytes = next_bytes()) {
        stream << bytes;
    }
    stream.close();
    if (!stream) {
        throw std::runtime_error(std::generic_category().message(errno));
    }
}

}  // namespace

std::optional<std::string> read_database_header(const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    try {
        std::string header = sqlite::Database(path, sqlite::Mode::read).file().read(0, 100);
        return header.starts_with("SQLite format 3\0"sv) ? std::optional(std::move(header)) : std::nullopt;
    } catch (const sqlite::Error&) {
        return std::nullopt;
    }
}

void replace_file(const std::filesystem::path& path, const std::function<std::string()>& next_bytes) {
    const std::filesystem::path destination = weakly_canonical(absolute(path));
    check_replaceable(destination);
    const PartialFile partial(destination);
    write_in_place(partial.path(), next_bytes);
    if (exists(destination)) {
        set_access(partial.path(), access_to(destination));
    }
    partial.finish();
}

}  // namespace trowel
