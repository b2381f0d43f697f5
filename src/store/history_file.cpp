#include "store/checks.hpp"
#include "store/history_table.hpp"
#include "store/reader.hpp"
#include "store/row_reader.hpp"
#include "store/schema.hpp"

#include <trowel/store/detail/history_file.hpp>

namespace trowel {
namespace {

class NoRows final : public LogRows {
public:
    [[nodiscard]] std::optional<wire::Bytes> get(std::uint64_t /*key*/) const override { return std::nullopt; }
};

/// Opens the file for each reading.
class UnheldLog final : public HistoryLog {
public:
    explicit UnheldLog(std::filesystem::path path) : path_(std::move(path)) {}

    [[nodiscard]] Timestamp now() const override { return system_time(); }
    [[nodiscard]] LogExtent extent() const override { return {}; }

    void read(const std::function<void(const LogRows&)>& visit) override {
        with_reader(path_, [&](const sqlite::Database& database) {
            database.execute("BEGIN");
            if (format_of(database) >= first_format_with_history) {
                visit(HistoryTable(database));
            } else {
                visit(NoRows());
            }
        });
    }

    void read_with_world(const std::function<void(const LogRows&, World)>& visit) override {
        with_reader(path_, [&](const sqlite::Database& database) {
            read_any_format(database, [&](const sqlite::Database& present, World& world) {
                visit(HistoryTable(present), std::move(world));
            });
        });
    }

private:
    std::filesystem::path path_;
};

}  // namespace

HistoryFile::HistoryFile(const std::filesystem::path& path)
    : players_(read_unheld(path,
                           [](const sqlite::Database& database) {
                               return format_of(database) == present_format
                                          ? WorldSnapshot{read_only_players(database), read_game(database)}
                                          : read_any_format(database);
                           })),
      log_(std::make_unique<UnheldLog>(path)) {}

HistoryFile::~HistoryFile() = default;

}  // namespace trowel
