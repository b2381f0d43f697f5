#pragma once

#include "world/area_table.hpp"

#include <trowel/rules/hooks.hpp>

// Which areas an object is in, at a counted cost. Once a meter is exhausted, a site may lack some of its areas.
namespace trowel {

/// Areas that are yet to be written, indexed as a world's are.
class PlannedAreas {
public:
    PlannedAreas() = default;
    /// The writes are in ascending order.
    explicit PlannedAreas(std::span<const Write<ObjectId, Area>> writes);

    [[nodiscard]] bool empty() const { return ids_.empty(); }
    /// As `World::areas_near`, once these are written.
    [[nodiscard]] std::vector<AreaEntry> near(const World& world, const Bounds& bounds, WorkMeter& meter) const;
    /// Among these alone.
    [[nodiscard]] std::optional<AreaEntry> marked_by(ObjectId piece) const;

private:
    std::vector<ObjectId> ids_;
    std::shared_ptr<const AreaTable> table_;  ///< Null if there are no writes.
};

/// What the pipeline keeps while it calls the hooks on one command.
struct CommandState {
    WorkMeter& meter;
    PlannedAreas restored_areas;
    /// What a script's queries have answered, by their requests. The world does not change while it is being checked.
    mutable std::map<std::string, std::string, std::less<>> answered_queries{};
};

/// The command's meter. A context that a game has made by itself has none, and gets the `spare`, so the answer must
/// not outlive the expression that asks for it.
[[nodiscard]] inline WorkMeter& meter_of(const Context& context, WorkMeter&& spare = {}) {
    return context.state != nullptr ? context.state->meter : spare;
}

[[nodiscard]] Site site_of(const World& world, const Object& object, const PlannedAreas& planned, WorkMeter& meter);

/// Of an object that an edit leaves standing. An open door is also wherever it has swung to.
[[nodiscard]] Site arrival_site(const World& world, const Edit& edit, const PlannedAreas& planned, WorkMeter& meter);

/// Finds the sites of a command's objects, one after another. Around the parts of a large one it keeps a region that no
/// area's edge runs through, where all have the same site.
class SiteFinder {
public:
    SiteFinder(const World& world, const CommandState& state, std::size_t objects)
        : world_(world), state_(state), keeps_region_(objects > lane_count && state.restored_areas.empty()) {}

    /// Of one of the edit's ends. It lasts until the next call.
    [[nodiscard]] const Site& find(const Edit& edit, const Object& object);

private:
    [[nodiscard]] bool is_in_region(const Solid& solid);
    [[nodiscard]] bool try_region(const Bounds& region);

    const World& world_;
    const CommandState& state_;
    bool keeps_region_;
    Site site_;
    Bounds region_;
    Site region_site_;
    std::uint64_t area_revision_ = 0;
    double reach_ = 64;       ///< Of the next region, which grows while they succeed.
    int until_next_try_ = 0;  ///< In objects.
};

}  // namespace trowel
