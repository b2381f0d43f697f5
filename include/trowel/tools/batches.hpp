#pragma once

#include <trowel/tools/selection.hpp>

#include <array>
#include <compare>
#include <map>
#include <set>
#include <unordered_map>

namespace trowel {

/// One copy of a shape's model, as a renderer takes it. Each model fills the cube from -0.5 to 0.5.
struct Instance {
    std::array<float, 16> transform;  ///< Column by column, from the model to its batch's origin.
    std::array<float, 4> color;       ///< Red, green and blue in sRGB, then opacity; each from 0 to 1.
    float reflectance;
    float material;
};

/// Adds the part's instances: one, or for a truss one a bay, so that its bars keep their shape at any length.
void append_instances(const Part& part, const Vec3& origin, std::vector<Instance>& instances);

/// Parts of one shape in one region, to be drawn in one call.
struct Batch {
    std::uint32_t id = 0;
    Shape shape = Shape::block;
    bool translucent = false;
    bool selected = false;  ///< Selected parts are batched apart, so that a drag moves them with one transform.
    Vec3 origin{0};
    Bounds bounds{};                    ///< Measured from `origin`.
    std::vector<Instance> instances{};  ///< None once the batch is gone.
};

/// Sorts a world's parts into batches, and tells a renderer which of them an edit has touched.
class Batches {
public:
    /// To be called whenever the world has changed.
    void notice(const Changes& changes);

    /// The batches that differ from when this was last called.
    [[nodiscard]] std::vector<Batch> take_changed(const World& world, const Selection& selection);

private:
    struct Key {
        std::array<std::int32_t, 3> region;
        Shape shape;
        bool translucent;
        bool selected;

        auto operator<=>(const Key&) const = default;
    };

    struct Members {
        std::uint32_t batch_id = 0;
        std::set<ObjectId> ids;
    };

    void notice(const Selection& selection);
    void refile(ObjectId id, const World& world, const Selection& selection, std::set<Key>& touched);
    [[nodiscard]] static Batch fill(const Key& key, const Members& members, const World& world);

    std::map<Key, Members> batches_;
    std::unordered_map<ObjectId, Key> keys_;
    std::vector<ObjectId> stale_;
    std::vector<ObjectId> selected_;
    std::uint64_t selection_revision_ = 0;
    std::uint32_t last_batch_id_ = 0;
};

}  // namespace trowel
