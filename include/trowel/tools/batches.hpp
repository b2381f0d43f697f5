#pragma once

#include <trowel/tools/drawing.hpp>
#include <trowel/tools/selection.hpp>

#include <set>
#include <unordered_map>

namespace trowel {

/// Copies of one look that stand near each other, to be drawn in one call.
struct Batch {
    std::uint32_t id = 0;
    Look look{};
    bool selected = false;  ///< Selected objects are batched apart, so that a drag moves them with one transform.
    /// The batch's only piece, if that piece's kind asks for a view of its own. `origin` is then the piece's origin.
    ObjectId object = ObjectId::none;
    Vec3 origin{0};
    std::vector<Instance> instances{};  ///< The instances to draw; empty once the batch is gone.
};

/// Sorts a world's objects into batches, and tells a renderer which of them an edit has touched.
///
/// A batch is halved once it is large, so batches cover little ground where building is dense and much where it is not.
/// That keeps both the draw calls and what an edit uploads small.
class Batches {
public:
    /// The most instances in a batch, unless they all belong to one object.
    static constexpr std::size_t most_instances = 4096;

    /// To be called whenever the world has changed.
    void notice(const Changes& changes);
    /// To be called when the world's grid has changed, since any piece may then look different.
    void notice_new_grid(const World& world);
    /// To be called now and then as the world's clock runs, since pieces that decay then look more damaged.
    void notice_decay(const World& world);
    /// Keeps these objects out of every batch until the next call. The ids must be in ascending order.
    void leave_out(std::vector<ObjectId> ids);

    /// The batches that differ from when this was last called.
    [[nodiscard]] std::vector<Batch> take_changed(const World& world, const Selection& selection);

private:
    /// What objects must share to be in one batch.
    struct Key {
        std::array<std::int32_t, 3> region;
        bool selected;
        ObjectId alone;
        Look look;

        auto operator<=>(const Key&) const = default;
    };

    struct Member {
        glm::vec3 position;  ///< Within its region.
        std::uint32_t instances;
    };

    /// The objects of one batch.
    struct Lot {
        Key key;
        std::map<ObjectId, Member> members{};
        Bounds spread{};  ///< Of their positions.
    };

    using LotId = std::uint32_t;

    void notice(const Selection& selection);
    void refile(ObjectId id, const World& world, const Selection& selection);
    [[nodiscard]] LotId nearest_lot(const Key& key, const Vec3& position);
    [[nodiscard]] LotId new_lot(const Key& key);
    void file(ObjectId id, const Member& member, LotId lot);
    void halve(LotId lot);
    void drop(LotId lot);
    [[nodiscard]] Batch fill(LotId id, const World& world) const;

    std::map<LotId, Lot> lots_;
    std::map<Key, std::vector<LotId>> lots_by_key_;
    std::unordered_multimap<ObjectId, LotId> filed_under_;
    std::set<LotId> touched_;
    std::unordered_map<ObjectId, int> damage_stages_;  ///< Of the pieces that look damaged.
    std::vector<ObjectId> stale_;
    std::vector<ObjectId> selected_;
    std::vector<ObjectId> left_out_;
    std::uint64_t selection_revision_ = 0;
    LotId last_lot_ = 0;
};

}  // namespace trowel
