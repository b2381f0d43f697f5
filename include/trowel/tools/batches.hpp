#pragma once

#include <trowel/tools/drawing.hpp>
#include <trowel/tools/selection.hpp>

#include <memory>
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
    /// Whether it is far enough away to be drawn with a simpler model of its shape. Only `take_changed_for` sets this.
    bool is_distant = false;
};

/// Sorts a world's objects into batches, and tells a renderer which of them an edit has touched.
///
/// Batches cover little ground where building is dense and much where it is not. That keeps both the draw calls and
/// what an edit uploads small.
class Batches {
public:
    /// The most instances in a batch, unless they all belong to one object.
    static constexpr std::size_t most_instances = 4096;

    Batches();
    ~Batches();
    Batches(const Batches& other);
    Batches& operator=(const Batches& other);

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
    /// As `take_changed`, for a camera at this point. Batches near it are smaller, so that more of what is out of view
    /// can be skipped. In a very large world, distant shapes are drawn coarsely, and the most distant are merged into
    /// blocks, so that all take at most 2.7 million triangles. A game's own models are always drawn in full. The work
    /// is spread over calls, so call it again in the next frame until it gives nothing.
    [[nodiscard]] std::vector<Batch> take_changed_for(const World& world, const Selection& selection, const Vec3& eye);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace trowel
