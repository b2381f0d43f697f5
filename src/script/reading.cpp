#include "script/reading.hpp"

#include "tools/increments.hpp"

#include <trowel/tools/queries.hpp>

namespace trowel::script {

std::vector<ObjectId> read_id_or_ids(Fields& fields) {
    fields.require_any({"id", "ids"});
    const auto id = fields.optional<ObjectId>("id");
    const auto ids = fields.optional<std::vector<ObjectId>>("ids");
    if (id && ids) {
        fields.reject("Give id or ids, not both");
    }
    return id ? std::vector{*id} : ids.value_or(std::vector<ObjectId>());
}

int read_turns(Fields& fields) {
    const int turns =
        fields.optional<int>(Field("turns", "Quarter turns about +y.").within(quarter_turn_range)).value_or(0);
    if (!quarter_turn_range.contains(turns)) {
        fields.reject("Turns must be from 0 to 3");
    }
    return turns;
}

Placement read_placement(Fields& fields) {
    fields.require_any({"cell", "position"});
    const auto cell = fields.optional<Cell>({"cell", "Where a grid piece goes."});
    const int turns = read_turns(fields);
    const auto position = fields.optional<Vec3>({"position", "Where a free piece's origin goes."});
    const auto rotation = fields.optional<Rotation>({"rotation", "A free piece's, about the vertical."});
    if (cell && (position || rotation)) {
        fields.reject("Give a cell and turns, or a position and a rotation");
    }
    if (position) {
        return {Cell{0}, turns, Spot{*position, rotation.value_or(Rotation())}};
    }
    return {cell.value_or(Cell{0}), turns};
}

std::size_t read_ticks(Fields& fields) {
    constexpr std::int64_t most_ticks = std::int64_t{3600} * ticks_per_second;
    const auto ticks = fields.required<std::int64_t>(Field("ticks").within({0, most_ticks}));
    if (ticks < 0 || ticks > most_ticks) {
        fields.reject("The ticks must be from 0 to " + std::to_string(most_ticks));
    }
    return static_cast<std::size_t>(ticks);
}

double read_increment(Fields& fields) {
    const Field field("increment", "The step to snap to, or 0 for none. The default is 0.5.");
    const double increment = fields.optional<double>(field).value_or(default_increment);
    if (const auto flaw = find_increment_flaw(increment)) {
        fields.reject(std::string(*flaw));
    }
    return increment;
}

Ray read_ray(Fields& fields) {
    return {fields.required<Vec3>("origin"), fields.required<Vec3>("direction")};
}

void check_point(Fields& fields, const Vec3& point, const char* name) {
    if (const std::optional<Refusal> refusal = query::check_point(point, name)) {
        fields.reject(refusal->detail);
    }
}

Reply pass_over(const Call& call) {
    call.fields.finish();
    call.target.restoration.kept += call.dry ? 0U : 1U;
    return Json::object();
}

}  // namespace trowel::script
