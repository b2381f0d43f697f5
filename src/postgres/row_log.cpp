#include "postgres/row_log.hpp"

#include <algorithm>
#include <ranges>

namespace trowel::postgres {
namespace {

using ColumnGetter = int (*)(sqlite3*, int, sqlite3_value**);

wire::ByteView bytes_of(sqlite3_value* value) {
    const auto* start = static_cast<const std::uint8_t*>(sqlite3_value_blob(value));
    return {start, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

std::size_t common_length(const auto& first, const auto& second) {
    return static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
}

void write_blob(wire::Writer& record, wire::ByteView blob, wire::ByteView replaced) {
    const std::size_t start = common_length(blob, replaced);
    const std::size_t end = common_length(std::views::reverse(blob.subspan(start)), std::views::reverse(replaced));
    record.varint(start);
    record.varint(end);
    record.bytes(blob.subspan(start, blob.size() - start - end));
}

wire::Bytes read_blob(wire::Reader& record, wire::ByteView replaced) {
    const wire::ByteView start = replaced.first(record.varint<std::size_t>(replaced.size()));
    const wire::ByteView end = replaced.last(record.varint<std::size_t>(replaced.size()));
    wire::Bytes blob;
    for (const wire::ByteView part : {start, record.bytes(), end}) {
        blob.insert(blob.end(), part.begin(), part.end());
    }
    return blob;
}

int bind_value(sqlite3_stmt* statement, int index, wire::Reader& record, wire::ByteView replaced) {
    switch (record.varint<int>(SQLITE_NULL)) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, static_cast<std::int64_t>(record.zigzag_delta(0)));
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, record.f64());
    case SQLITE_TEXT: {
        const std::string text = record.text();
        return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }
    case SQLITE_BLOB: {
        const wire::Bytes blob = read_blob(record, replaced);
        return blob.empty() ? sqlite3_bind_zeroblob(statement, index, 0)
                            : sqlite3_bind_blob64(statement, index, blob.data(), blob.size(), SQLITE_TRANSIENT);
    }
    case SQLITE_NULL:
        return sqlite3_bind_null(statement, index);
    default:
        return SQLITE_CORRUPT;
    }
}

std::string quoted_name(const std::string& name) {
    const std::unique_ptr<char, decltype(&sqlite3_free)> text(sqlite3_mprintf("\"%w\"", name.c_str()), sqlite3_free);
    return text.get();
}

}  // namespace

/// SQLite's hook for rows that are about to change, for as long as this lives.
class RowRecorder::Recording {
public:
    Recording(const RowRecorder& recorder, sqlite3* connection) : recorder_(recorder), connection_(connection) {
        sqlite3_preupdate_hook(connection_, note_change, this);
    }

    ~Recording() { sqlite3_preupdate_hook(connection_, nullptr, nullptr); }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    [[nodiscard]] wire::Bytes finish() {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return record_.take();
    }

private:
    static void note_change(void* self, sqlite3* /*connection*/, int operation, const char* /*schema*/,
                            const char* table, sqlite3_int64 old_rowid, sqlite3_int64 new_rowid) noexcept {
        auto& recording = *static_cast<Recording*>(self);
        try {
            if (operation != SQLITE_INSERT) {
                recording.add_removal(table, old_rowid);
            }
            if (operation != SQLITE_DELETE) {
                recording.add_insertion(table, new_rowid);
            }
        } catch (const std::exception&) {
            recording.failure_ = std::current_exception();
        }
    }

    void add_removal(const char* table, std::int64_t rowid) {
        replaced_.clear();
        for (const int column : start_step(false, table, rowid)) {
            add_value(column_of(sqlite3_preupdate_old, column));
        }
        sqlite3_value* last = column_of(sqlite3_preupdate_old, sqlite3_preupdate_count(connection_) - 1);
        if (sqlite3_value_type(last) == SQLITE_BLOB) {
            const wire::ByteView blob = bytes_of(last);
            replaced_.assign(blob.begin(), blob.end());
        }
    }

    void add_insertion(const char* table, std::int64_t rowid) {
        start_step(true, table, rowid);
        for (int column = 0; column < sqlite3_preupdate_count(connection_); ++column) {
            add_value(column_of(sqlite3_preupdate_new, column));
        }
        replaced_.clear();
    }

