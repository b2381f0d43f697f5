#pragma once

#include <trowel/net/answer.hpp>
#include <trowel/tools/batches.hpp>
#include <trowel/tools/editor.hpp>

#include <emscripten/val.h>

// The core's values as the plain JavaScript ones that bindings/js/types.ts declares.
namespace trowel::wasm {

using emscripten::val;

[[nodiscard]] val to_js(const Vec3& vector);
[[nodiscard]] val to_js(const Bounds& bounds);
[[nodiscard]] val to_js(const Rectangle& rectangle);
[[nodiscard]] val to_js(const Refusal& refusal);
[[nodiscard]] val to_js(const Answer& answer);
[[nodiscard]] val to_js(const Ghost& ghost);
[[nodiscard]] val to_js(const Batch& batch);
[[nodiscard]] val to_js(const EditorSettings& settings);

/// Nothing becomes null.
template <class Value>
[[nodiscard]] val to_js(const std::optional<Value>& value) {
    return value ? to_js(*value) : val::null();
}

/// A typed array that owns its values, so it outlives them and any growth of the module's memory.
template <class Number>
[[nodiscard]] val copy_to_js(const Number* numbers, std::size_t count) {
    return val(emscripten::typed_memory_view(count, numbers)).call<val>("slice");
}

/// The settings that the object names, over `settings`; `invalid` if one is bad.
[[nodiscard]] Result<EditorSettings> settings_from_js(const val& changes, EditorSettings settings);

}  // namespace trowel::wasm
