#pragma once

#include "games.hpp"

namespace trowel::app {

/// Notices when a game's file or its script has been saved, for `serve --watch`.
class GameWatcher {
public:
    /// `name` is the GAME that gave this folder.
    GameWatcher(std::string name, const GameFolder& folder);

    /// To be called a few times a second. It gives the changed game, unless that has mistakes, which it logs.
    [[nodiscard]] std::optional<Game> poll();

private:
    /// Each file's size and time of writing.
    using Stamps = std::vector<std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

    [[nodiscard]] Stamps stamps() const;
    [[nodiscard]] std::optional<Game> reload();

    std::string name_;
    std::vector<std::filesystem::path> files_;
    Stamps loaded_;
    Stamps last_seen_;
};

}  // namespace trowel::app
