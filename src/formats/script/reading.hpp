#pragma once

#include "formats/script/operations.hpp"

// Fields that several operations take. A bad value is noted, and refused once the fields are finished.
namespace trowel::script {

/// A query may start outside the world and cross all of it.
inline constexpr double query_limit = 10 * max_coordinate;
inline constexpr double aim_distance = 4 * query_limit;

[[nodiscard]] std::vector<ObjectId> read_id_or_ids(json::Fields& fields);
/// The same, of objects that stand, in ascending order.
[[nodiscard]] std::vector<ObjectId> read_standing_ids(const Call& call);
/// From 0, the default, to 3.
[[nodiscard]] int read_turns(json::Fields& fields);
/// Up to an hour's.
[[nodiscard]] std::size_t read_ticks(json::Fields& fields);
[[nodiscard]] double read_increment(json::Fields& fields);

[[nodiscard]] Vec3 checked_point(json::Fields& fields, const char* name, const Vec3& point);
[[nodiscard]] Vec3 read_point(json::Fields& fields, const char* name);
/// At unit length.
[[nodiscard]] Vec3 read_direction(json::Fields& fields);
[[nodiscard]] Ray read_ray(json::Fields& fields);
/// `"x"`, `"y"` or `"z"`, as 0, 1 or 2.
[[nodiscard]] std::optional<int> read_axis_name(json::Fields& fields, const char* name);

/// The reply to a line of an exported script that would replace what the world has.
[[nodiscard]] Reply pass_over(const Call& call);

}  // namespace trowel::script
