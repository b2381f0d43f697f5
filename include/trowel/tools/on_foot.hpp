#pragma once

#include <trowel/tools/editor.hpp>

// What a player needs while they have a character.
namespace trowel {

/// The object under the pointer. A finger has no pointer between taps, so then it is the one that is selected.
[[nodiscard]] ObjectId pointed_object(const Editor& editor);

/// The door under the pointer if that is within reach, or else the nearest that the character could touch, or none.
[[nodiscard]] ObjectId door_at_hand(const Editor& editor);
/// Opens or shuts the door that `door_at_hand` finds. Nothing happens if there is none.
std::optional<Refusal> use_door(Editor& editor);

/// As `door_at_hand`, for any piece that opens, offers verbs or can be written on.
[[nodiscard]] ObjectId usable_at_hand(const Editor& editor);

/// What can be done with a piece: a `Use` if it is a door, and then an `Act` for each of its verbs.
[[nodiscard]] std::vector<Command> uses_of(const World& world, ObjectId id);

/// Why the player may not write on a piece; nothing if they may.
[[nodiscard]] std::optional<Refusal> check_may_write(const EditSession& session, ObjectId id);

/// Submits one of the `uses_of` the piece that `usable_at_hand` finds. The index after the last starts writing on a
/// piece that has a sign. Nothing happens if there is no such use.
std::optional<Refusal> use_at_hand(Editor& editor, std::size_t index);

/// The controls that work a piece's uses, in order.
inline constexpr std::array use_controls{Control::use, Control::use_second, Control::use_third, Control::use_fourth,
                                         Control::use_fifth};
static_assert(use_controls.size() == 1 + max_verbs_per_piece);

/// How far a camera can go along the ray, up to `wanted`, and keep `margin` clear of everything.
[[nodiscard]] double room_for_camera(const World& world, const Ray& ray, double wanted, double margin);

}  // namespace trowel
