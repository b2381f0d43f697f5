#pragma once

#include <trowel/tools/drawing.hpp>
#include <trowel/tools/selection.hpp>

#include <set>
#include <unordered_map>

namespace trowel {

/// All of one look in one region, to be drawn in one call.
struct Batch {
    std::uint32_t id = 0;
    Look look{};
    bool selected = false;  ///< Selected objects are batched apart, so that a drag moves them with one transform.
    /// The one piece that it is of, if that piece's kind asks for a view of its own. `origin` is then the piece's.
    ObjectId object = ObjectId::none;
    Vec3 origin{0};
    std::vector<Instance> instances{};  ///< None once the batch is gone.
};

/// Sorts a world's objects into batches, and tells a renderer which of them an edit has touched.
class Batches {
public:
    /// To be called whenever the world has changed.
    void notice(const Changes& changes);
    /// To be called when the world's grid has, since any piece may then look different.
    void notice_new_grid(const World& world);
    /// These are in no batch, until the next call. They are in ascending order.
    void leave_out(std::vector<ObjectId> ids);

    /// The batches that differ from when this was last called.
    [[nodiscard]] std::vector<Batch> take_changed(const World& world, const Selection& selection);

private:
    /// What the objects of some batches share. There is a batch for each look among them.
    struct Home {
        std::array<std::int32_t, 3> region;
        bool selected;
        ObjectId alone;

        auto operator<=>(const Home&) const = default;
    };

    using Key = std::pair<Home, Look>;

    struct Members {
        std::uint32_t batch_id = 0;
        std::set<ObjectId> ids;
    };

    using Filing = std::map<Key, Members>;

    void notice(const Selection& selection);
    void refile(ObjectId id, const World& world, const Selection& selection, std::set<Key>& touched);
    [[nodiscard]] static Batch fill(const Key& key, const Members& members, const World& world);

    Filing batches_;
    std::unordered_multimap<ObjectId, Filing::iterator> filed_under_;
    std::vector<ObjectId> stale_;
    std::vector<ObjectId> selected_;
    std::vector<ObjectId> left_out_;
    std::uint64_t selection_revision_ = 0;
    std::uint32_t last_batch_id_ = 0;
};

}  // namespace trowel
