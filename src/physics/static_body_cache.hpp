#pragma once

#include "geometry/work_meter.hpp"
#include "physics/bodies.hpp"

#include <map>
#include <unordered_map>

namespace trowel {

/// Brings a world's objects and land into Jolt as they are wanted, all of them fixed, and takes them out again.
class StaticBodyCache {
public:
    /// What was wanted for one place.
    struct Patch {
        Bounds bounds{};
        std::vector<ObjectId> objects{};
        std::vector<ObjectId> loose{};  ///< Among those.
        /// What keeping it costs in each tick, in objects. Its land counts too.
        std::size_t weight = 0;
    };

    StaticBodyCache(Bodies& bodies, double scale) : bodies_(bodies), square_size_(32 * scale) {}

    /// Nothing if more than `most_objects` are there, or too much land. The world has each part where it lies. The work
    /// is added to the meter, whatever its limit.
    [[nodiscard]] std::optional<Patch> load(const World& world, const Bounds& bounds, std::size_t most_objects,
                                            WorkMeter& meter);
    /// A loose part's. Invalid unless it is loaded.
    [[nodiscard]] Bodies::Id body_of(ObjectId id) const;
    void unload(ObjectId id);
    /// Unloads all else.
    void keep_only(std::span<const Patch* const> patches);

private:
    using Square = std::pair<int, int>;

    struct Land {
        std::vector<Bodies::Id> bodies{};
        std::size_t triangles = 0;
    };

    [[nodiscard]] std::vector<Square> squares_under(const Bounds& bounds) const;
    void load_object(const World& world, ObjectId id, WorkMeter& meter);
    /// False if there is too much.
    [[nodiscard]] bool load_land(const World& world, Patch& patch, WorkMeter& meter);
    [[nodiscard]] Land load_square(const World& world, const Square& square);

    Bodies& bodies_;
    double square_size_;
    // These are looked up by key and never walked, except in sorted order, so a run repeats exactly.
    std::unordered_map<ObjectId, std::vector<Bodies::Id>> objects_;
    std::map<Square, Land> land_;
    bool has_plane_ = false;
};

}  // namespace trowel
