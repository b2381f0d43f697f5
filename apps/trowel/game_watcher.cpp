#include "game_watcher.hpp"

#include "log.hpp"

#include <utility>

namespace trowel::app {

GameWatcher::GameWatcher(std::string name, const GameFolder& folder)
    : name_(std::move(name)), files_(folder.files), loaded_(stamps()), last_seen_(loaded_) {}

std::optional<Game> GameWatcher::poll() {
    const Stamps now = stamps();
    // A file that is being written must first stay the same.
    if (std::exchange(last_seen_, now) != now || now == loaded_) {
        return std::nullopt;
    }
    loaded_ = now;
    std::optional<Game> game = reload();
    print_notice(game ? "the game has changed, and is now being played" : "the game that was being played is kept");
    return game;
}

GameWatcher::Stamps GameWatcher::stamps() const {
    Stamps all;
    for (const std::filesystem::path& file : files_) {
        std::error_code is_missing;
        all.emplace_back(std::filesystem::file_size(file, is_missing),
                         std::filesystem::last_write_time(file, is_missing));
    }
    return all;
}

std::optional<Game> GameWatcher::reload() {
    // A failed save leaves an empty file, which would be a game with no rules and no hidden traits.
    for (const std::filesystem::path& file : files_) {
        if (std::error_code is_missing; std::filesystem::file_size(file, is_missing) == 0) {
            print_notice(file.string() + " is empty");
            return std::nullopt;
        }
    }
    try {
        GameFolder folder = inspect_game(name_, Starter::skip);
        if (std::exchange(files_, folder.files) != folder.files) {
            loaded_ = last_seen_ = stamps();
        }
        std::ranges::for_each(folder.mistakes, print_notice);
        std::ranges::for_each(folder.warnings, print_warning);
        return folder.mistakes.empty() ? std::optional(std::move(folder.game)) : std::nullopt;
    } catch (const std::runtime_error& failure) {
        print_notice(failure.what());
        return std::nullopt;
    }
}

}  // namespace trowel::app
