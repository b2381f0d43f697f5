#pragma once

#include "world/group_paths.hpp"

#include <trowel/world/world.hpp>

#include <cstddef>
#include <span>
#include <unordered_map>
#include <utility>

namespace trowel {

/// Tells which groups lie wholly among some objects, each of which is named once.
class WholeGroups {
public:
    WholeGroups(const World& world, std::span<const ObjectId> ids) : world_(world), total_(ids.size()) {
        for (const ObjectId id : ids) {
            for_each_level(world.group_path_of(id), [&](const GroupPath& level) { ++counts_[level.id()]; });
        }
    }

    [[nodiscard]] bool contains(GroupId group) const { return count_in(group) == world_.members_of(group).size(); }
    [[nodiscard]] bool holds_all_objects(GroupId group) const { return count_in(group) == total_; }

    /// How many of a path's outer groups have other members too. The rest are whole.
    [[nodiscard]] std::size_t outer_count(const GroupPath& path) const {
        const GroupPath* level = &path;
        while (!level->empty() && contains(level->id())) {
            level = &level->parent();
        }
        return level->depth();
    }

    /// How many of the objects are in the group.
    [[nodiscard]] std::size_t count_in(GroupId group) const {
        const auto found = counts_.find(group);
        return found != counts_.end() ? found->second : 0;
    }

private:
    const World& world_;
    std::size_t total_;
    std::unordered_map<GroupId, std::size_t> counts_;
};

/// Works out what becomes of each path only once, so that the members of a group go on sharing theirs.
template <class Change>
class PathCache {
public:
    explicit PathCache(Change change) : change_(std::move(change)) {}

    [[nodiscard]] const GroupPath& operator()(const GroupPath& path) {
        const auto [entry, is_new] = known_.try_emplace(path.id());
        if (auto& [given, changed] = entry->second; is_new || given != path) {
            given = path;
            changed = change_(path);
        }
        return entry->second.second;
    }

private:
    Change change_;
    std::unordered_map<GroupId, std::pair<GroupPath, GroupPath>> known_;
};

}  // namespace trowel
