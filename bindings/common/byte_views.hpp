#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string>

// Bytes on their way between the two WebAssembly modules. Embind takes a Uint8Array for a `std::string`.
namespace trowel::bindings {

/// A view of the module's memory, which JavaScript must pass on before it calls this module again.
[[nodiscard]] inline emscripten::val view_of(std::string_view bytes) {
    return emscripten::val(
        emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

/// As `view_of`, for bytes that are being returned. They are kept until the next such call.
[[nodiscard]] inline emscripten::val returned_view_of(std::string bytes) {
    static std::string kept;
    kept = std::move(bytes);
    return view_of(kept);
}

}  // namespace trowel::bindings
