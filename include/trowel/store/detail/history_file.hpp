#pragma once

#include <trowel/store/world_file.hpp>

namespace trowel {

/// Lets a room read the history of a world that another process may have open. It saves nothing.
class HistoryFile final : public Store {
public:
    /// Throws `WorldFileError`.
    explicit HistoryFile(const std::filesystem::path& path);
    ~HistoryFile() override;
    HistoryFile(const HistoryFile&) = delete;
    HistoryFile& operator=(const HistoryFile&) = delete;

    /// A world that has the file's players, which is all that a query needs, and the game that it was last saved in.
    [[nodiscard]] WorldSnapshot& players() { return players_; }

    void save(const Commit& /*commit*/, Done done) override { done("The world is open only to be read"); }
    [[nodiscard]] Receipts receipts() const override { return {}; }
    [[nodiscard]] HistoryLog* history() override { return log_.get(); }

private:
    WorldSnapshot players_;
    std::unique_ptr<HistoryLog> log_;
};

}  // namespace trowel
