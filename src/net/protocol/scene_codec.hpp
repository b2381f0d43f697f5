#pragma once

#include "net/protocol/messages.hpp"
#include "wire/wire.hpp"

// What moves is sent many times a second, so it goes more coarsely than what is saved.
namespace trowel::wire {

void write_scene(Writer& writer, const Scene& scene);
[[nodiscard]] Scene read_scene(Reader& reader);

void write_sketch(Writer& writer, const Sketch& sketch);
[[nodiscard]] Sketch read_sketch(Reader& reader);

}  // namespace trowel::wire
