#pragma once

#include "net/protocol/messages.hpp"
#include "wire/wire.hpp"

// What moves is sent many times a second, so it goes more coarsely than what is saved.
namespace trowel::wire {

void write_snapshot(Writer& writer, const MotionSnapshot& snapshot);
[[nodiscard]] MotionSnapshot read_snapshot(Reader& reader);

void write_nav_mesh(Writer& writer, const NavDebugMesh& sketch);
[[nodiscard]] NavDebugMesh read_nav_mesh(Reader& reader);

}  // namespace trowel::wire