    /// Answers the table's key.
    const std::vector<int>& start_step(bool is_insertion, const char* table, std::int64_t rowid) {
        const std::vector<int>& key = recorder_.keys_.at(table);
        record_.varint(is_insertion);
        record_.text(table);
        if (key.empty()) {
            record_.varint(SQLITE_INTEGER);
            record_.zigzag_delta(0, static_cast<std::uint64_t>(rowid));
        }
        return key;
    }

    [[nodiscard]] sqlite3_value* column_of(ColumnGetter get, int column) const {
        sqlite3_value* value = nullptr;
        if (const int status = get(connection_, column, &value); status != SQLITE_OK) {
            throw sqlite::Error(sqlite3_errstr(status));
        }
        return value;
    }

    void add_value(sqlite3_value* value) {
        const int type = sqlite3_value_type(value);
        record_.varint(type);
        if (type == SQLITE_INTEGER) {
            record_.zigzag_delta(0, static_cast<std::uint64_t>(sqlite3_value_int64(value)));
        } else if (type == SQLITE_FLOAT) {
            record_.f64(sqlite3_value_double(value));
        } else if (type == SQLITE_TEXT) {
            record_.bytes(bytes_of(value));
        } else if (type == SQLITE_BLOB) {
            write_blob(record_, bytes_of(value), replaced_);
        }
    }

    const RowRecorder& recorder_;
    sqlite3* connection_;
    wire::Writer record_;
    wire::Bytes replaced_;
    std::exception_ptr failure_;
};

RowRecorder::RowRecorder(const sqlite::Database& database) {
    sqlite::Statement columns(database, "SELECT tbl_name, cid, pk FROM sqlite_schema, pragma_table_info(tbl_name) "
                                        "WHERE sqlite_schema.type = 'table' ORDER BY cid");
    while (columns.next_row()) {
        std::vector<int>& key = keys_[columns.text()];
        const auto column = static_cast<int>(columns.integer());
        if (columns.integer() != 0) {
            key.push_back(column);
        }
    }
}

wire::Bytes RowRecorder::record(const sqlite::Database& database, const std::function<void()>& write) const {
    Recording recording(*this, database.handle());
    write();
    return recording.finish();
}

void RowReplayer::replay(wire::ByteView record) {
    wire::Bytes replaced;
    for (wire::Reader reader(record); !reader.finished();) {
        const bool is_insertion = reader.flag();
        Table& table = table_named(reader.text());
        sqlite::Statement& step = is_insertion ? table.insertion : table.removal;
        for (int index = 1; index <= sqlite3_bind_parameter_count(step.handle()); ++index) {
            reader.require(bind_value(step.handle(), index, reader, is_insertion ? replaced : wire::ByteView()) ==
                           SQLITE_OK);
        }
        replaced.clear();
        while (reader.ok() && step.next_row()) {
            replaced = step.blob();
        }
        if (!reader.ok() || step.changed_rows() != 1) {
            throw sqlite::Error(sqlite::damaged);
        }
    }
}

RowReplayer::Table& RowReplayer::table_named(const std::string& name) {
    if (const auto found = tables_.find(name); found != tables_.end()) {
        return found->second;
    }
    std::string columns;
    std::string places;
    std::string condition;
    std::string last;
    sqlite::Statement rows(database_, "SELECT name, pk FROM pragma_table_info(?) ORDER BY cid");
    for (rows.start(name); rows.next_row();) {
        last = quoted_name(rows.text());
        columns += ", " + last;
        places += ", ?";
        condition += rows.integer() != 0 ? " AND " + last + " = ?" : "";
    }
    if (last.empty()) {
        throw sqlite::Error(sqlite::damaged);
    }
    if (condition.empty()) {
        columns.insert(0, ", rowid");
        places += ", ?";
        condition = " AND rowid = ?";
    }
    const std::string table = quoted_name(name);
    const std::string removal = "DELETE FROM " + table + " WHERE TRUE" + condition + " RETURNING " + last;
    const std::string insertion =
        "INSERT INTO " + table + " (" + columns.substr(2) + ") VALUES (" + places.substr(2) + ")";
    return tables_.emplace(name, Table{{database_, removal.c_str()}, {database_, insertion.c_str()}}).first->second;
}

}  // namespace trowel::postgres
