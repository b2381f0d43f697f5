#pragma once

#include <trowel/tools/editor.hpp>

// What a player needs while they have a character.
namespace trowel {

/// The door under the pointer if that is within reach, or else the nearest that the character could touch, or none.
[[nodiscard]] ObjectId door_at_hand(const Editor& editor);
/// Opens or shuts the door that `door_at_hand` finds. Nothing happens if there is none.
std::optional<Refusal> use_door(Editor& editor);

/// How far a camera can go along the ray, up to `wanted`, and keep `margin` clear of everything.
[[nodiscard]] double room_for_camera(const World& world, const Ray& ray, double wanted, double margin);

}  // namespace trowel
