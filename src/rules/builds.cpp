#include "geometry/axes.hpp"
#include "rules/build_geometry.hpp"
#include "rules/carrying.hpp"
#include "rules/new_groups.hpp"
#include "rules/request.hpp"
#include "rules/reshaping.hpp"
#include "rules/targets.hpp"
#include "rules/whole_groups.hpp"
#include "world/group_paths.hpp"
#include "world/quantization.hpp"

#include <trowel/rules/builds.hpp>

namespace trowel {
namespace {

template <class Change>
Result<Build> with_each(Build build, Change change) {
    for (Object& object : build) {
        Result<Object> changed = change(std::move(object));
        if (!changed) {
            return changed.refusal();
        }
        object = std::move(*changed);
    }
    return build;
}

Bounds bounds_of_slots(const Piece& piece, const Lattice& lattice) {
    Solid space = space_of(piece.form, lattice);
    // A wall's thickness would make a room of whole cells seem wider than they are.
    space.size.x = piece.form.slot == SlotKind::wall ? 0 : space.size.x;
    return bounds_of(pose_of(piece, lattice).place(space));
}

/// Rounded to a half.
Vec3 middle_in_cells(const Build& build, const Grid& grid) {
    return glm::floor(grid.lattice.in_cells(bounds_of(build, grid).center()) * 2.0 + (0.5 + 1e-6)) / 2.0;
}

/// A copy of one brick is not a castle, so a copy keeps the groups that it has whole. Several things from one group
/// still belong together, in a group with no name.
void leave_groups_behind(Build& build, const World& world, std::span<const ObjectId> ids) {
    if (std::ranges::all_of(build, [](const Object& object) { return detailed_path_of(object).empty(); })) {
        return;
    }
    const WholeGroups whole(world, ids);
    PathCache kept([&](const GroupPath& path) {
        const std::size_t outer = whole.outer_count(path);
        const GroupId thing = outer < path.depth() ? path.first(outer + 1).id() : GroupId::none;
        const std::size_t size = std::max<std::size_t>(world.members_of(thing).size(), 1);
        const bool has_company = outer > 0 && whole.count_in(path.outermost()) > size;
        return with_start_replaced(path, outer, has_company ? GroupPath({}, path.outermost()) : GroupPath());
    });
    for (Object& object : build) {
        if (const GroupPath& path = detailed_path_of(object); !path.empty()) {
            set_group_path(object, kept(path));
        }
    }
}

Result<Build> grabbed_objects(const World& world, const Result<std::vector<ObjectId>>& targets) {
    if (!targets) {
        return targets.refusal();
    }
    Build build;
    build.reserve(targets->size());
    for (const ObjectId id : *targets) {
        build.push_back(as_grabbed(world, id));
    }
    return build;
}

}  // namespace

Result<Build> objects_of(const World& world, std::vector<ObjectId> ids) {
    return grabbed_objects(world, checked_targets(world, std::move(ids)));
}

Result<Build> copy_of(const World& world, std::vector<ObjectId> ids) {
    const Result<std::vector<ObjectId>> targets = targets_with_carried(world, std::move(ids));
    Result<Build> build = grabbed_objects(world, targets);
    if (build) {
        leave_groups_behind(*build, world, *targets);
    }
    return build;
}

bool has_pieces(const Build& build) {
    return std::ranges::any_of(build, [](const Object& object) { return std::holds_alternative<Piece>(object); });
}

bool has_grid_pieces(const Build& build) {
    return std::ranges::any_of(build, [](const Object& object) {
        return std::holds_alternative<Piece>(object) && !std::get<Piece>(object).is_free();
    });
}

Cluster cluster_of(const Build& build, const World& world) {
    std::vector<Solid> solids;
    solids.reserve(build.size());
    for (const Object& object : build) {
        std::ranges::copy(world.solids_of(object), std::back_inserter(solids));
    }
    return Cluster(std::move(solids));
}

Bounds bounds_of_piece(const Piece& piece, const Grid& grid) {
    if (!piece.is_free()) {
        return bounds_of_slots(piece, grid.lattice);
    }
    const Pose pose = pose_of(piece, grid.lattice);
    Bounds bounds;
    for (const Solid& solid : grid.collider_of(piece)) {
        bounds.include(bounds_of(pose.place(solid)));
    }
    return bounds;
}

Bounds bounds_of(const Build& build, const Grid& grid) {
    Bounds bounds;
    for (const Object& object : build) {
        const auto* piece = std::get_if<Piece>(&object);
        bounds.include(piece != nullptr ? bounds_of_piece(*piece, grid) : bounds_of(std::get<Part>(object).solid));
    }
    return bounds;
}

Vec3 base_of(const Build& build, const Grid& grid) {
    const Bounds bounds = bounds_of(build, grid);
    return {bounds.center().x, bounds.low.y, bounds.center().z};
}

Vec3 pivot_of(const Build& build, const Grid& grid) {
    if (!has_grid_pieces(build)) {
        return quantize(bounds_of(build, grid).center());
    }
    // Only a cell's centre or corner will do. From the middle of an edge, the way to one alternates as the build turns,
    // so that the second turn takes back the shift of the first.
    Vec3 middle = middle_in_cells(build, grid);
    const glm::dvec3 fractions = glm::fract(middle);
    if (fractions.x != fractions.z) {
        middle.z += fractions.x == 0 ? 0.5 : -0.5;
    }
    return grid.lattice.point_at(middle);
}

MirrorPlane middle_plane(const Build& build, int axis, const Grid& grid) {
    const Vec3 middle =
        has_grid_pieces(build) ? grid.lattice.point_at(middle_in_cells(build, grid)) : bounds_of(build, grid).center();
    return {axis, middle[axis]};
}

Vec3 step_beside(const Build& build, const Vec3& direction, double gap, const Grid& grid) {
    const int axis = longest_axis(direction);
    double length = bounds_of(build, grid).size()[axis] + gap;
    if (has_grid_pieces(build)) {
        const double cell = grid.lattice.spacing()[axis];
        length = cell * std::max(std::ceil((length - touch_tolerance) / cell), 1.0);
    }
    return quantize(nearest_axis(Mat3{1}, direction) * length);
}

Bounds bounds_of(const Build& build, const Lattice& lattice) {
    return bounds_of(build, Grid{lattice});
}

Vec3 base_of(const Build& build, const Lattice& lattice) {
    return base_of(build, Grid{lattice});
}

Vec3 pivot_of(const Build& build, const Lattice& lattice) {
    return pivot_of(build, Grid{lattice});
}

MirrorPlane middle_plane(const Build& build, int axis, const Lattice& lattice) {
    return middle_plane(build, axis, Grid{lattice});
}

Vec3 step_beside(const Build& build, const Vec3& direction, double gap, const Lattice& lattice) {
    return step_beside(build, direction, gap, Grid{lattice});
}

Result<Build> moved(Build build, const Motion& motion, const Lattice& lattice) {
    return with_each(std::move(build), [&](Object object) { return moved(std::move(object), motion, lattice); });
}

Result<Build> mirrored(Build build, const MirrorPlane& plane, const Grid& grid) {
    Reflector reflector(grid, plane);
    return with_each(std::move(build), [&](Object object) { return reflector.image_of(std::move(object)); });
}

Result<Build> repeated(Build build, const Motion& step, int count, const Lattice& lattice) {
    if (count < 1) {
        return invalid("There must be at least 1 copy");
    }
    if (const auto refusal = check_count(std::uint64_t{build.size()} * static_cast<std::uint64_t>(count))) {
        return *refusal;
    }
    Build copies;
    GroupId last_group = GroupId::none;
    for (int copy = 0; copy < count; ++copy) {
        Result<Build> next = moved(std::move(build), step, lattice);
        if (!next) {
            return next;
        }
        build = std::move(*next);
        NewGroups groups(last_group);
        for (Object object : build) {
            groups.renumber(object);
            copies.push_back(std::move(object));
        }
        last_group = groups.last();
    }
    return copies;
}

}  // namespace trowel
