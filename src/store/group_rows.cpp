#include "store/group_rows.hpp"

namespace trowel {
namespace {

/// The first column of the last row that the statement gives; 0 if it gives none.
std::int64_t integer_from(sqlite::Statement& statement, const auto&... values) {
    std::int64_t value = 0;
    for (statement.start(values...); statement.next_row();) {
        value = statement.integer();
    }
    return value;
}

class GroupRowReader {
public:
    explicit GroupRowReader(const sqlite::Database& database)
        : select_(database, "SELECT parent, group_id, name FROM group_paths WHERE id = ?") {}

    [[nodiscard]] const GroupPath& path_at(std::int64_t row, std::size_t depth = 1) {
        if (const auto known = paths_.find(row); known != paths_.end()) {
            return known->second;
        }
        std::int64_t parent = 0;
        std::int64_t group = 0;
        std::string name;
        for (select_.start(row); select_.next_row();) {
            parent = select_.integer();
            group = select_.integer();
            name = select_.text();
        }

        const bool fits = depth <= max_group_depth && std::in_range<std::uint32_t>(group);
        const GroupPath path(fits ? path_at(parent, depth + 1) : GroupPath(), static_cast<GroupId>(group), name);
        if (!fits || !path.is_sound()) {
            throw sqlite::Error("it is damaged at group " + std::to_string(group));
        }
        return paths_[row] = path;
    }

private:
    sqlite::Statement select_;
    std::unordered_map<std::int64_t, GroupPath> paths_{{0, GroupPath()}};
};

}  // namespace

GroupRowWriter::GroupRowWriter(const sqlite::Database& database)
    : find_path_(database, "SELECT id FROM group_paths WHERE parent = ? AND group_id = ? AND name = ?"),
      add_path_(database, "INSERT INTO group_paths (parent, group_id, name) VALUES (?, ?, ?) RETURNING id"),
      remove_unused_path_(database, "DELETE FROM group_paths WHERE id = ?1"
                                    " AND NOT EXISTS (SELECT 1 FROM group_members WHERE path = ?1)"
                                    " AND NOT EXISTS (SELECT 1 FROM group_paths WHERE parent = ?1) RETURNING parent"),
      add_member_(database, "REPLACE INTO group_members VALUES (?, ?, ?)"),
      paths_in_blueprint_(database, "SELECT path FROM group_members WHERE blueprint = ?"),
      remove_blueprint_(database, "DELETE FROM group_members WHERE blueprint = ?") {}

void GroupRowWriter::start() {
    if (!rows_.empty()) {
        rows_ = {};
    }
    left_.clear();
}

std::int64_t GroupRowWriter::row_of(const GroupPath& path) {
    if (path.empty()) {
        return 0;
    }
    if (const auto known = rows_.find(path.id()); known != rows_.end() && known->second.first == path) {
        return known->second.second;
    }
    const std::int64_t parent = row_of(path.parent());
    std::int64_t row = integer_from(find_path_, parent, path.id(), path.name());
    row = row != 0 ? row : integer_from(add_path_, parent, path.id(), path.name());
    rows_[path.id()] = {path, row};
    return row;
}

void GroupRowWriter::add_member(const std::string& blueprint, std::int64_t object, const GroupPath& path) {
    add_member_.run(blueprint, object, row_of(path));
}

void GroupRowWriter::remove_blueprint(const std::string& blueprint) {
    for (paths_in_blueprint_.start(blueprint); paths_in_blueprint_.next_row();) {
        left_.insert(paths_in_blueprint_.integer());
    }
    remove_blueprint_.run(blueprint);
}

void GroupRowWriter::remove_unused_paths() {
    for (std::int64_t row : left_) {
        while (row != 0) {
            row = integer_from(remove_unused_path_, row);
        }
    }
}

std::unordered_map<std::int64_t, GroupPath> read_group_paths(const sqlite::Database& database,
                                                             const std::string& blueprint) {
    GroupRowReader reader(database);
    std::unordered_map<std::int64_t, GroupPath> paths;
    sqlite::Statement rows(database, "SELECT object, path FROM group_members WHERE blueprint = ?");
    for (rows.start(blueprint); rows.next_row();) {
        const std::int64_t object = rows.integer();
        paths.emplace(object, reader.path_at(rows.integer()));
    }
    return paths;
}

}  // namespace trowel
