#pragma once

#include "history/history_log.hpp"
#include "store/sqlite.hpp"

#include <mutex>

namespace trowel {

[[nodiscard]] Timestamp system_time();

/// A history's rows in a world's file, within whatever transaction the connection has.
class HistoryTable final : public WritableLogRows {
public:
    explicit HistoryTable(const sqlite::Database& database);

    [[nodiscard]] std::optional<wire::Bytes> get(std::uint64_t key) const override;
    void put(std::uint64_t key, wire::ByteView bytes) override;
    std::size_t erase(std::uint64_t key) override;

private:
    mutable sqlite::Statement get_;
    sqlite::Statement put_;
    sqlite::Statement erase_;
};

/// Reads the history of a world that this process holds, through connections of its own, so that no save waits for it.
class HistoryReaders final : public HistoryLog {
public:
    explicit HistoryReaders(std::filesystem::path path);

    /// To be called after each commit.
    void set_extent(const LogExtent& extent);

    [[nodiscard]] Timestamp now() const override { return system_time(); }
    [[nodiscard]] LogExtent extent() const override;
    void read(const std::function<void(const LogRows&)>& visit) override;
    void read_with_world(const std::function<void(const LogRows&, World)>& visit) override;

private:
    struct Reader {
        sqlite::Database database;
        HistoryTable table{database};

        explicit Reader(const std::filesystem::path& path) : database(path, sqlite::Mode::read) {}
    };

    void in_transaction(const std::function<void(const Reader&)>& visit);

    std::filesystem::path path_;
    mutable std::mutex mutex_;
    std::vector<std::unique_ptr<Reader>> idle_;
    LogExtent extent_;
};

}  // namespace trowel
