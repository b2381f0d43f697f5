#include "geometry/axes.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/request.hpp"
#include "rules/whole_groups.hpp"
#include "world/quantization.hpp"

#include <trowel/world/face.hpp>

#include <algorithm>
#include <array>
#include <map>

// The commands that line objects up with one another.

namespace trowel {
namespace {

/// An object or a group that moves as one, and the stretch that it covers along the direction.
struct AlignedUnit {
    std::vector<ObjectId> ids{};
    double low = unlimited;
    double high = -unlimited;
    bool has_grid_pieces = false;

    void add(const World& world, ObjectId id, const Vec3& direction) {
        const Object object = as_grabbed(world, id);
        for (const Solid& solid : world.solids_of(object)) {
            low = std::min(low, -reach_of(solid, -direction));
            high = std::max(high, reach_of(solid, direction));
        }
        const auto* piece = std::get_if<Piece>(&object);
        has_grid_pieces = has_grid_pieces || (piece != nullptr && !piece->is_free());
        ids.push_back(id);
    }

    [[nodiscard]] double at(AlignSide side) const {
        const double end = side == AlignSide::low ? low : high;
        return side == AlignSide::middle ? (low + high) / 2 : end;
    }
};

/// The outermost group that lies wholly among the objects, without being all of them.
GroupId unit_group_of(const GroupPath& path, const WholeGroups& whole) {
    for (std::size_t depth = whole.outer_count(path) + 1; depth <= path.depth(); ++depth) {
        if (const GroupId group = path.first(depth).id(); !whole.holds_all_objects(group)) {
            return group;
        }
    }
    return GroupId::none;
}

Result<std::vector<AlignedUnit>> units_along(const World& world, std::vector<ObjectId> ids, const Vec3& direction,
                                             AlignSide side) {
    const std::optional<Vec3> along = direction_of(direction);
    if (!along || !is_in_range(side, {})) {
        return invalid("Aligning needs a direction and a side");
    }
    const Result<std::vector<ObjectId>> targets = checked_targets(world, std::move(ids));
    if (!targets) {
        return targets.refusal();
    }

    const WholeGroups whole(world, *targets);
    std::vector<AlignedUnit> units;
    std::map<GroupId, std::size_t> places;
    for (const ObjectId id : *targets) {
        const GroupId group = unit_group_of(world.group_path_of(id), whole);
        const std::size_t place =
            group == GroupId::none ? units.size() : places.try_emplace(group, units.size()).first->second;
        units.resize(std::max(units.size(), place + 1));
        units[place].add(world, id, *along);
    }
    return units;
}

/// Collects the offsets that bring units to their places.
class AlignedMoves {
public:
    AlignedMoves(const World& world, const Vec3& direction)
        : world_(world), along_(existing(direction_of(direction))) {}

    /// What stays where it is needs no edit, and so need not be the player's to move.
    void add(const AlignedUnit& unit, double distance) {
        Vec3 offset = along_ * distance;
        if (unit.has_grid_pieces) {
            offset = glm::round(offset / world_.lattice().spacing()) * world_.lattice().spacing();
        }
        offset = quantize(offset);
        for (const ObjectId id : glm::length(offset) > 1e-8 ? unit.ids : std::span<const ObjectId>()) {
            offsets_[id] = offset;
        }
    }

    [[nodiscard]] Result<Plan> plan() const { return plan_offsets(world_, offsets_); }

private:
    const World& world_;
    Vec3 along_;
    std::map<ObjectId, Vec3> offsets_;
};

/// How far the points of a face lie to either side of its centre, along a unit direction.
double half_width_of(const Solid& solid, PartFace which, const Vec3& direction) {
    const FaceRectangle face = box_face_of(solid, which);
    const glm::dvec2 spans = glm::abs(glm::dvec2{glm::dot(face.to_right, direction), glm::dot(face.to_top, direction)});
    const bool is_disc = solid.shape == Shape::cylinder && (which == PartFace::left || which == PartFace::right);
    return is_disc ? glm::length(spans) : spans.x + spans.y;
}

}  // namespace

std::span<const std::string_view> names_of(AlignSide /*any*/) {
    static constexpr auto names = std::to_array<std::string_view>({"low", "middle", "high"});
    return names;
}

std::span<const std::string_view> names_of(ExtendUntil /*any*/) {
    static constexpr auto names = std::to_array<std::string_view>({"first", "middle", "last"});
    return names;
}

Result<Plan> plan(const Request& request, const Align& command) {
    std::vector<ObjectId> ids = command.ids;
    if (command.to != ObjectId::none && !ids.empty()) {
        ids.push_back(command.to);
    }
    const auto units = units_along(request.world, std::move(ids), command.direction, command.side);
    if (!units || units->size() < 2) {
        return units ? invalid("Aligning needs two objects or groups") : units.refusal();
    }

    AlignedUnit guide;
    for (const AlignedUnit& unit : *units) {
        if (command.to == ObjectId::none || std::ranges::binary_search(unit.ids, command.to)) {
            guide.low = std::min(guide.low, unit.low);
            guide.high = std::max(guide.high, unit.high);
        }
    }
    AlignedMoves moves(request.world, command.direction);
    for (const AlignedUnit& unit : *units) {
        moves.add(unit, guide.at(command.side) - unit.at(command.side));
    }
    return moves.plan();
}

Result<Plan> plan(const Request& request, const Distribute& command) {
    auto units = units_along(request.world, command.ids, command.direction, command.side);
    if (!units || units->size() < 3) {
        return units ? invalid("Distributing needs three objects or groups") : units.refusal();
    }

    const auto place_of = [&](const AlignedUnit& unit) { return unit.at(command.side); };
    std::ranges::stable_sort(*units, {}, place_of);
    const double first = place_of(units->front());
    const double step = (place_of(units->back()) - first) / static_cast<double>(units->size() - 1);
    AlignedMoves moves(request.world, command.direction);
    for (std::size_t index = 1; index + 1 < units->size(); ++index) {
        moves.add((*units)[index], first + step * static_cast<double>(index) - place_of((*units)[index]));
    }
    return moves.plan();
}

Result<Plan> plan(const Request& request, const Extend& command) {
    const std::optional<Vec3> normal = direction_of(command.normal);
    if (!normal || !direction_of(command.direction) || !is_finite(command.point) || !is_in_range(command.until, {})) {
        return invalid("Extending needs a face and a plane");
    }
    if (!request.world.solid(command.id)) {
        return request.world.stands(command.id) ? invalid("Pieces cannot be resized")
                                                : not_standing(request.world, command.id);
    }

    const Solid solid = std::get<Part>(as_grabbed(request.world, command.id)).solid;
    const PartFace which = face_toward(solid, command.direction);
    const FaceRectangle face = box_face_of(solid, which);
    const double approach = glm::dot(face.normal, *normal);
    if (std::abs(approach) < 1e-6) {
        return invalid("That face runs alongside the other, and would never meet it");
    }

    const double to_middle = glm::dot(command.point - face.center, *normal) / approach;
    const double spread = half_width_of(solid, which, *normal) / std::abs(approach);
    const double distance = to_middle + spread * (static_cast<int>(command.until) - 1);
    if (distance < min_part_size - filled_size(solid)[static_cast<int>(which) % 3]) {
        return invalid("That plane is behind the part");
    }
    return plan(request, Resize{{command.id}, face.normal, distance});
}

}  // namespace trowel
