#pragma once

#include "postgres/leases.hpp"
#include "postgres/row_log.hpp"
#include "postgres/snapshots.hpp"
#include "store/transaction_log.hpp"

namespace trowel::postgres {

/// A world that this process has taken, as a temporary file. Each transaction on that file is appended to the world's
/// log in the database before it commits, and only while the world's epoch is still this one.
// NOLINTNEXTLINE(misc-multiple-inheritance): both are interfaces but for some defaults.
class WorkingCopy final : public HeldWorld, private TransactionLog {
public:
    struct Sources {
        ConnectionPool& database;
        ScratchSpace& scratch;
        SecretScheme scheme;
        std::shared_ptr<const Lease> lease;
        WorldCatalog::OnLost on_lost;
    };

    /// `row` is as taking the world has left it.
    WorkingCopy(Sources sources, const WorldRow& row) : with_(std::move(sources)), row_(row) {}

    /// Downloads the world, and migrates it if it is of an earlier format. If this throws, call `release`.
    void open();

    [[nodiscard]] const std::filesystem::path& path() const override { return copy_->path(); }
    [[nodiscard]] WorldFile& file() override { return *file_; }
    [[nodiscard]] KeyStore& keys() override { return *keys_; }
    [[nodiscard]] bool is_lost() const override { return with_.lease->has_ended(); }
    [[nodiscard]] std::function<void()> take_upkeep() override;
    void release() override;

private:
    void commit(const sqlite::Database& database, const std::function<void()>& write) override;
    void append(wire::ByteView record);
    [[nodiscard]] bool try_append(wire::ByteView record);
    [[noreturn]] void give_up(const std::string& cause);

    /// Gives the work of saving the world as it is now.
    [[nodiscard]] std::function<void()> start_snapshot();
    void save_snapshot(const std::filesystem::path& file, std::int64_t record);

    Sources with_;
    WorldRow row_;
    std::unique_ptr<ScratchFile> copy_;
    std::unique_ptr<WorldFile> file_;
    std::unique_ptr<KeyStore> keys_;
    std::unique_ptr<RowRecorder> recorder_;
    std::int64_t log_weight_ = 0;  ///< Of the records since the last snapshot was started.
    std::atomic<std::int64_t> snapshot_bytes_ = row_.snapshot_bytes;
    std::weak_ptr<void> snapshot_under_way_;
    std::atomic<bool> is_released_ = false;
    bool has_given_up_ = false;
};

}  // namespace trowel::postgres
