#pragma once

#include "formats/json/fields.hpp"

#include <trowel/world/part.hpp>

namespace trowel::json {

/// The fields of `place_part`. Whether the values are within limits is for the pipeline to judge.
[[nodiscard]] Part read_part(Fields& fields);

/// Those of a part's properties that are given, and a piece's `variant`.
[[nodiscard]] Properties read_properties(Fields& fields);

[[nodiscard]] Value to_json(const Properties& properties);
/// The fields that would place this part again.
[[nodiscard]] Value to_json(const Part& part);
[[nodiscard]] Value to_json(const Vec3& vector);
[[nodiscard]] Value to_json(const Rotation& rotation);

}  // namespace trowel::json
