#include "files.hpp"

#include "system/system.hpp"

#include <trowel/rules/command.hpp>
#include <trowel/store/detail/files.hpp>

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <cerrno>
#include <format>
#include <fstream>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

Refusal unreadable(const std::error_code& cause) {
    return Refusal(Reason::invalid, "Cannot read the file: " + cause.message());
}

}  // namespace

fs::path resource_folder() {
    return program_path().parent_path().parent_path() / "share" / "trowel";
}

fs::path page_folder(const fs::path& own) {
    return own.empty() ? resource_folder() / "web" : fs::canonical(own);
}

fs::path default_world_path(const fs::path& game_folder) {
    const fs::path folder = data_folder() / "trowel";
    fs::create_directories(folder);
    const fs::path game = fs::canonical(game_folder);
    if (game.parent_path() == fs::canonical(resource_folder() / "games")) {
        return folder / (game.filename().string() + ".world");
    }
    // Two games in folders of one name must not share a world.
    std::uint32_t hash = 0;
    for (const char letter : game.string()) {
        hash = hash * 31 + static_cast<unsigned char>(letter);
    }
    return folder / std::format("{}-{:08x}.world", game.filename().string(), hash);
}

std::optional<fs::path> file_within(const fs::path& folder, const fs::path& path) {
    // Before the disk is asked, since on Windows a path with a root may name another machine.
    if (path.has_root_path() || path.string().find('\0') != std::string::npos ||
        path.lexically_normal().string().starts_with("..")) {
        return std::nullopt;
    }
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    const fs::path file = fs::canonical(folder / path, error);
    const bool is_within = !root.empty() && std::ranges::mismatch(root, file).in1 == root.end();
    return is_within && fs::is_regular_file(file, error) ? std::optional(file) : std::nullopt;
}

std::string extension_of(const fs::path& path) {
    return boost::algorithm::to_lower_copy(path.extension().string());
}

Result<std::string> read_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return unreadable(error);
    }
    if (size > max_file_bytes) {
        return Refusal(Reason::invalid, "A file must be at most 256 MiB");
    }
    if (std::optional<std::string> header = read_database_header(path)) {
        return std::move(*header);
    }
    std::string content(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(content.data(), static_cast<std::streamsize>(size))) {
        return unreadable({errno, std::generic_category()});
    }
    return content;
}

std::optional<Refusal> write_file(const fs::path& path, const ByteSource& content) {
    const auto failure = [](const std::string& cause) {
        return Refusal(Reason::invalid, "Cannot write the file: " + cause);
    };
    try {
        replace_file(path, content);
        return std::nullopt;
    } catch (const fs::filesystem_error& error) {
        return failure(error.code().message());
    } catch (const std::runtime_error& error) {
        return failure(error.what());
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory");
    }
}

}  // namespace trowel::app
