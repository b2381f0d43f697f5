#pragma once

#include "store/sqlite.hpp"

#include <trowel/world/group_path.hpp>

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

// The names and the nesting of the groups in blueprints. Before there were chunks, a world's own objects were kept in
// the same way, under the empty name.

namespace trowel {

/// Writes each path once, however many objects have it, and deletes it when the last of them has left.
class GroupRowWriter {
public:
    explicit GroupRowWriter(const sqlite::Database& database);

    /// To be called before each run of writes, since an earlier run may have been rolled back.
    void start();
    void add_member(const std::string& blueprint, std::int64_t object, const GroupPath& path);
    void remove_blueprint(const std::string& blueprint);
    /// To be called after each run of writes.
    void remove_unused_paths();

private:
    [[nodiscard]] std::int64_t row_of(const GroupPath& path);

    sqlite::Statement find_path_;
    sqlite::Statement add_path_;
    sqlite::Statement remove_unused_path_;
    sqlite::Statement add_member_;
    sqlite::Statement paths_in_blueprint_;
    sqlite::Statement remove_blueprint_;

    std::unordered_map<GroupId, std::pair<GroupPath, std::int64_t>> rows_;  ///< By the innermost group.
    std::set<std::int64_t> left_;                                           ///< The paths that have lost a member.
};

/// The path of each object that has one, by its id or its place in the blueprint.
[[nodiscard]] std::unordered_map<std::int64_t, GroupPath> read_group_paths(const sqlite::Database& database,
                                                                           const std::string& blueprint);

}  // namespace trowel
