#pragma once

#include "script/records.hpp"

#include <trowel/script/detail/bindings.hpp>

namespace trowel::script {

/// One field of the edit that a hook in another language is given.
struct HookField {
    std::string_view name;
    Json (*read)(const HookEdit& edit, const World& world);
    const char* type;  ///< As in `Operation::answer`.
    const char* doc;
};

[[nodiscard]] std::span<const HookField> hook_fields();

/// An edit as an event has it: its `action`, its `id`, and the object `before` and `after`.
[[nodiscard]] Json to_json(const Edit& edit, const World& world);

/// The bounds of what the object collides as.
[[nodiscard]] Bounds bounds_of_object(const Object& object, const World& world);

}  // namespace trowel::script
