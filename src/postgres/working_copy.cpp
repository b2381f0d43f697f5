#include "postgres/working_copy.hpp"

#include "store/schema.hpp"

#include <thread>

namespace trowel::postgres {
namespace {

constexpr std::chrono::milliseconds between_tries(100);
/// The lease usually ends first. This is for a commit that hangs while renewals work.
constexpr std::chrono::seconds longest_doubt(30);
/// A log may always grow to this, and in a large world to half of its snapshot.
constexpr std::int64_t lightest_log_to_trim = 1 << 20;

}  // namespace

void WorkingCopy::open() {
    copy_ = std::make_unique<ScratchFile>(with_.scratch);
    const std::optional<std::int64_t> weight = download_world(with_.database, row_, path());
    if (!weight) {
        throw Error("some of its snapshot or its log is missing from the database");
    }
    log_weight_ = *weight;
    file_ = open_working_copy(path());
    keys_ = std::make_unique<KeyStore>(path(), with_.scheme, static_cast<TransactionLog*>(this));
    // Records of the present format cannot follow a snapshot of an earlier one.
    if (row_.format < present_format) {
        start_snapshot()();
    }
}

void WorkingCopy::commit(const sqlite::Database& database, const std::function<void()>& write) {
    if (!recorder_) {
        recorder_ = std::make_unique<RowRecorder>(database);
    }
    const wire::Bytes record = recorder_->record(database, write);
    try {
        append(record);
        database.execute("COMMIT");
    } catch (const Rejection& rejection) {
        throw sqlite::Error(std::string("the database refused a commit: ") + rejection.what());
    } catch (const std::exception& failure) {
        give_up(failure.what());
    }
    ++row_.last_record;
    log_weight_ += weight_of_record(record);
}

/// A try that fails may have landed, or may yet. So the same record is sent until it is known to be there, and only a
/// rejection of the first try shows that it is not.
void WorkingCopy::append(wire::ByteView record) {
    const Lease::Clock::time_point deadline = Lease::Clock::now() + longest_doubt;
    std::string doubt;
    while (!has_given_up_ && !is_lost() && Lease::Clock::now() < deadline) {
        try {
            if (try_append(record)) {
                return;
            }
            throw std::runtime_error("it has been taken by another process, or deleted");
        } catch (const Error& failure) {
            if (doubt.empty() && dynamic_cast<const Rejection*>(&failure) != nullptr) {
                throw;
            }
            doubt = failure.what();
        }
        std::this_thread::sleep_for(between_tries);
    }
    throw std::runtime_error(doubt.empty() ? "this process's lease has ended" : "a commit is in doubt: " + doubt);
}

/// A repeat still rewrites the world's row. Merely reading that the record is there would not show that a standby has
/// it.
bool WorkingCopy::try_append(wire::ByteView record) {
    constexpr const char* statement = R"sql(
        WITH fenced AS (
            UPDATE trowel_worlds SET last_record = $4
            WHERE id = $1 AND epoch = $2 AND lease = $3 AND last_record IN ($4::bigint - 1, $4) RETURNING id
        ), appended AS (
            INSERT INTO trowel_log SELECT id, $4, $2, $5 FROM fenced ON CONFLICT DO NOTHING
        )
        SELECT FROM fenced
    )sql";
    return !with_.database.run(statement, {row_.id, row_.epoch, with_.lease->process(), row_.last_record + 1, record})
                .empty();
}

void WorkingCopy::give_up(const std::string& cause) {
    if (!std::exchange(has_given_up_, true)) {
        with_.on_lost(cause);
    }
    throw sqlite::Error(cause);
}

std::function<void()> WorkingCopy::take_upkeep() {
    const bool is_due = log_weight_ >= std::max(lightest_log_to_trim, snapshot_bytes_ / 2);
    return is_due && snapshot_under_way_.expired() && !has_given_up_ ? start_snapshot() : nullptr;
}

std::function<void()> WorkingCopy::start_snapshot() {
    const auto reader = std::make_shared<sqlite::Database>(path(), sqlite::Mode::read);
    // Its first read fixes what the transaction sees, whatever is committed later.
    reader->execute("BEGIN; SELECT count(*) FROM sqlite_schema");
    snapshot_under_way_ = reader;
    log_weight_ = 0;
    return [this, reader, record = row_.last_record] {
        const ScratchFile snapshot(with_.scratch);
        {
            const sqlite::Database pages(snapshot.path(), sqlite::Mode::create);
            pages.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF");
            reader->copy_into(pages);
            reader->roll_back();
        }
        save_snapshot(snapshot.path(), record);
    };
}

void WorkingCopy::save_snapshot(const std::filesystem::path& file, std::int64_t record) {
    const auto check_held = [this](bool is_fenced_out = false) {
        if (is_fenced_out || is_released_ || is_lost()) {
            throw std::runtime_error("the world was given up before its snapshot was saved");
        }
    };
    const UploadedSnapshot snapshot = upload_snapshot(with_.database, row_.id, file, check_held);
    constexpr const char* statement = R"sql(
        UPDATE trowel_worlds SET snapshot = $4, snapshot_bytes = $5, snapshot_record = $6, format = $7
        WHERE id = $1 AND epoch = $2 AND lease = $3 AND snapshot <= $4 RETURNING id
    )sql";
    check_held(with_.database
                   .run(statement, {row_.id, row_.epoch, with_.lease->process(), snapshot.id, snapshot.bytes, record,
                                    present_format})
                   .empty());
    snapshot_bytes_ = snapshot.bytes;
    delete_up_to(with_.database, row_.id, record, snapshot.id - 1);
}

void WorkingCopy::release() {
    // The worlds of a lease that has ended are free already.
    if (!is_released_.exchange(true) && !is_lost()) {
        with_.database.run("UPDATE trowel_worlds SET lease = NULL WHERE id = $1 AND epoch = $2", {row_.id, row_.epoch});
    }
}

}  // namespace trowel::postgres
