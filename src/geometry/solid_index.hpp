#pragma once

#include "geometry/tree.hpp"
#include "geometry/work_meter.hpp"

#include <trowel/geometry/cluster.hpp>
#include <trowel/geometry/contact.hpp>
#include <trowel/geometry/ray_cast.hpp>

namespace trowel {

struct ItemHit {
    SurfaceHit surface;
    std::uint32_t item = 0;
    std::size_t index = 0;  ///< Of the solid, within the item.
};

/// Items of one solid or a few, kept under a tree. Each owner stores them in its own compact way.
class SolidIndex {
public:
    virtual ~SolidIndex() = default;

    [[nodiscard]] virtual const Tree& tree() const = 0;
    [[nodiscard]] virtual std::size_t solid_count(std::uint32_t /*item*/) const { return 1; }
    [[nodiscard]] virtual Solid solid(std::uint32_t item, std::size_t index) const = 0;
    [[nodiscard]] virtual std::optional<ItemHit> cast_onto_item(std::uint32_t item, const Ray& ray,
                                                                double max_distance) const;
    /// The item may be asked for soon.
    virtual void prefetch_item(std::uint32_t /*item*/) const {}

    [[nodiscard]] virtual Bounds bounds(std::uint32_t item) const;
};

/// Boxes that penetrate by no more than this hold no overlap. Shrinking by it rules out neighbours that only touch.
inline constexpr double shallow = 0.99 * touch_tolerance;

/// Searches skip what could better their answer by no more than this. Otherwise a slab resting on a tiled floor would
/// have to test every tile.
inline constexpr double tie_tolerance = 1e-4;

[[nodiscard]] std::optional<ItemHit> cast_ray(const Ray& ray, double max_distance, const SolidIndex& index,
                                              const Hidden& hidden);

/// The items whose boxes are not wholly outside any one of the half-spaces.
[[nodiscard]] std::vector<std::uint32_t> items_within(std::span<const HalfSpace> region, const Tree& tree);

/// The items whose boxes touch or overlap the bounds.
[[nodiscard]] std::vector<std::uint32_t> items_meeting(const Bounds& bounds, const Tree& tree);

/// The first contact of `mover`, which starts at `offset`, with anything in the index.
[[nodiscard]] std::optional<Contact> sweep(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                           double max_distance, const SolidIndex& index, const Hidden& hidden);

/// How far `mover` must travel from `offset` to come out of one thing that it overlaps; nothing if it is free.
[[nodiscard]] std::optional<double> distance_to_leave(const Cluster& mover, const Vec3& offset, const Vec3& direction,
                                                      const SolidIndex& index, const Hidden& hidden);

/// Given the index of one of a cluster's solids, and an item that it overlaps.
using OverlapFilter = std::function<bool(std::uint32_t solid, std::uint32_t item)>;

/// Whether `mover`, at `offset`, has an overlap that `counts`. It gives up, with false, once the meter is exhausted.
[[nodiscard]] bool any_overlap(const Cluster& mover, const Vec3& offset, const SolidIndex& index, const Hidden& hidden,
                               const OverlapFilter& counts, WorkMeter& meter);

/// As `overlaps`, but counted. False once the meter is exhausted.
[[nodiscard]] bool overlaps(const Solid& first, const Solid& second, WorkMeter& meter);

}  // namespace trowel
