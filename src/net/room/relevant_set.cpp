#include "net/room/relevant_set.hpp"

#include "base/huge_pages.hpp"
#include "rules/access.hpp"
#include "rules/targets.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <trowel/rules/command.hpp>

#include <iterator>
#include <utility>

namespace trowel {
namespace {

constexpr std::size_t largest_group_never_split = 1000;
/// More than the largest of the real builds, which a player expects to pick up whole.
constexpr std::size_t largest_whole_group = 20'000;

/// Along x or z, whichever is more.
double width_of(const World& world, std::span<const ObjectId> ids) {
    Bounds bounds;
    for (const ObjectId id : ids) {
        bounds.include(world.bounds(id));
    }
    return std::max(bounds.size().x, bounds.size().z);
}

/// In ascending order, in which they also take the fewest bytes.
template <class Kind>
std::vector<Write<ObjectId, Kind>> writes_of(std::vector<ObjectId> ids, const IdSet& held, const auto& table) {
    sort_and_drop_repeats(ids);
    std::vector<Write<ObjectId, Kind>> writes;
    reserve_in_huge_pages(writes, ids.size());
    for (const ObjectId id : ids) {
        writes.push_back({id, held.contains(id) ? table.find(id) : std::nullopt});
    }
    return writes;
}

}  // namespace

void RelevantSet::keep_chosen(std::vector<ObjectId> ids, GroupId group) {
    chosen_group_ = group;
    sort_and_drop_repeats(ids);
    chosen_ = std::move(ids);
    has_new_keeps_ = true;
}

void RelevantSet::keep_edited(std::vector<ObjectId> ids) {
    sort_and_drop_repeats(ids);
    edited_ = std::move(ids);
    has_new_keeps_ = has_new_keeps_ || !strays_.empty();
}

std::vector<ObjectId> RelevantSet::take_doubtful() {
    if (!std::exchange(has_new_keeps_, false)) {
        return {};
    }
    if (const auto members = world_.members_of(std::exchange(chosen_group_, GroupId::none)); !members.empty()) {
        std::vector<ObjectId> all;
        std::ranges::set_union(chosen_, members.first(std::min(members.size(), max_objects_per_command)),
                               std::back_inserter(all));
        chosen_ = std::move(all);
    }
    std::vector<ObjectId> ids(strays_.begin(), strays_.end());
    strays_.clear();
    std::ranges::copy_if(chosen_, std::back_inserter(ids), [&](ObjectId id) { return !contains(id); });
    work_ += chosen_.size() / 8;
    return ids;
}

bool RelevantSet::is_wanted_itself(ObjectId id) {
    ++work_;
    const Bounds bounds = world_.bounds(id);
    if (bounds.empty() || interest_.covers(bounds)) {
        return !bounds.empty();
    }
    const bool is_kept = is_chosen(id) || std::ranges::binary_search(edited_, id);
    if (is_kept) {
        strays_.insert(id);
    }
    return is_kept;
}

void RelevantSet::review(ObjectId id, bool has_changed) {
    const bool is_wanted = is_wanted_itself(id);
    const GroupId group = group_sent_with(id);
    bool is_relevant = group == GroupId::none ? is_wanted : holds_group(group, is_wanted);
    if (const auto piece = is_wanted || world_.stands(id) ? std::nullopt : world_.piece(id)) {
        is_relevant = may_open_storage(world_, viewer_, *piece);
    }
    is_relevant ? send(id, has_changed) : drop(id);
}

void RelevantSet::review(GroupId group) {
    if (world_.members_of(group).size() <= largest_group_never_split) {
        if (const auto known = large_groups_.extract(group); known && known.mapped().is_split) {
            make_whole(group);
        }
    }
    static_cast<void>(holds_group(group, false));
}

/// The outermost of the object's groups that is not split.
GroupId RelevantSet::group_sent_with(ObjectId id) {
    const GroupPath& path = world_.group_path_of(id);
    for (std::size_t depth = 1; depth <= path.depth(); ++depth) {
        if (const GroupId group = path.first(depth).id(); !is_split(group)) {
            return group;
        }
    }
    return GroupId::none;
}

bool RelevantSet::is_split(GroupId group) {
    const std::span<const ObjectId> members = world_.members_of(group);
    if (members.size() <= largest_group_never_split) {
        return false;
    }
    // Measuring takes a pass over the group, so it waits until the size has changed by a quarter.
    LargeGroup& known = large_groups_[group];
    if (4 * members.size() > 5 * known.size || 4 * members.size() < 3 * known.size) {
        const bool was_split = known.is_split;
        known = {members.size(),
                 members.size() > largest_whole_group || width_of(world_, members) > 2 * interest_.radius()};
        work_ += std::min(members.size(), largest_whole_group) / 8;
        if (was_split && !known.is_split) {
            make_whole(group);
        }
    }
    if (known.is_split && groups_.erase(group) > 0) {
        std::ranges::copy_if(members, std::inserter(strays_, strays_.end()), [&](ObjectId id) { return contains(id); });
        has_new_keeps_ = true;
    }
    return known.is_split;
}

/// For a group that is split no more. The page takes whatever it has of such a group for all of it.
void RelevantSet::make_whole(GroupId group) {
    if (std::ranges::any_of(world_.members_of(group), [&](ObjectId id) { return contains(id); })) {
        groups_.insert(group);
        set_members(group, true);
        doubted_groups_.insert(group);
    }
}

std::map<GroupId, std::uint32_t> RelevantSet::split_groups() const {
    std::map<GroupId, std::uint32_t> sizes;
    for (const auto& [group, known] : large_groups_) {
        if (known.is_split) {
            sizes.emplace(group, world_.members_of(group).size());
        }
    }
    return sizes;
}

/// A group that is not relevant can be wanted only for a member that is, and that member gets its own review.
bool RelevantSet::holds_group(GroupId group, bool has_wanted_member) {
    if (has_wanted_member && groups_.insert(group).second) {
        set_members(group, true);
    }
    const bool is_relevant = groups_.contains(group);
    if (is_relevant && !has_wanted_member) {
        doubted_groups_.insert(group);
    }
    return is_relevant;
}

/// Once for each update, since a search may take a pass over the whole group.
void RelevantSet::drop_unwanted_groups() {
    for (const GroupId group : std::exchange(doubted_groups_, {})) {
        if (std::ranges::none_of(world_.members_of(group), [&](ObjectId id) { return is_wanted_itself(id); })) {
            groups_.erase(group);
            set_members(group, false);
        }
    }
}

void RelevantSet::set_members(GroupId group, bool is_relevant) {
    for (const ObjectId id : world_.members_of(group)) {
        ++work_;
        // Since a group was taken in, it may have been nested in another that is held.
        if (world_.stands(id) && (is_relevant || !groups_.contains(group_sent_with(id)))) {
            is_relevant ? send(id, false) : drop(id);
        }
    }
}

void RelevantSet::send(ObjectId id, bool has_changed) {
    const bool is_part = WorldInternals::parts(world_).row_of(id).has_value();
    // A hook's own write can give a part's id to a piece.
    if ((is_part ? pieces_ : parts_).contains(id)) {
        drop(id);
    }
    const bool is_new = (is_part ? parts_ : pieces_).insert(id);
    if (is_new) {
        gained_.push_back(id);
    }
    if (is_new || has_changed) {
        (is_part ? due_parts_ : due_pieces_).push_back(id);
        work_ += WorldInternals::attachment_bytes_of(world_, id) / attachment_bytes_worth_an_object;
    }
    if (!is_part) {
        boundary_.review(id, true, is_new || has_changed);
        std::ignore = world_.stands(id) ? stored_.erase(id) : stored_.insert(id);
    }
}

void RelevantSet::drop(ObjectId id) {
    if (parts_.erase(id)) {
        due_parts_.push_back(id);
    } else if (pieces_.erase(id)) {
        due_pieces_.push_back(id);
        boundary_.review(id, false, false);
        stored_.erase(id);
    }
}

bool RelevantSet::sends_piece_near(const Bounds& cells) const {
    const auto is_near = [&](const Vec3& cell) {
        const Vec3 gap = glm::max(cells.low - cell, cell - cells.high);
        return std::max({gap.x, gap.y, gap.z}) <= 2 * max_form_side;
    };
    return !cells.empty() && std::ranges::any_of(due_pieces_, [&](ObjectId id) {
        const std::optional<Piece> piece = pieces_.contains(id) ? world_.piece(id) : std::nullopt;
        return piece && is_near(piece->placement.cell);
    });
}

std::vector<ObjectId> RelevantSet::take_writes(Writes& writes) {
    drop_unwanted_groups();
    writes.parts = writes_of<Part>(std::exchange(due_parts_, {}), parts_, WorldInternals::parts(world_));
    writes.pieces = writes_of<Piece>(std::exchange(due_pieces_, {}), pieces_, WorldInternals::pieces(world_));
    std::erase_if(gained_, [&](ObjectId id) { return !contains(id); });
    return std::exchange(gained_, {});
}

ObjectCounts RelevantSet::elsewhere() const {
    return {static_cast<std::uint32_t>(world_.part_count() - parts_.size()),
            static_cast<std::uint32_t>(world_.piece_count() - (pieces_.size() - stored_.size()))};
}

}  // namespace trowel
