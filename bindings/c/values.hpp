#pragma once

#include "status.hpp"

#include <trowel/world/world.hpp>

// The core's values as C's plain structs, and back. What could not be held, or would do harm, is a bad argument.
namespace trowel::c {

[[nodiscard]] inline std::uint8_t to_flag(bool is_set) {
    return is_set ? 1 : 0;
}

/// For a count of objects, which a world's limit keeps within 32 bits.
[[nodiscard]] inline std::uint32_t narrowed(std::size_t count) {
    return static_cast<std::uint32_t>(count);
}

[[nodiscard]] trowel_id to_c(ObjectId id);
[[nodiscard]] trowel_player to_c(PlayerId player);
[[nodiscard]] trowel_vec3 to_c(const Vec3& vector);
[[nodiscard]] trowel_spot to_c(const Spot& spot);
[[nodiscard]] trowel_solid to_c(const Solid& solid);
[[nodiscard]] trowel_part to_c(const Part& part);
[[nodiscard]] trowel_piece to_c(const Piece& piece, const Lattice& lattice);
[[nodiscard]] trowel_object to_c(ObjectId id, const Object& object, const Lattice& lattice);
[[nodiscard]] trowel_area to_c(const Area& area);
[[nodiscard]] trowel_holder to_c(const Holder& holder);
[[nodiscard]] trowel_trait to_c(const TraitValue& value);
[[nodiscard]] trowel_hit to_c(const Hit& hit);
[[nodiscard]] trowel_bounds to_c(const Bounds& bounds);
/// `to_c` as an argument.
inline constexpr auto converted = [](const auto& value) { return to_c(value); };

[[nodiscard]] Vec3 from_c(const trowel_vec3& vector);
[[nodiscard]] Cell from_c(const trowel_cell& cell);
[[nodiscard]] Ray from_c(const trowel_ray& ray);
[[nodiscard]] Spot from_c(const trowel_spot& spot);
[[nodiscard]] Solid from_c(const trowel_solid& solid);
[[nodiscard]] Part from_c(const trowel_part& part);
/// Its name, its variant and its placement.
[[nodiscard]] Piece from_c(const trowel_piece& piece);
[[nodiscard]] Area from_c(const trowel_area& area);
[[nodiscard]] TraitKey from_c(const trowel_holder& holder, const char* name);
[[nodiscard]] std::optional<TraitValue> from_c(const trowel_trait* trait);
[[nodiscard]] AttachmentValue from_c(const trowel_attachment_field& field);

/// The team if one is named, and otherwise the holder.
[[nodiscard]] Holder given_holder(const trowel_holder& holder, const char* team, const World& world);
[[nodiscard]] const PieceKind& given_kind(const char* name, const Grid& grid);
/// None for null.
[[nodiscard]] TeamId given_team(const char* name, const World& world);
[[nodiscard]] std::vector<ObjectId> given_ids(const trowel_id* ids, std::size_t count);
/// Of a question, which may start outside the world.
[[nodiscard]] Vec3 given_point(const trowel_vec3& point, const char* name);
[[nodiscard]] int given_turns(std::int32_t turns);
/// A point within the world, or nothing for null.
[[nodiscard]] std::optional<Vec3> given_place(const trowel_vec3* point);

template <class Choice>
[[nodiscard]] Choice given_choice(std::int32_t number, int count, const char* name) {
    if (number < 0 || number >= count) {
        throw std::invalid_argument(std::string("No such ") + name + ": " + std::to_string(number));
    }
    return static_cast<Choice>(number);
}

/// Writes as much of a list as there is room for.
template <class Value, class Written>
[[nodiscard]] trowel_status give_list(const std::vector<Value>& values, Written* places, std::size_t capacity,
                                      std::size_t* count) {
    for (std::size_t index = 0; places != nullptr && index < std::min(capacity, values.size()); ++index) {
        places[index] = to_c(values[index]);
    }
    return give(count, values.size());
}

}  // namespace trowel::c
