#include "formats/script/reading.hpp"

#include "rules/targets.hpp"
#include "tools/increments.hpp"

#include <trowel/tools/snapping.hpp>

namespace trowel::script {

std::vector<ObjectId> read_id_or_ids(json::Fields& fields) {
    const auto ids = fields.optional<std::vector<ObjectId>>("ids");
    if (ids && fields.optional<ObjectId>("id")) {
        fields.reject("Give id or ids, not both");
    }
    return ids ? *ids : std::vector{fields.required<ObjectId>("id")};
}

int read_turns(json::Fields& fields) {
    const int turns = fields.optional<int>("turns").value_or(0);
    if (turns < 0 || turns > 3) {
        fields.reject("Turns must be from 0 to 3");
    }
    return turns;
}

std::size_t read_ticks(json::Fields& fields) {
    constexpr std::int64_t most_ticks = std::int64_t{3600} * ticks_per_second;
    const auto ticks = fields.required<std::int64_t>("ticks");
    if (ticks < 0 || ticks > most_ticks) {
        fields.reject("The ticks must be from 0 to " + std::to_string(most_ticks));
    }
    return static_cast<std::size_t>(ticks);
}

Vec3 checked_point(json::Fields& fields, const char* name, const Vec3& point) {
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > query_limit) {
        fields.reject(std::string("The ") + name + " must be within 1000000 either way");
    }
    return point;
}

Vec3 read_point(json::Fields& fields, const char* name) {
    return checked_point(fields, name, fields.required<Vec3>(name));
}

Vec3 read_direction(json::Fields& fields) {
    const auto direction = direction_of(fields.required<Vec3>("direction"));
    if (!direction) {
        fields.reject("A direction must not be zero");
    }
    return direction.value_or(up);
}

Ray read_ray(json::Fields& fields) {
    return {read_point(fields, "origin"), read_direction(fields)};
}

double read_increment(json::Fields& fields) {
    const double increment = fields.optional<double>("increment").value_or(default_increment);
    if (const auto flaw = find_increment_flaw(increment)) {
        fields.reject(std::string(*flaw));
    }
    return increment;
}

std::vector<ObjectId> read_standing_ids(const Call& call) {
    const Result<std::vector<ObjectId>> checked = checked_targets(call.venue.world(), read_id_or_ids(call.fields));
    if (!checked) {
        call.fields.reject(checked.refusal().detail);
        return {};
    }
    return *checked;
}

std::optional<int> read_axis_name(json::Fields& fields, const char* name) {
    const auto given = fields.optional<std::string>(name);
    if (!given) {
        return std::nullopt;
    }
    const std::size_t axis = given->size() == 1 ? std::string_view("xyzXYZ").find(*given) : std::string::npos;
    if (axis == std::string::npos) {
        fields.reject(std::string("The ") + name + " must be x, y or z");
    }
    return static_cast<int>(axis % 3);
}

Reply pass_over(const Call& call) {
    call.fields.finish();
    call.venue.restoration().kept += call.dry ? 0U : 1U;
    return json::Value::object();
}

}  // namespace trowel::script
