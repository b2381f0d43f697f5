#pragma once

#include <trowel/net/link.hpp>
#include <trowel/tools/batches.hpp>
#include <trowel/tools/editor.hpp>
#include <trowel/tools/lights_and_signs.hpp>

#include <emscripten/val.h>

// The core's values as the plain JavaScript ones that bindings/js/src/values.ts declares.
namespace trowel::wasm {

using emscripten::val;

[[nodiscard]] val to_js(std::string_view text);
[[nodiscard]] val to_js(ObjectId id);
[[nodiscard]] val to_js(PlayerId id);
[[nodiscard]] val to_js(Color color);
[[nodiscard]] val to_js(Tool tool);
[[nodiscard]] val to_js(const Vec3& vector);
[[nodiscard]] val to_js(const Bounds& bounds);
[[nodiscard]] val to_js(const Rectangle& rectangle);
[[nodiscard]] val to_js(const Placement& placement);
[[nodiscard]] val to_js(const Rotation& rotation);
[[nodiscard]] val to_js(const Price& price);
[[nodiscard]] val to_js(const Drawing& drawing);
[[nodiscard]] val to_js(const LightsAndSigns& lights_and_signs);
[[nodiscard]] val to_js(const Pixel& pixel);
[[nodiscard]] val to_js(GroupId id);
[[nodiscard]] val to_js(const KeyTable& keys);
[[nodiscard]] val to_js(const Properties& properties);
[[nodiscard]] val to_js(const Motion& motion);
[[nodiscard]] val to_js(const BoundedValue& bounded);
[[nodiscard]] val to_js(const Handle& handle);
[[nodiscard]] val to_js(const PieceToolOptions& options);
[[nodiscard]] val to_js(const PieceToolState& state);
[[nodiscard]] val instances_to_js(const Look& look, const Vec3& origin, const std::vector<Instance>& instances);

/// Nothing becomes null.
template <class Value>
[[nodiscard]] val to_js(const std::optional<Value>& value) {
    return value ? to_js(*value) : val::null();
}

[[nodiscard]] val object_of(std::initializer_list<std::pair<const char*, val>> fields);

template <class Range, class Convert>
[[nodiscard]] val array_of(const Range& range, Convert convert) {
    val array = val::array();
    for (const auto& entry : range) {
        array.call<void>("push", convert(entry));
    }
    return array;
}

/// A typed array that owns its values, so it outlives them and any growth of the module's memory.
template <class Number>
[[nodiscard]] val copy_to_js(const Number* numbers, std::size_t count) {
    return val(emscripten::typed_memory_view(count, numbers)).call<val>("slice");
}

[[nodiscard]] Bytes bytes_of(const val& array);
[[nodiscard]] Vec3 vector_from_js(const val& vector);
/// None for a number that is no id.
[[nodiscard]] ObjectId id_from_js(double number);
/// The select tool for a name that is no tool's.
[[nodiscard]] Tool tool_from_js(std::string_view name);
/// `invalid` if a value is of a kind that no property has.
[[nodiscard]] Result<Properties> properties_from_js(const val& object);
[[nodiscard]] PieceToolOptions piece_options_from_js(const val& changes, PieceToolOptions options);

}  // namespace trowel::wasm
