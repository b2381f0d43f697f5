#pragma once

#include "tools/level_of_detail.hpp"

#include <trowel/tools/selection.hpp>

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace trowel {

/// What objects must share to be in one batch, besides their look.
struct DrawnRegion {
    ObjectId alone;  ///< A piece with a view of its own, or none.
    std::array<std::int32_t, 3> place;
    bool selected;
    bool is_large;  ///< Large objects keep their detail from much further away than their neighbours.

    [[nodiscard]] Vec3 center() const { return Vec3(place[0], place[1], place[2]) * region_size; }

    auto operator<=>(const DrawnRegion&) const = default;
};

/// Keeps a trie of each region in step with a world and a selection.
class DrawnObjects {
public:
    /// Is given a root, and a member that has come to it or gone from it.
    using Listener = std::function<void(DrawnTrie::NodeId root, const DrawnMember& member)>;

    void notice(const Changes& changes);
    void notice_new_grid(const World& world);
    void notice_decay(const World& world);
    void leave_out(std::vector<ObjectId> ids);

    /// Files anew all that has been noticed, and answers the roots that this has changed.
    std::set<DrawnTrie::NodeId> update(const World& world, const Selection& selection, const Listener& listener);
    /// Forgets a region that holds nothing.
    void remove_root(DrawnTrie::NodeId root);

    [[nodiscard]] const DrawnTrie& trie() const { return trie_; }
    [[nodiscard]] const std::map<DrawnRegion, DrawnTrie::NodeId>& roots() const { return roots_; }
    [[nodiscard]] const DrawnRegion& region_of(DrawnTrie::NodeId root) const { return regions_.at(root); }
    [[nodiscard]] LookId id_of(const Look& look);
    // These are indexed by a look's id.
    [[nodiscard]] std::span<const Look> looks() const { return looks_; }
    [[nodiscard]] std::span<const TriangleCost> costs() const { return costs_; }

    /// An id may be given several times in a row, and is drawn once.
    [[nodiscard]] Drawing draw(const World& world, const DrawnRegion& region, std::span<const ObjectId> ids) const;

private:
    void notice(const Selection& selection);
    void note_damage(ObjectId id, const World& world);
    /// Puts the object's members in `members_`, and answers their root; 0 if it has none.
    DrawnTrie::NodeId file(ObjectId id, const World& world, const Selection& selection);
    [[nodiscard]] DrawnMember member_of(const Part& part, DrawnMember member);
    void find_members(const Object& object, const Grid& grid, DrawnMember member);
    [[nodiscard]] DrawnTrie::NodeId root_for(const DrawnRegion& region);

    DrawnTrie trie_;
    std::map<DrawnRegion, DrawnTrie::NodeId> roots_;
    std::unordered_map<DrawnTrie::NodeId, DrawnRegion> regions_;
    std::vector<Look> looks_;
    std::vector<TriangleCost> costs_;
    std::map<Look, LookId> look_ids_;
    LookId latest_look_ = 0;
    std::unordered_map<ObjectId, int> damage_stages_;  ///< Of the pieces that look damaged.
    std::vector<ObjectId> stale_;
    std::vector<ObjectId> selected_;
    std::vector<ObjectId> left_out_;
    std::uint64_t selection_revision_ = 0;

    // These are kept only for their memory.
    Drawing one_object_;
    std::vector<DrawnMember> members_;
};

}  // namespace trowel
