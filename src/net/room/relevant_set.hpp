#pragma once

#include "net/room/boundary_stream.hpp"
#include "net/room/interest.hpp"
#include "world/id_set.hpp"

#include <trowel/net/replica.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace trowel {

/// Which objects one page holds: those in its interest, those that it keeps, the rest of their groups, and what is in
/// a storage that its player may see. It learns nothing by itself: whatever may have changed is to be reviewed.
///
/// A group that is huge, or large and far-flung, is split: the groups and the objects within it come and go singly.
class RelevantSet {
public:
    RelevantSet(const World& world, const Interest& interest, PlayerId viewer)
        : world_(world), interest_(interest), viewer_(viewer) {}

    /// These are relevant wherever they are, in place of the last that the page chose, or that its commands touched.
    void keep_chosen(std::vector<ObjectId> ids, GroupId group = GroupId::none);
    void keep_edited(std::vector<ObjectId> ids);
    /// What is to be reviewed because of those two.
    [[nodiscard]] std::vector<ObjectId> take_doubtful();

    /// Takes the object in or lets it go, as the world now has it. If it has changed and stays, it is sent again.
    void review(ObjectId id, bool has_changed);
    /// After it has lost a member.
    void review(GroupId group);
    /// How many objects have been looked at, ever.
    [[nodiscard]] std::size_t work() const { return work_; }

    /// Whether the reviews call for sending a piece that could share a slot with one placed at any of these cells.
    [[nodiscard]] bool sends_piece_near(const Bounds& cells) const;
    /// Adds the writes that the reviews call for, and returns the objects that are new to the page.
    [[nodiscard]] std::vector<ObjectId> take_writes(Writes& writes);

    [[nodiscard]] bool contains(ObjectId id) const { return parts_.contains(id) || pieces_.contains(id); }
    [[nodiscard]] bool is_chosen(ObjectId id) const { return std::ranges::binary_search(chosen_, id); }
    /// Whether it may hold an object that is in no group, and is outside the interest.
    [[nodiscard]] bool has_strays() const { return !strays_.empty(); }
    /// What stands in the world, less what is relevant. That wraps round while the page holds much that has gone.
    [[nodiscard]] ObjectCounts elsewhere() const;

    /// How many members each group has that the page may hold only some of.
    [[nodiscard]] std::map<GroupId, std::uint32_t> split_groups() const;

    [[nodiscard]] BoundaryStream& boundary() { return boundary_; }

private:
    struct LargeGroup {
        std::size_t size = 0;  ///< When it was last measured.
        bool is_split = false;
    };

    [[nodiscard]] bool is_wanted_itself(ObjectId id);
    [[nodiscard]] GroupId group_sent_with(ObjectId id);
    [[nodiscard]] bool is_split(GroupId group);
    void make_whole(GroupId group);
    [[nodiscard]] bool holds_group(GroupId group, bool has_wanted_member);
    void drop_unwanted_groups();
    void set_members(GroupId group, bool is_relevant);
    void send(ObjectId id, bool has_changed);
    void drop(ObjectId id);

    const World& world_;
    const Interest& interest_;
    PlayerId viewer_;
    BoundaryStream boundary_{world_, interest_};
    IdSet parts_;
    IdSet pieces_;
    IdSet stored_;  ///< Those of the pieces that are.
    std::set<GroupId> groups_;
    std::map<GroupId, LargeGroup> large_groups_;
    GroupId chosen_group_ = GroupId::none;  ///< Its members are yet to be added to `chosen_`.
    std::vector<ObjectId> chosen_;          ///< This and the next are in ascending order.
    std::vector<ObjectId> edited_;
    std::set<ObjectId> strays_;  ///< Relevant only because they are kept.
    bool has_new_keeps_ = false;
    std::size_t work_ = 0;

    // Since the writes were last taken.
    std::vector<ObjectId> due_parts_;  ///< To be sent, or else removed.
    std::vector<ObjectId> due_pieces_;
    std::vector<ObjectId> gained_;
    std::set<GroupId> doubted_groups_;
};

}  // namespace trowel
