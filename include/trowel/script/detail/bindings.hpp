#pragma once

#include <trowel/net/room.hpp>
#include <trowel/rules/hooks.hpp>

// What a binding to another language hands to a game's hooks and callbacks, besides an `Interpreter`.
namespace trowel {

[[nodiscard]] std::string_view name_of_action(Action action);

/// A hook's `Context` as plain values.
struct HookEdit {
    explicit HookEdit(const Context& context);

    PlayerId player;
    Role role;
    Action action;
    ObjectId id;
    const Object& object;         ///< The object as it stands, or would stand, at this end of the edit.
    Bounds bounds{};              ///< The bounds of what the object collides as.
    std::vector<ObjectId> areas;  ///< The areas that the object reaches into.
    bool reaches_outside;         ///< Whether some of the object is outside every area.
    bool is_arriving;             ///< False at the end of the edit that the object leaves.
    bool is_reversal;             ///< Whether the command is an undo or a redo.
    std::size_t index;            ///< This edit's place among the command's edits.
    std::size_t count;            ///< How many edits the command has.
    bool is_carried;              ///< Whether the object is edited only because of what it rests on.
};

/// A hook's edit as one line of JSON. The object is as the operation `get` answers it.
[[nodiscard]] std::string json_of(const HookEdit& edit, const World& world);

/// An event as one line of JSON. The objects are as the operation `get` answers them.
[[nodiscard]] std::string json_of(const Event& event, const World& world);

/// Reads the solid from JSON that has the fields of `place_part`. Throws `std::runtime_error` with the cause.
[[nodiscard]] Solid solid_from_json(std::string_view json);

}  // namespace trowel
