#include "history/record_filter.hpp"

#include "history/summary.hpp"
#include "rules/bodies.hpp"

#include <trowel/geometry/ray_cast.hpp>

namespace trowel {
namespace {

bool is_same_op(std::string_view first, std::string_view second) {
    const auto sets_properties = [](std::string_view op) { return op == "paint" || op == "set_properties"; };
    return first == second || (sets_properties(first) && sets_properties(second));
}

/// What only touches a box is not in it, unless the box has no depth to reach into.
bool reaches_into_box(const Bounds& bounds, const Bounds& box) {
    const Vec3 margin = glm::min(Vec3(touch_tolerance), glm::min(box.size(), bounds.size()) / 4.0);
    return !bounds.empty() && bounds.meets({box.low + margin, box.high - margin});
}

bool is_in_sight(const Bounds& bounds, const RaySegment& sight) {
    const Vec3 nearest =
        sight.ray.at(std::clamp(glm::dot(bounds.center() - sight.ray.origin, sight.ray.direction), 0.0, sight.length));
    return !bounds.empty() && glm::distance(nearest, bounds.center()) <= glm::length(bounds.size());
}

}  // namespace

bool RecordFilter::matches(const RecordHeader& header) const {
    return header.kind != RecordKind::internal && header.player == filter_.player.value_or(header.player) &&
           header.time >= filter_.since.value_or(header.time) && header.time <= filter_.until.value_or(header.time) &&
           (filter_.op.empty() || is_same_op(filter_.op, header.op)) &&
           (filter_.id == ObjectId::none || std::ranges::binary_search(header.ids, filter_.id));
}

bool RecordFilter::matches(const Edit& edit) const {
    return (filter_.id == ObjectId::none || filter_.id == edit.id) &&
           (!is_spatial() || is_in_place(edit.before) || is_in_place(edit.after));
}

bool RecordFilter::matches(const LogRecord& record, ObjectId id) const {
    if (const ObjectChange* change = record.object(id)) {
        return matches(change->edit);
    }
    const AreaChange* change = record.area(id);
    const auto is_in_box = [&](const std::optional<Area>& area) {
        return area && filter_.box && reaches_into_box(space_taken_by(*area), *filter_.box);
    };
    return (filter_.id == ObjectId::none || filter_.id == id) &&
           (!is_spatial() || (!sight_ && change != nullptr && (is_in_box(change->before) || is_in_box(change->after))));
}

bool RecordFilter::matches_any_id(const LogRecord& record) const {
    return std::ranges::any_of(record.header.ids, [&](ObjectId id) { return matches(record, id); });
}

bool RecordFilter::is_in_place(const std::optional<Object>& object) const {
    const Bounds bounds = object ? space_taken_by(*object, *grid_) : Bounds();
    if (!object || (filter_.box && !reaches_into_box(bounds, *filter_.box))) {
        return false;
    }
    const auto is_hit = [&](const Solid& solid) { return cast_ray(sight_->ray, sight_->length, solid).has_value(); };
    return !sight_ || (is_in_sight(bounds, *sight_) &&
                       std::ranges::any_of(body_of(ObjectId::none, *object, *grid_).solids, is_hit));
}

}  // namespace trowel
