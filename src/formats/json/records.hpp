#pragma once

#include "formats/json/fields.hpp"

#include <trowel/world/world.hpp>

// All that a world keeps of an object, as the fields of a script that restores it. What is usual is left out.
namespace trowel::json {

[[nodiscard]] Value record_of(const Object& object, const World& world, const Grid& grid);
/// As the op `get` answers it, with nothing left out.
[[nodiscard]] Value description_of(const Object& object, const World& world);
[[nodiscard]] Part read_part_record(Fields& fields, const World& world);
[[nodiscard]] Piece read_piece_record(Fields& fields, const World& world);

}  // namespace trowel::json
