#pragma once

#include "script/fields.hpp"

#include <trowel/world/world.hpp>

// The world's values and records as JSON, and back. Their fields come from their descriptions.
namespace trowel::script {

[[nodiscard]] Json to_json(const Vec3& vector);
[[nodiscard]] Json to_json(const Cell& cell);
[[nodiscard]] Json to_json(const Rotation& rotation);
[[nodiscard]] Json to_json(const std::optional<TraitValue>& value);
[[nodiscard]] Json to_json(const Properties& properties);
/// The player's name, or null.
[[nodiscard]] Json to_json(PlayerId player, const World& world);
/// The team's name, or null.
[[nodiscard]] Json to_json(TeamId team, const World& world);
[[nodiscard]] Json to_json(const Traits& traits);
[[nodiscard]] Json to_json(const Bounds& bounds);
/// The fields that would place this part again.
[[nodiscard]] Json to_json(const Part& part, const World& world);
[[nodiscard]] Json to_json(const Area& area, const World& world);
/// As the operation `get` answers it.
[[nodiscard]] Json to_json(const Object& object, const World& world);
/// All that a world keeps of an object, for the operation that restores it. A field at its default is left out.
[[nodiscard]] Json record_of(const Object& object, const World& world, const Grid& grid);

/// Reads the fields that an edit may give, over the record. Whether they are within limits is for the rules to judge.
void read_fields(Fields& fields, Described auto& record) {
    describe(record, [&](auto& member, const Field& field) {
        if (!field.is_custom && !field.is_record_only) {
            fields.read(member, field);
        }
    });
}

[[nodiscard]] Part read_part(Fields& fields);
/// A new area, which needs its position, its extent and its access.
[[nodiscard]] Area read_area(Fields& fields);
/// The area with whichever fields are given changed.
[[nodiscard]] Area read_area_changes(Fields& fields, Area area);
/// Those of a part's properties that are given, and a piece's `variant`.
[[nodiscard]] Properties read_properties(Fields& fields);
/// A player, a team, an object or an area; or with none of them, the world.
[[nodiscard]] Holder read_holder(Fields& fields);
[[nodiscard]] TraitKey read_trait_key(Fields& fields);
[[nodiscard]] Part read_part_record(Fields& fields);
[[nodiscard]] Piece read_piece_record(Fields& fields, const Grid& grid);

}  // namespace trowel::script
