#include "store/history_table.hpp"

#include "store/row_reader.hpp"

namespace trowel {

Timestamp system_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

HistoryTable::HistoryTable(const sqlite::Database& database)
    : get_(database, "SELECT data FROM history WHERE key = ?"),
      // An empty blob is bound as null.
      put_(database, "REPLACE INTO history VALUES (?, coalesce(?, x''))"),
      erase_(database, "DELETE FROM history WHERE key = ? RETURNING length(data)") {}

std::optional<wire::Bytes> HistoryTable::get(std::uint64_t key) const {
    std::optional<wire::Bytes> bytes;
    for (get_.start(key); get_.next_row();) {
        bytes = get_.blob();
    }
    return bytes;
}

void HistoryTable::put(std::uint64_t key, wire::ByteView bytes) {
    put_.run(key, bytes);
}

std::size_t HistoryTable::erase(std::uint64_t key) {
    std::size_t size = 0;
    for (erase_.start(key); erase_.next_row();) {
        size = static_cast<std::size_t>(erase_.integer());
    }
    return size;
}

/// One is for the room's thread and one for its background. They are opened now, while the path is known to lead to
/// the world.
HistoryReaders::HistoryReaders(std::filesystem::path path) : path_(std::move(path)) {
    idle_.push_back(std::make_unique<Reader>(path_));
    idle_.push_back(std::make_unique<Reader>(path_));
}

void HistoryReaders::set_extent(const LogExtent& extent) {
    const std::scoped_lock lock(mutex_);
    extent_ = extent;
}

LogExtent HistoryReaders::extent() const {
    const std::scoped_lock lock(mutex_);
    return extent_;
}

void HistoryReaders::read(const std::function<void(const LogRows&)>& visit) {
    in_transaction([&](const Reader& reader) { visit(reader.table); });
}

void HistoryReaders::read_with_world(const std::function<void(const LogRows&, World)>& visit) {
    in_transaction([&](const Reader& reader) { visit(reader.table, read_rows(reader.database)); });
}

void HistoryReaders::in_transaction(const std::function<void(const Reader&)>& visit) {
    const auto give_back = [this](Reader* reader) {
        reader->database.roll_back();
        const std::scoped_lock lock(mutex_);
        idle_.emplace_back(reader);
    };
    std::unique_ptr<Reader, decltype(give_back)> reader(nullptr, give_back);
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        reader.reset(idle_.back().release());
        idle_.pop_back();
    }
    if (!reader) {
        reader.reset(std::make_unique<Reader>(path_).release());
    }
    reader->database.execute("BEGIN");
    visit(*reader);
}

}  // namespace trowel
