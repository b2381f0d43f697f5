#pragma once

#include "server/metrics.hpp"

#include <trowel/store/world_file.hpp>

namespace trowel::app {

/// Runs a task on some other thread, after those that it was given before.
using Poster = std::function<void(std::function<void()>)>;

/// Saves to a world's file on the disk's thread, so that the room goes on meanwhile, and keeps an eye on the disk.
class BackgroundStore final : public Store {
public:
    BackgroundStore(WorldFile& store, Poster to_disk, Poster to_room, Metrics& metrics)
        : store_(store), to_disk_(std::move(to_disk)), to_room_(std::move(to_room)), metrics_(metrics) {}

    void save(const Commit& commit, Done done) override;
    [[nodiscard]] Receipts receipts() const override { return store_.receipts(); }
    [[nodiscard]] std::optional<CharacterPositions> characters() const override { return store_.characters(); }
    [[nodiscard]] std::optional<GameRecord> game() const override { return store_.game(); }
    [[nodiscard]] bool keeps_clock() const override { return store_.keeps_clock(); }
    [[nodiscard]] HistoryLog* history() override { return store_.history(); }

    /// To be called now and then. A room that is reported unwell may be sent no players, so nothing else would show
    /// that its disk is back. Nor would an idle room notice that its file has been moved.
    void check_disk();

private:
    void note(const std::optional<std::string>& failure);

    WorldFile& store_;
    Poster to_disk_;
    Poster to_room_;
    Metrics& metrics_;
    Commit nothing_;
    bool is_testing_ = false;
};

}  // namespace trowel::app
