#include "rules/overlap_rule.hpp"

#include "geometry/cluster_index.hpp"
#include "world/internals.hpp"

namespace trowel {
namespace {

bool arrives_as_part(const Edit& edit) {
    return std::get_if<Part>(edit.arriving()) != nullptr;
}

/// The solids of some of a command's objects, where they will stand. They are searched for together, so that planks
/// which are turned alike cost no more than upright ones.
struct Arrivals {
    std::vector<const Edit*> edits;  ///< One for each solid.
    std::optional<Cluster> cluster;

    template <class IsWanted>
    Arrivals(const World& world, const Plan& plan, IsWanted is_wanted) {
        std::vector<Solid> solids;
        for (const Edit& edit : plan.edits) {
            if (is_wanted(edit)) {
                std::ranges::copy(world.solids_of(*edit.arriving()), std::back_inserter(solids));
                edits.resize(solids.size(), &edit);
            }
        }
        if (!solids.empty()) {
            cluster.emplace(std::move(solids));
        }
    }
};

/// Marking them takes a byte for each node of the tree, which is not worth it for a few.
Hidden hidden_if_many(const ObjectTable& table, std::span<const ObjectId> ids) {
    std::vector<std::uint32_t> rows;
    for (const ObjectId id : ids) {
        if (const auto row = table.row_of(id); row && table.solid_count(*row) > 0) {
            rows.push_back(*row);
        }
    }
    return rows.size() > lane_count ? Hidden(table.tree(), rows) : Hidden();
}

/// Whether they overlap an object of the table that the command leaves where it is.
bool meets_bystander(const Arrivals& arrivals, const ObjectTable& table, std::span<const ObjectId> edited,
                     WorkMeter& meter) {
    const auto stays = [&](std::uint32_t /*solid*/, std::uint32_t row) {
        return !std::ranges::binary_search(edited, table.id_at(row));
    };
    return arrivals.cluster && !table.tree().empty() &&
           any_overlap(*arrivals.cluster, Vec3{0}, table, hidden_if_many(table, edited), stays, meter);
}

bool overlapped_before(const World& world, const Edit& first, const Edit& second, WorkMeter& meter) {
    const std::vector<Solid> others = world.solids_of(*second.leaving());
    return std::ranges::any_of(world.solids_of(*first.leaving()), [&](const Solid& solid) {
        return std::ranges::any_of(others, [&](const Solid& other) { return overlaps(solid, other, meter); });
    });
}

bool makes_new_overlap_within(const World& world, const Plan& plan, WorkMeter& meter) {
    const Arrivals all(world, plan,
                       [](const Edit& edit) { return edit.leaving() != nullptr && edit.arriving() != nullptr; });
    const auto is_new = [&](std::uint32_t solid, std::uint32_t other_solid) {
        const Edit& first = *all.edits[solid];
        const Edit& second = *all.edits[other_solid];
        // Pieces exclude one another by their slots alone.
        return first.id < second.id && (arrives_as_part(first) || arrives_as_part(second)) &&
               !overlapped_before(world, first, second, meter) && !meter.is_exhausted();
    };
    return all.cluster &&
           any_overlap(*all.cluster, -all.cluster->origin(), ClusterSolids(*all.cluster), {}, is_new, meter);
}

}  // namespace

std::optional<Refusal> check_overlaps(const World& world, const Plan& plan, std::span<const ObjectId> edited,
                                      WorkMeter& meter) {
    const Arrivals parts(world, plan, [](const Edit& edit) { return takes_new_space(edit) && arrives_as_part(edit); });
    const auto meets_scenery = [&](const Solid& solid) { return world.meets_scenery(solid); };
    const bool may_deform = plan.deforms && plan.edits.size() > 1 && std::ranges::any_of(plan.edits, takes_new_space);
    if (meets_bystander(parts, WorldInternals::parts(world), edited, meter) ||
        meets_bystander(parts, WorldInternals::pieces(world), edited, meter) ||
        (parts.cluster && std::ranges::any_of(parts.cluster->solids(), meets_scenery)) ||
        (may_deform && makes_new_overlap_within(world, plan, meter))) {
        return Refusal(Reason::blocked, "Parts may not overlap in this game");
    }
    const Arrivals pieces(world, plan,
                          [](const Edit& edit) { return takes_new_space(edit) && !arrives_as_part(edit); });
    if (meets_bystander(pieces, WorldInternals::parts(world), edited, meter)) {
        return Refusal(Reason::blocked, "A part stands there");
    }
    return std::nullopt;
}

}  // namespace trowel
