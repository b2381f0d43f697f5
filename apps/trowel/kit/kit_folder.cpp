#include "kit/kit_folder.hpp"

#include "files.hpp"
#include "models/model_file.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <functional>
#include <sstream>
#include <utility>

namespace trowel::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* record_name = "kit-models.txt";
constexpr std::string_view source_mark = "/ is a copy of ";

bool leads_outside(const fs::path& relative) {
    const fs::path normal = relative.lexically_normal();
    return normal.empty() || normal.is_absolute() || *normal.begin() == "..";
}

/// Archives that were made on a Mac have a hidden twin of every file.
bool is_hidden(const fs::path& path) {
    return path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
}

/// The models' paths from `root`.
std::vector<fs::path> models_in(const fs::path& root, const fs::path& game) {
    std::vector<fs::path> paths;
    for (fs::recursive_directory_iterator entry(root); entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path& path = entry->path();
        if (is_hidden(path) || path == game) {
            entry.disable_recursion_pending();
        } else if (is_model_file(path) && !entry->is_directory()) {
            paths.push_back(path.lexically_relative(root));
        }
    }
    return paths;
}

/// The folder of copies of a kit that has since been moved or renamed, going by its models' paths.
std::optional<std::string> folder_of_moved_kit(const std::vector<fs::path>& paths, const fs::path& game,
                                               const KitRecord& record) {
    for (const auto& entry : record.sources) {
        const auto is_added = [&](const fs::path& path) {
            return record.models.contains((entry.first / path).generic_string());
        };
        if (!fs::exists(game / entry.second) && 2 * std::ranges::count_if(paths, is_added) > std::ssize(paths)) {
            return entry.first;
        }
    }
    return std::nullopt;
}

fs::path target_for(const fs::path& root, const std::vector<fs::path>& paths, const fs::path& game, KitRecord& record) {
    if (!leads_outside(root.lexically_relative(game))) {
        return root.lexically_relative(game);
    }
    for (const auto& [folder, source] : record.sources) {
        if (const fs::path within = root.lexically_relative(fs::weakly_canonical(game / source));
            !leads_outside(within)) {
            return folder / within;
        }
    }
    const std::string wanted = ("models" / root.filename()).generic_string();
    std::string unused = wanted;
    for (int number = 2; record.sources.contains(unused); ++number) {
        unused = wanted + "_" + std::to_string(number);
    }
    std::string folder = folder_of_moved_kit(paths, game, record).value_or(unused);
    record.sources[folder] = root.lexically_relative(game).generic_string();
    return folder;
}

}  // namespace

std::vector<KitFile> find_kit_files(const fs::path& models, const fs::path& game_folder, KitRecord& record) {
    if (!fs::exists(models)) {
        throw std::runtime_error("there is no folder " + models.string());
    }
    if (fs::exists(game_folder) && !fs::is_directory(game_folder)) {
        throw std::runtime_error(game_folder.string() + " is a file, and --game takes a folder");
    }
    // With a file's name on its end, the path has no trailing slash, whether or not the folder exists.
    const fs::path game = fs::weakly_canonical(fs::absolute(game_folder) / record_name).parent_path();
    const fs::path given = fs::canonical(models);
    const fs::path root = fs::is_directory(given) ? given : given.parent_path();
    std::vector<fs::path> paths = given == root ? models_in(root, game) : std::vector{given.filename()};
    std::erase_if(paths, std::not_fn(is_model_file));
    const fs::path target = target_for(root, paths, game, record);
    std::vector<KitFile> files;
    files.reserve(paths.size());
    for (const fs::path& path : paths) {
        files.push_back({root / path, (target / path).lexically_normal().generic_string()});
    }
    std::ranges::sort(files, {}, &KitFile::path_in_game);
    return files;
}

bool stays_within_game(const KitFile& file, const std::vector<std::string>& companions) {
    return std::ranges::none_of(companions, [&](const std::string& companion) {
        return leads_outside(fs::path(file.path_in_game).parent_path() / companion);
    });
}

void copy_into_game(const KitFile& file, const std::vector<std::string>& companions, const fs::path& game_folder) {
    const auto copy = [](const fs::path& from, const fs::path& to) {
        if (!fs::exists(to) || !fs::equivalent(from, to)) {
            fs::create_directories(to.parent_path());
            fs::copy_file(from, to, fs::copy_options::update_existing);
            fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
        }
    };
    const fs::path target = game_folder / file.path_in_game;
    copy(file.source, target);
    for (const std::string& companion : companions) {
        copy(file.source.parent_path() / companion, (target.parent_path() / companion).lexically_normal());
    }
}

KitRecord read_kit_record(const fs::path& game_folder) {
    const Result<std::string> text = read_file(game_folder / record_name);
    std::istringstream lines(text ? *text : "");
    KitRecord record;
    for (std::string line; std::getline(lines, line);) {
        boost::algorithm::trim(line);
        if (const std::size_t mark = line.find(source_mark); mark != std::string::npos) {
            record.sources[line.substr(0, mark)] = line.substr(mark + source_mark.size());
        } else if (is_model_file(line)) {
            record.models.insert(line);
        }
    }
    return record;
}

void write_kit_record(const fs::path& game_folder, const KitRecord& record) {
    std::string text = "# trowel kit has added these models, and will not again. To have one added afresh, delete its\n"
                       "# piece from game.toml and its line from here.\n";
    for (const auto& [folder, source] : record.sources) {
        text.append(folder).append(source_mark).append(source) += '\n';
    }
    for (const std::string& path : record.models) {
        text += path + '\n';
    }
    write_text_file(game_folder / record_name, std::move(text));
}

void write_text_file(const fs::path& path, std::string text) {
    if (const std::optional<Refusal> refusal = write_file(path, [&] { return std::exchange(text, ""); })) {
        throw std::runtime_error("cannot write " + path.string() + ": " + refusal->detail);
    }
}

}  // namespace trowel::app
